"""The app's own copy of `pupils.csv`: each line as last written, until the app removes it."""

from contextlib import suppress

from exercises.messages import YamsError
from trainer_app.files import decode
from trainer_app.records.spreadsheets.csv_files import BOM, encode_rows, find_table
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.own_copy import WRITTEN, own_copy_path
from trainer_app.records.storage.set_aside import SET_ASIDE

PUPILS_FILE = "pupils.csv"

# By id, each pupil's cells by column.
Lines = dict[str, dict[str, str]]


def store_pupils(folder: Folder, content: bytes) -> None:
    """Write the list and its copy. Nobody is added while some are missing: it may be them again."""
    path = folder.root / PUPILS_FILE
    with folder.writing():
        if not folder.is_shared:
            folder.replace(path, content)
            return
        raw, missing = folder.read_bytes(path), missing_pupils(folder)
        before, after = lines_of(raw), lines_of(content)
        if missing and (after.keys() - before.keys() - missing.keys() or missing.keys() & before):
            raise YamsError("error.pupils_missing", count=len(missing))
        if removed := before.keys() - after.keys():
            # First, so that a crash cannot make an erased pupil look lost.
            replace_pupils_copy(folder, missing | {i: before[i] for i in before if i in after})
            doubles = folder.root.glob(f"{WRITTEN}/pupils?*.copy")
            for old in [*doubles, *folder.root.glob(f"{SET_ASIDE}/pupils.*")]:
                if any(pupil_id in decode(folder.read_bytes(old)) for pupil_id in removed):
                    folder.delete(old)
        folder.replace(path, content)
        with suppress(StorageError):
            replace_pupils_copy(folder, missing | after)


def missing_pupils(folder: Folder) -> Lines:
    """Those whose line is gone from the list, or is cut short at its end."""
    copied = folder.parsed(own_copy_path(folder, "pupils"), lines_of)
    raw = folder.read_bytes(folder.root / PUPILS_FILE)
    present = lines_of(without_cut_line(raw, copied))
    return {pupil_id: cells for pupil_id, cells in copied.items() if pupil_id not in present}


def without_cut_line(raw: bytes, known: Lines) -> bytes:
    start = raw.rfind(b"\n") + 1
    if tail := raw[start:].rstrip(b"\0"):
        lines = (encode_rows([list(cells.values())]).rstrip(b";\r\n") for cells in known.values())
        if any(line != tail and line.startswith(tail) for line in lines):
            return raw[:start]
    return raw


def replace_pupils_copy(folder: Folder, lines: Lines) -> None:
    folder.replace(own_copy_path(folder, "pupils"), encoded(lines))


def lines_of(raw: bytes) -> Lines:
    table = find_table(decode(raw), ("id", "name"))
    if table is None:
        return {}
    lines: Lines = {}
    for _, cells in table.rows:
        named = dict(zip(table.names, cells, strict=False))
        if named.get("id"):
            lines.setdefault(named["id"], named)
    return lines


def encoded(lines: Lines) -> bytes:
    columns = list(dict.fromkeys(["id", "name", *(c for cells in lines.values() for c in cells)]))
    rows = ([cells.get(column, "") for column in columns] for cells in lines.values())
    return BOM + encode_rows([columns, *rows])
