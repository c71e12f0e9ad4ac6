"""`batches.json`: which sheet was printed for whom."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import timed_id

BATCHES_FILE = "batches.json"
MOST_BATCHES = 500


@dataclass(frozen=True)
class Batch:
    id: str
    time: datetime
    # A pupil's id and a sheet's code, in the order of printing.
    sheets: list[tuple[str, str]]


def remember_batch(folder: Folder, sheets: Iterable[tuple[str, str]]) -> None:
    """The same sheets printed again are one batch, which becomes the latest."""
    with folder.editing_json(BATCHES_FILE) as table:
        printed = [(pupil, code) for pupil, code in sheets if find_pupil(folder, pupil)]
        if not printed:
            return
        for place, batch in enumerate(all_batches(folder), start=1):
            if batch.sheets == printed or place >= MOST_BATCHES:
                del table[batch.id]
        table[timed_id("b")] = {"time": times.now().isoformat(), "sheets": printed}


def all_batches(folder: Folder) -> list[Batch]:
    """The latest first."""
    try:
        return [
            Batch(
                key,
                datetime.fromisoformat(stored["time"]),
                [(str(pupil), str(code)) for pupil, code in stored["sheets"]],
            )
            for key, stored in sorted(folder.read_json(BATCHES_FILE).items(), reverse=True)
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise StorageError("error.damaged_file", file=BATCHES_FILE) from error


def batches_among(folder: Folder, pupil_ids: Collection[str]) -> list[Batch]:
    """The batches of some of these pupils, cut down to them."""
    cut = (
        replace(batch, sheets=[sheet for sheet in batch.sheets if sheet[0] in pupil_ids])
        for batch in all_batches(folder)
    )
    return [batch for batch in cut if batch.sheets]


def hand_over_batches(folder: Folder, successors: Mapping[str, str | None]) -> None:
    """Give each of these pupils' sheets to their successor, or to nobody."""
    with folder.editing_json(BATCHES_FILE) as table:
        for batch in all_batches(folder):
            sheets = dict.fromkeys((successors.get(one, one), code) for one, code in batch.sheets)
            table[batch.id]["sheets"] = [[pupil, code] for pupil, code in sheets if pupil]
            if not table[batch.id]["sheets"]:
                del table[batch.id]
