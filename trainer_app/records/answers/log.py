"""`answers/<pupil id>.csv`: each pupil's answers for a spreadsheet, in the order of their ids."""

from functools import partial

from trainer_app.records.answers.rows import COLUMNS, HEADER, PAPER
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.logs import append_to_log, rewrite_log
from trainer_app.spreadsheets.csv_files import encode_rows

_CELLS = ", ".join([*COLUMNS[:-1], f"iif(mode = '{PAPER}', nullif(ms, 0), ms)"])


def log_name(pupil_id: str) -> str:
    return f"answers/{pupil_id}.csv"


def log_lines(folder: Folder, pupil_id: str, from_id: str = "") -> bytes:
    query = f"SELECT {_CELLS} FROM answers WHERE pupil = ? AND id >= ? ORDER BY id"
    return encode_rows(folder.rows(query, pupil_id, from_id))


def write_log(folder: Folder, pupil_id: str) -> None:
    def content(ours: bytes, stale_from: str) -> bytes | None:
        if not folder.value("SELECT 1 FROM pupils WHERE id = ?", pupil_id):
            return None
        if not ours or b'"' in ours:  # A quoted cell may run over several lines.
            return HEADER + log_lines(folder, pupil_id)
        earlier = "SELECT count(*) FROM answers WHERE pupil = ? AND id < ?"
        count = folder.value(earlier, pupil_id, stale_from)
        kept = ours.split(b"\r\n")[1 : count + 1]
        return HEADER + b"\r\n".join([*kept, log_lines(folder, pupil_id, stale_from)])

    if not append_to_log(folder, log_name(pupil_id), partial(log_lines, folder, pupil_id)):
        rewrite_log(folder, log_name(pupil_id), content)
