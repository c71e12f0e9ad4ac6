"""After an erasure, clear away the pupils' rows, and every file and copy that still holds them."""

import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.files import remove, write_whole
from trainer_app.records.games.work import held_ids, move_work
from trainer_app.records.school.pupils import PUPILS_FILE, write_list
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import SET_ASIDE, write_staged_files
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup, read_backup, snapshot
from trainer_app.records.upkeep.check import unswept
from trainer_app.records.upkeep.compacting import ask_to_compact, compact_if_asked
from trainer_app.records.upkeep.erasing import (
    IsTheirs,
    finder_of,
    forget_senders,
    leave_out,
    without_their_lines,
)
from trainer_app.records.upkeep.kept_backups import BACKUPS, BEFORE_UPGRADE

# About 300 kB of each table go at a time: a child's move hardly waits, and little room is needed.
_STEPS = {
    "answers": ("id", 2000),
    "games": ("id", 80),
    "choices": ("id", 2000),
    "progress": ("last_id", 40),
}
_OWN_FILES = (PUPILS_FILE, *(STORE_FILE + end for end in ("", "-wal", "-shm", "-journal", ".new")))
# A sync tool keeps its copies beside the store or in a hidden folder. Other files are not ours.
_NAMED_LIKE_THE_STORE = rf"({SET_ASIDE}/|\..*/)?[^/]*yams[^/]*\.sqlite3"
_COPY_OF_THE_STORE = re.compile(rf"{BACKUPS}/[^/]*\.zip|{_NAMED_LIKE_THE_STORE}")
_PART_OF_A_COPY = re.compile(rf"{_NAMED_LIKE_THE_STORE}[^/]+|{SET_ASIDE}/.*sqlite3.*")


def sweep(folder: Folder) -> None:
    with folder.locked():
        ids = set(unswept(folder))
        if not ids:
            return
        is_theirs = finder_of(folder, ids)
        try:
            _remove_their_files(folder, is_theirs)
        finally:  # A file that a spreadsheet holds must not keep their rows in the store.
            for pupil_id in ids:
                _delete_rows(folder, pupil_id)
            folder.drop_deleted_text()  # The write-ahead log may have taken the disk's last room.
            forget_senders(folder, ids)
        write_staged_files(folder)
        write_list(folder)
        _remove_their_files(folder, is_theirs)
        lost = _held_by_nobody(folder)
        for path in list(folder.root.rglob("*.*")):
            name = folder.name_of(path)
            if name in _OWN_FILES or not path.is_file():
                continue
            if _COPY_OF_THE_STORE.fullmatch(name):
                _clear_copy(path, ids, lost)
            elif _PART_OF_A_COPY.fullmatch(name):
                remove(path)
            elif name.startswith(SET_ASIDE) or path.match("*pupils*.csv"):
                raw = folder.read_bytes(path)
                if (rest := without_their_lines(raw, is_theirs)) != raw:
                    write_whole(path, rest)
        with folder.writing():
            folder.run_each("DELETE FROM notices WHERE instr(json, ?)", zip(ids))
            folder.run_each("DELETE FROM histories WHERE pupil = ?", zip(ids))
            ask_to_compact(folder)
        folder.drop_deleted_text()
        compact_if_asked(folder)


def _remove_their_files(folder: Folder, is_theirs: IsTheirs) -> None:
    spared = folder.root, folder.root / "rules", folder.root / BACKUPS
    for path in list(folder.root.rglob("*.*")):
        is_copy = path.match(f"{BACKUPS}/{BEFORE_UPGRADE}-*") or path.match(".*.part")
        if path.is_dir():
            if is_copy:
                shutil.rmtree(path)
        elif is_copy or (path.parent not in spared and is_theirs(path.stem)):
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
            if folder.is_shared:
                time.sleep(2 * (time.monotonic() - start))


def _held_by_nobody(folder: Folder) -> set[str]:
    """Work that was given to the erased pupil is under a classmate's name in older backups."""
    # Many pupils may have one sheet, whose id starts with an s.
    taken = set(folder.column("SELECT id FROM taken WHERE id NOT GLOB 's*'"))
    for pupil_id in folder.column("SELECT id FROM pupils") if taken else ():
        taken -= held_ids(folder, pupil_id)
    return taken


def _clear_copy(path: Path, ids: set[str], lost: set[str]) -> None:
    """A backup or a sync tool's copy of the store is written again, under its own date."""
    try:
        records, made, _ = read_backup(path, path.name, is_checked=False)
    except StorageError:
        raise
    except YamsError:
        remove(path)  # It is too damaged to restore, and may hold them.
        return
    before = records.value("SELECT total_changes()")
    gone = leave_out(records, ids)
    for holder in records.column("SELECT id FROM pupils") if lost else ():
        if work := held_ids(records, holder) & lost:
            move_work(records, holder, None, work)
    if gone and not records.value("SELECT 1 FROM pupils"):
        remove(path)
    elif records.value("SELECT total_changes()") != before:
        records.add("erased", [(digest(one),) for one in ids])
        if path.suffix == ".zip":
            content = make_backup(records, made)
        else:
            with snapshot(records) as store:
                content = store.read()
        try:
            write_whole(path, content)
        except OSError:  # The disk may have no room for both.
            remove(path)
            with suppress(OSError):
                write_whole(path, content)
