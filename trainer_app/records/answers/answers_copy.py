"""The app's own copy of a pupil's answers. It follows their file, and only ever gains rows.

A row is copied after it is stored, so the copy never claims one that the file did not have.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from trainer_app.files import append_whole
from trainer_app.records.answers.rows import Answers, Row, in_id_order, is_appendable, parse_answers
from trainer_app.records.spreadsheets.csv_files import encode_rows
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.own_copy import own_copy_path


def copy_path(folder: Folder, pupil_id: str) -> Path:
    return own_copy_path(folder, f"{pupil_id}.answers")


def copied_rows(folder: Folder, pupil_id: str) -> list[Row]:
    return parse_answers(folder.read_bytes(copy_path(folder, pupil_id)), "").rows


def replace_copy(folder: Folder, pupil_id: str, rows: Iterable[Row]) -> None:
    if folder.is_shared:
        folder.replace(copy_path(folder, pupil_id), Answers(in_id_order(rows)).encoded())


def copy_new_row(folder: Folder, row: Row, file: Path) -> None:
    """After a tap: one short write. A copy that fails must not refuse a stored answer."""
    if folder.is_shared:
        with suppress(OSError, StorageError):
            try:
                append_whole(copy_path(folder, row.pupil), encode_rows([row.cells]))
            except FileNotFoundError:
                folder.replace(copy_path(folder, row.pupil), folder.read_bytes(file))


def copy_rows(folder: Folder, pupil_id: str, rows: Collection[Row]) -> None:
    """Add those that the copy lacks."""
    if not folder.is_shared or not rows:
        return
    path = copy_path(folder, pupil_id)
    with suppress(StorageError), folder.writing():
        raw = folder.read_bytes(path)
        if not is_appendable(raw):
            known = {row.id: row for row in (*copied_rows(folder, pupil_id), *rows)}
            replace_copy(folder, pupil_id, known.values())
            return
        ids = {line.partition(b";")[0] for line in raw.split(b"\n")}
        append_whole(path, encode_rows(row.cells for row in rows if row.id.encode() not in ids))


def with_lost_columns(folder: Folder, pupil_id: str, answers: Answers) -> list[Row]:
    """The file's rows, with what the copy knows of the columns that the file lacks."""
    if not answers.lost_columns:
        return answers.rows
    copied = {row.id: row for row in copied_rows(folder, pupil_id)}
    return [
        row._replace(**{c: getattr(copied.get(row.id, row), c) for c in answers.lost_columns})
        for row in answers.rows
    ]
