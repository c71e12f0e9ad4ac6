"""Reading and adding a pupil's answers. Their log and their progress follow each change."""

from collections.abc import Collection

from trainer_app.records.answers.log import log_name, write_log
from trainer_app.records.answers.progress import forget_progress, store_progress
from trainer_app.records.answers.rows import COLUMNS, Row, select_rows
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.logs import mark_stale

_TABLE = f"answers ({', '.join(COLUMNS)}, sender)"


def read_answers(folder: Folder, pupil_id: str) -> list[Row]:
    return select_rows(folder, pupil_id)


def answers_in_game(folder: Folder, pupil_id: str, game_id: str) -> list[Row]:
    return select_rows(folder, pupil_id, "game = ?", game_id)


def count_answers(folder: Folder, pupil_id: str) -> int:
    return int(folder.value("SELECT count(*) FROM answers WHERE pupil = ?", pupil_id))


def add_answers(folder: Folder, pupil_id: str, rows: Collection[Row], sender: str = "") -> int:
    """Returns how many the pupil lacked. For one id, the row that is stored wins."""
    cells = [(row.id, row.time.isoformat(), pupil_id, *row[3:], sender) for row in rows]
    with folder.writing():
        last = folder.value("SELECT max(id) FROM answers WHERE pupil = ?", pupil_id)
        if added := folder.add(_TABLE, cells):
            first = min(row.id for row in rows)
            # A first answer gets a new stamp, as a removed player may have had this pupil's id.
            note_answers_changed(folder, pupil_id, first, only_grows=bool(last) and first > last)
        return added


def note_answers_changed(
    folder: Folder, pupil_id: str, from_id: str = "", only_grows: bool = False
) -> None:
    """Every change of the table `answers` calls this, with the lowest id that it touched."""
    if not only_grows:
        forget_progress(folder, pupil_id, from_id)
    mark_stale(folder, log_name(pupil_id), from_id, only_grows)
    if folder.is_shared:
        folder.afterwards(write_log, pupil_id)
    folder.afterwards(store_progress, pupil_id)
