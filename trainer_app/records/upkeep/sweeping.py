"""After an erasure, clear away the pupils' rows, and every file and copy that still holds them."""

import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.files import decode, remove, write_whole
from trainer_app.records.school.pupils import write_list
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import SET_ASIDE, write_staged_files
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup, read_backup, snapshot
from trainer_app.records.upkeep.check import unswept
from trainer_app.records.upkeep.erasing import leave_out
from trainer_app.records.upkeep.kept_backups import BACKUPS, BEFORE_UPGRADE
from trainer_app.spreadsheets.csv_files import BOM

# About 300 kB of each table go at a time: a child's move hardly waits, and little room is needed.
_STEPS = {"answers": ("id", 2000), "games": ("id", 80), "progress": ("last_id", 40)}

IsTheirs = Callable[[str], bool]


def sweep(folder: Folder) -> None:
    with folder.locked():
        ids = set(unswept(folder))
        if not ids:
            return
        # The longest first: `p1-b.csv` is not a copy of `p1.csv` if there is a pupil `p1-b`.
        known = sorted({*ids, *folder.column("SELECT id FROM pupils")}, key=len, reverse=True)
        any_id = re.compile(rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, known))})(?![A-Za-z0-9])")

        def is_theirs(text: str) -> bool:
            return not ids.isdisjoint(any_id.findall(text))

        try:
            _remove_their_files(folder, is_theirs)
        finally:  # A file that a spreadsheet holds must not keep their rows in the store.
            for pupil_id in ids:
                _delete_rows(folder, pupil_id)
        write_staged_files(folder)
        write_list(folder)
        _remove_their_files(folder, is_theirs)
        for path in list(folder.root.rglob("*.*")):
            _clear_file(folder, path, ids, is_theirs)
        with folder.writing():
            folder.run_each("DELETE FROM notices WHERE instr(json, ?)", zip(ids))
            folder.run_each("DELETE FROM histories WHERE pupil = ?", zip(ids))
        folder.drop_deleted_text()


def _remove_their_files(folder: Folder, is_theirs: IsTheirs) -> None:
    for path in list(folder.root.rglob("*.*")):
        is_copy = path.name.startswith(BEFORE_UPGRADE) or path.suffix == ".part"
        if path.is_dir():
            if is_copy:
                shutil.rmtree(path)
        elif is_copy or (
            path.parent.name not in ("rules", BACKUPS)
            and path.parent != folder.root
            and is_theirs(path.stem)
        ):
            remove(path)


def _delete_rows(folder: Folder, pupil_id: str) -> None:
    for table, (key, most) in _STEPS.items():
        some = f"SELECT {key} FROM {table} WHERE pupil = ? LIMIT ?"
        while True:
            start = time.monotonic()
            try:
                with folder.writing(is_flushed=False):
                    step = f"DELETE FROM {table} WHERE pupil = ? AND {key} IN ({some})"
                    if folder.run(step, pupil_id, pupil_id, most) < most:
                        break
            except StorageError:
                if not (most := most // 4):
                    raise
            time.sleep(2 * (time.monotonic() - start) * folder.is_shared)


def _clear_file(folder: Folder, path: Path, ids: set[str], is_theirs: IsTheirs) -> None:
    name = folder.name_of(path)
    if not path.is_file() or name.startswith((STORE_FILE, "cache/", "rules/")):
        return
    if path.suffix == ".sqlite3" or (name.startswith(BACKUPS) and path.suffix == ".zip"):
        _clear_copy(path, ids, is_theirs)
    elif "sqlite3" in name:
        remove(path)  # The log of a store that was set aside cannot be read alone.
    elif name.startswith((SET_ASIDE, "pupils")) and name != "pupils.csv":
        raw = folder.read_bytes(path)
        if (rest := _without_their_lines(raw, is_theirs)) != raw:
            write_whole(path, rest)


def _clear_copy(path: Path, ids: set[str], is_theirs: IsTheirs) -> None:
    """A backup or a sync tool's copy of the store is written again, under its own date."""
    try:
        records, made = read_backup(path, path.name, is_checked=False)
    except YamsError as error:
        if isinstance(error, StorageError):
            raise
        return remove(path)  # It is too damaged to restore, and may hold them.
    before = records.value("SELECT total_changes()")
    gone = leave_out(records, ids.__contains__)
    for name, raw in records.rows("SELECT * FROM pending_files WHERE name GLOB 'set-aside/*'"):
        if (rest := None if is_theirs(name) else _without_their_lines(raw, is_theirs)) != raw:
            records.add("pending_files", [(name, rest)], "REPLACE")
    if gone and not records.value("SELECT 1 FROM pupils"):
        remove(path)
    elif records.value("SELECT total_changes()") != before:
        records.add("erased", [(digest(one),) for one in ids])
        with snapshot(records) as store:
            content = make_backup(records, made) if path.suffix == ".zip" else store.read()
        try:
            write_whole(path, content)
        except OSError:  # The disk may have no room for both.
            remove(path)
            with suppress(OSError):
                write_whole(path, content)
    return None


def _without_their_lines(raw: bytes, is_theirs: IsTheirs) -> bytes:
    lines = decode(raw).splitlines(keepends=True)
    others = [line for line in lines if not is_theirs(line)]
    return raw if others == lines else BOM + "".join(others).encode()
