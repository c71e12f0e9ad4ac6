"""The pupils who sync: the order in which their work arrived, and what their jar has lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.choices import jar_of, read_belongings
from trainer_app.records.games.work import WORK_TABLES
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


def open_feed(folder: Folder, pupil_id: str) -> None:
    """From now on the store notes each arrival. What is here already arrives first."""
    if folder.add("feeds (pupil)", [(pupil_id,)]):
        list_all_work(folder, pupil_id)


def list_all_work(folder: Folder, pupil_id: str) -> None:
    for table in WORK_TABLES:
        folder.run(
            f"INSERT INTO arrivals (pupil, id) SELECT pupil, id FROM {table} WHERE pupil = ?1"
            " AND id NOT IN (SELECT id FROM arrivals WHERE pupil = ?1) ORDER BY id",
            pupil_id,
        )


def note_synced(folder: Folder, pupil_id: str) -> None:
    folder.run("UPDATE feeds SET synced = ? WHERE pupil = ?", times.now().isoformat(), pupil_id)


def last_syncs(folder: Folder) -> dict[str, datetime]:
    """By pupil, when one of their devices last had nothing left to send."""
    rows = folder.rows("SELECT pupil, synced FROM feeds WHERE synced <> ''")
    return {pupil_id: times.local(datetime.fromisoformat(time)) for pupil_id, time in rows}


@contextmanager
def watching_the_jar(folder: Folder, pupil_id: str, has_more: bool = False) -> Iterator[None]:
    """Note what the block takes from the jar. A later block may make up for it.

    With `has_more`, a gain counts against the next block: stars come before what they bought.
    """

    def jar() -> int:
        return jar_of(learner_of(folder, pupil_id), read_belongings(folder, pupil_id))

    before = jar()
    yield
    change = "UPDATE feeds SET stars_lost = stars_lost + ? WHERE pupil = ?"
    folder.run(change, before - jar(), pupil_id)
    if not has_more:
        folder.run("UPDATE feeds SET stars_lost = 0 WHERE pupil = ? AND stars_lost < 0", pupil_id)


def stars_lost(folder: Folder, pupil_id: str) -> int:
    return folder.value("SELECT max(stars_lost, 0) FROM feeds WHERE pupil = ?", pupil_id) or 0


def note_loss_told(folder: Folder, pupil_id: str) -> None:
    folder.run("UPDATE feeds SET stars_lost = 0 WHERE pupil = ?", pupil_id)
