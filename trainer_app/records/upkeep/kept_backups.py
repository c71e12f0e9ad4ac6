"""`backups/`: one backup for each day of use, and a copy of what each restore replaced."""

import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.files import cause_of, move, patiently, remove
from trainer_app.records.school.pupils import read_pupils_file
from trainer_app.records.school.pupils_copy import PUPILS_FILE
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.upkeep.backup import Snapshot, opened
from trainer_app.records.upkeep.sync_copies import erase_sync_copies

BACKUPS = "backups"
DAILY, BEFORE_RESTORE = "daily", "before-restore"
MOST = {DAILY: 7, BEFORE_RESTORE: 3}
MOST_MB = 200
# A pupil who is only in such a copy is on no list from which to erase them.
BEFORE_RESTORE_DAYS = 30
_WORK = ".erasing"


class KeptBackup(NamedTuple):
    path: Path
    kind: str
    made: datetime
    size: int


def kept_backups(folder: Folder) -> list[KeptBackup]:
    """The newest first, and last those that a wrong clock has dated in the future."""
    found = []
    for kind in MOST:
        for path in folder.root.glob(f"{BACKUPS}/{kind}-*.zip"):
            with suppress(YamsError, OSError), opened(path, path.name) as backup:
                found.append(KeptBackup(path, kind, backup.made, path.stat().st_size))
    today = times.now().date()
    return sorted(
        found, key=lambda one: (one.made.date() <= today, one.made, one.path), reverse=True
    )


def new_name(kind: str) -> str:
    return f"{BACKUPS}/{kind}-{times.now().date()}-{timed_id('b')}.zip"


def keep_daily_backup(folder: Folder) -> None:
    """Once a day, and only after a change: a holiday must not push the older ones out."""
    with _saving():
        make_room(folder)
        pupils = set(read_pupils_file(folder).pupils)
        last = next((one for one in kept_backups(folder) if one.kind == DAILY), None)
        is_done = last and last.made.date() == times.now().date()
        if is_done or not pupils or read_settings(folder).simulated:
            return
        snapshot = Snapshot(folder)
        if last and _marks(last.path) == snapshot.marks:
            return
        draft = folder.root / BACKUPS / f".{DAILY}.part"
        try:
            snapshot.save(draft)
            if draft.stat().st_size > MOST_MB * 10**6:
                raise YamsError("backups.too_large", limit=MOST_MB)
            with folder.writing():
                if pupils <= set(read_pupils_file(folder).pupils):  # Nobody was erased meanwhile.
                    move(draft, folder.root / new_name(DAILY))
        finally:
            remove(draft)
        make_room(folder)


def make_room(folder: Folder) -> None:
    """The oldest go first. The last restore can be undone whatever its size."""
    with folder.writing():
        oldest = times.now().date() - timedelta(BEFORE_RESTORE_DAYS)
        kept, room, counts = kept_backups(folder), MOST_MB * 10**6, Counter[str]()
        undo = next((one for one in kept if one.kind == BEFORE_RESTORE), None)
        for one in sorted(kept, key=lambda one: one != undo):
            counts[one.kind] += 1
            is_old = one.kind == BEFORE_RESTORE and one.made.date() < oldest
            if is_old or counts[one.kind] > MOST[one.kind] or (one.size > room and one != undo):
                remove(one.path)
            else:
                room -= one.size


def erase_from_backups(
    folder: Folder, ids: set[str], erase: Callable[[Folder, Collection[str]], None]
) -> None:
    """Each backup is unpacked, has `erase` done to it, and is packed again under its own date."""
    work = folder.root / BACKUPS / _WORK
    with folder.writing():
        _clear(work)
        for path in list(folder.root.glob(f"{BACKUPS}/*.zip")):
            try:
                _erase_from(path, work, ids, erase)
            except YamsError as error:
                if error.message.key in ("error.cannot_save", "error.cannot_read"):
                    raise
                remove(path)  # It is too damaged to restore, and may hold them.
            finally:
                _clear(work)


def _erase_from(
    path: Path,
    work: Path,
    ids: set[str],
    erase: Callable[[Folder, Collection[str]], None],
) -> None:
    with opened(path, path.name) as backup:
        backup.unpack(work, only=(PUPILS_FILE,))
        listed = read_pupils_file(Folder(work, is_shared=False)).pupils.values()
        # It may be from after a merge that a restore has undone.
        theirs = [one.id for one in listed if ids & {one.id, *one.other_ids}]
        if not theirs and not any(one in name for one in ids for name in backup.members):
            return
        backup.unpack(work)
        made = backup.made
    if theirs and len(theirs) == len(listed):
        remove(path)
        return
    copy = Folder(work, is_shared=False)
    erase_sync_copies(copy, ids.union(theirs))
    erase(copy, theirs)
    Snapshot(copy).save(work / path.name, made)
    move(work / path.name, path)


def _marks(path: Path) -> dict[str, tuple[int, int]]:
    with opened(path, path.name) as backup:
        return {name: (one.file_size, one.CRC) for name, one in backup.members.items()}


def _clear(work: Path) -> None:
    if work.exists():
        patiently(shutil.rmtree, work)


@contextmanager
def _saving() -> Iterator[None]:
    """For writes that are too long to hold the folder's lock."""
    try:
        yield
    except OSError as error:
        raise StorageError("error.cannot_save", cause=cause_of(error)) from error
