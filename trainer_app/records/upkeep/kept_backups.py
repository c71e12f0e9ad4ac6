"""`backups/`: one for each day of use, and a copy of what a restore or the upgrade replaced."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.files import cause_of, remove, write_whole
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import backup_pieces, made_at, side_files, snapshot

BACKUPS = "backups"
DAILY, BEFORE_RESTORE, BEFORE_UPGRADE = "daily", "before-restore", "before-upgrade"
MOST = {DAILY: 7, BEFORE_RESTORE: 3, BEFORE_UPGRADE: 1}
MOST_MB = 200
# A pupil who is only in such a copy is on no list from which to erase them.
COPY_DAYS = 30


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
            with suppress(OSError, ValueError, zipfile.BadZipFile), zipfile.ZipFile(path) as zipped:
                found.append(KeptBackup(path, kind, made_at(zipped), path.stat().st_size))
    today = times.now().date()
    return sorted(
        found,
        key=lambda one: (one.made.date() <= today, one.made, one.path.stem[-20:]),
        reverse=True,
    )


def keep(folder: Folder, kind: str, pieces: Iterable[bytes]) -> Path:
    path = folder.root / BACKUPS / f"{kind}-{times.now().date()}-{timed_id('b')}.zip"
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, pieces)
    except OSError as error:
        raise StorageError("error.cannot_save", cause=cause_of(error)) from error
    return path


def keep_daily_backup(folder: Folder) -> None:
    """Once a day, and only after a change: a holiday must not push the older ones out."""
    # An erasure clears the backups under the same lock, so it finds this one.
    with folder.locked():
        make_room(folder)
        last = next((one for one in kept_backups(folder) if one.kind == DAILY), None)
        is_done = last and last.made.date() == times.now().date()
        if is_done or not folder.value("SELECT 1 FROM pupils") or read_settings(folder).simulated:
            return
        if last and _holds_today(folder, last.path):
            return
        path = keep(folder, DAILY, backup_pieces(folder))
        if path.stat().st_size > MOST_MB * 10**6:
            remove(path)
            raise YamsError("backups.too_large", limit=MOST_MB)
        make_room(folder)


def make_room(folder: Folder) -> None:
    """The oldest go first. The last restore and the upgrade can be undone whatever their size."""
    oldest = times.now().date() - timedelta(COPY_DAYS)
    kept, room, counts = kept_backups(folder), MOST_MB * 10**6, Counter[str]()
    undoing = {one.kind: one for one in reversed(kept) if one.kind != DAILY}.values()
    for one in sorted(kept, key=lambda one: one not in undoing):
        counts[one.kind] += 1
        is_old = one.kind != DAILY and one.made.date() < oldest
        if is_old or counts[one.kind] > MOST[one.kind] or (one.size > room and one not in undoing):
            remove(one.path)
        else:
            room -= one.size


def _holds_today(folder: Folder, path: Path) -> bool:
    today = {name: zlib.crc32(raw) for name, raw in side_files(folder).items()} | {STORE_FILE: 0}
    with snapshot(folder) as store, zipfile.ZipFile(path) as archive:
        while chunk := store.read(1 << 20):
            today[STORE_FILE] = zlib.crc32(chunk, today[STORE_FILE])
        return today.items() <= {one.filename: one.CRC for one in archive.infolist()}.items()
