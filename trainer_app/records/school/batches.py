"""Which sheet was printed for whom."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id

MOST_BATCHES = 500


@dataclass(frozen=True)
class Batch:
    id: str
    time: datetime
    # A pupil's id and a sheet's code, in the order of printing.
    sheets: list[tuple[str, str]]


def remember_batch(folder: Folder, sheets: Iterable[tuple[str, str]]) -> None:
    """The same sheets printed again are one batch, which becomes the latest."""
    with folder.writing():
        printed = [(pupil, code) for pupil, code in sheets if find_pupil(folder, pupil)]
        if not printed:
            return
        for place, batch in enumerate(all_batches(folder), start=1):
            if batch.sheets == printed or place >= MOST_BATCHES:
                folder.run("DELETE FROM batches WHERE id = ?", batch.id)
        store_batch(folder, Batch(timed_id("b"), times.now(), printed))


def store_batch(folder: Folder, batch: Batch) -> None:
    folder.add("batches", [(batch.id, batch.time.isoformat())])
    folder.add("printed", [(batch.id, *sheet) for sheet in batch.sheets])


def all_batches(folder: Folder) -> list[Batch]:
    """The latest first."""
    found: dict[str, Batch] = {}
    query = "SELECT id, time, pupil, code FROM batches JOIN printed p ON batch = id"
    for key, time, pupil, code in folder.rows(f"{query} ORDER BY id DESC, p.rowid"):
        batch = found.setdefault(key, Batch(key, datetime.fromisoformat(time), []))
        batch.sheets.append((pupil, code))
    return list(found.values())


def batches_among(folder: Folder, pupil_ids: Collection[str]) -> list[Batch]:
    """The batches of some of these pupils, cut down to them."""
    cut = (
        replace(batch, sheets=[sheet for sheet in batch.sheets if sheet[0] in pupil_ids])
        for batch in all_batches(folder)
    )
    return [batch for batch in cut if batch.sheets]
