"""While the app is served, the CSV files keep up with the store, and each day gets its backup."""

import logging
import re
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from exercises.messages import YamsError
from trainer_app.files import cause_of
from trainer_app.language.translation import Words
from trainer_app.records.school.time_zone import follow_zone_of
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.kept_backups import keep_daily_backup
from trainer_app.records.upkeep.opening import catch_up
from trainer_app.records.upkeep.sittings import forget_old_corrections
from trainer_app.web.sites import Sites

CATCH_UP_SECONDS = 5
BACKUP_SECONDS = 600
STALE_SECONDS = 3600


def start_upkeep(sites: Sites, words: Words) -> None:
    def back_up(folder: Folder) -> None:
        clear_leftovers(folder.root, Path(gettempdir()))
        try:
            forget_old_corrections(folder)
            keep_daily_backup(folder)
        except (YamsError, OSError) as error:
            cause = error.message if isinstance(error, YamsError) else cause_of(error)
            print(folder.marked(words("backups.failed", cause=cause)), file=sys.stderr, flush=True)

    _repeat(sites, back_up, BACKUP_SECONDS)
    _repeat(sites, catch_up, CATCH_UP_SECONDS)


def clear_leftovers(root: Path, temporary: Path) -> None:
    """An export or a backup that was killed leaves a scratch folder, with answers in it."""
    for place in (*temporary.glob("yams-????????"), *root.glob(".????????.part")):
        with suppress(OSError):
            files = list(place.iterdir())
            is_ours = all(re.fullmatch(r"tmp\w{8}|store", file.name) for file in files)
            last_used = max(path.stat().st_mtime for path in (place, *files))
            if is_ours and time.time() - last_used > STALE_SECONDS:
                shutil.rmtree(place)


def _repeat(sites: Sites, job: Callable[[Folder], None], seconds: int) -> None:
    def run() -> None:
        while True:
            sites.close_idle()
            for site in sites.in_use():
                follow_zone_of(site.folder)
                try:
                    job(site.folder)
                except (YamsError, OSError):
                    continue  # The next round tries again.
                except Exception:  # One folder's fault must not end the upkeep of all.
                    logging.getLogger("yams").exception("The upkeep of %s failed", site.folder.root)
            time.sleep(seconds)

    threading.Thread(target=run, daemon=True).start()
