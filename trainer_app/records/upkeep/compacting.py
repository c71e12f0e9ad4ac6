"""Writing the whole store again after an erasure.

When SQLite moves rows between pages, it may leave a copy of a few that no deletion reaches.
"""

import shutil
import time

from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import seconds_of

# Writers wait while it is done: about 10 ms for each megabyte.
QUICK_BYTES = 6_000_000
QUIET_SECONDS = 60
_FLAG = "to_compact"


def ask_to_compact(folder: Folder) -> None:
    folder.add("flags", [(_FLAG,)])


def waits_to_compact(folder: Folder) -> bool:
    return bool(folder.value("SELECT 1 FROM flags WHERE name = ?", _FLAG))


def compact_if_asked(folder: Folder) -> None:
    """It waits until the disk has room and, for a large store, until no child is playing."""
    if not waits_to_compact(folder):
        return
    size = folder.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    has_room = not folder.is_shared or shutil.disk_usage(folder.root).free > 3 * size
    if has_room and (size < QUICK_BYTES or not _is_played_on(folder)):
        folder.rows("VACUUM")
        folder.run("DELETE FROM flags WHERE name = ?", _FLAG)
        folder.drop_deleted_text()


def _is_played_on(folder: Folder) -> bool:
    latest = folder.column("SELECT (SELECT max(id) FROM answers WHERE pupil = p.id) FROM pupils p")
    ages = (time.time() - (seconds_of(one or "") or 0) for one in latest)
    is_served: bool = folder.value("PRAGMA journal_mode") == "wal"
    return is_served and any(abs(age) < QUIET_SECONDS for age in ages)
