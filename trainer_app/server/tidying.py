"""What a folder needs each day: its backup, and the end of what is kept for a time only."""

import re
import shutil
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from trainer_app.records.school.time_zone import follow_zone_of
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.upkeep.kept_backups import BACKUPS, DAILY, keep_daily_backup
from trainer_app.records.upkeep.opening import open_folder
from trainer_app.records.upkeep.sittings import forget_old_corrections

STALE_SECONDS = 3600


def tidy(folder: Folder, may_have_changed: bool = True) -> None:
    follow_zone_of(folder)
    clear_leftovers(folder.root.glob(".????????.part"))
    forget_old_corrections(folder)
    if may_have_changed:
        keep_daily_backup(folder)


def tidy_space(root: Path) -> None:
    """A worker's job. Opening a folder finishes its erasures, and drops its old copies."""
    if root.is_dir():
        copies = root.glob(f"{BACKUPS}/{DAILY}-*.zip")
        with closing(open_folder(root)) as folder:
            tidy(folder, last_change(root) >= max(map(_modified, copies), default=0))


def last_change(root: Path) -> int:
    return max(_modified(root / STORE_FILE), _modified(root / f"{STORE_FILE}-wal"))


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def clear_leftovers(places: Iterable[Path]) -> None:
    """An export or a backup that was killed leaves a scratch folder, with answers in it."""
    for place in places:
        with suppress(OSError):
            files = list(place.iterdir())
            is_ours = all(re.fullmatch(r"tmp\w{8}|store", file.name) for file in files)
            last_used = max(path.stat().st_mtime for path in (place, *files))
            if is_ours and time.time() - last_used > STALE_SECONDS:
                shutil.rmtree(place)
