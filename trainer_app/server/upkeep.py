"""While the app is served, the CSV files keep up with the store, and each folder is tidied."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import gettempdir
from weakref import WeakKeyDictionary

from exercises.messages import YamsError
from trainer_app.files import cause_of
from trainer_app.language.translation import Words
from trainer_app.records.school.time_zone import follow_zone_of
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import renew_size_notice, size_warning
from trainer_app.records.upkeep.opening import catch_up
from trainer_app.server.staying_awake import StayingAwake
from trainer_app.server.tidying import clear_leftovers, last_change, tidy, tidy_space
from trainer_app.web.jobs import MOST_MEMORY
from trainer_app.web.sites import Sites
from trainer_app.web.uploads import UPLOADS
from trainer_app.workers.pool import POOL
from trainer_app.workers.worker import Job

CATCH_UP_SECONDS = 5
SPACE_CATCH_UP_SECONDS = 60
TIDY_SECONDS = 600
# A server of many spaces first serves those who were waiting for it.
FIRST_TIDY_SECONDS = 60
UNCHANGED_TIDY_SECONDS = 12 * 3600
WARN_AGAIN_SECONDS = 6 * 3600
# The upkeep takes its turn at the workers as one more space.
_OWNER = "upkeep"


def start_upkeep(sites: Sites, words: Words) -> None:
    upkeep = Upkeep(sites, words)
    _repeat(upkeep.tidy_all, TIDY_SECONDS, FIRST_TIDY_SECONDS if sites.directory else 0)
    _repeat(upkeep.catch_up_all, CATCH_UP_SECONDS, 0)
    if not sites.front.address.public_url:
        _repeat(StayingAwake(sites.front.devices).follow, CATCH_UP_SECONDS, 0)


class Upkeep:
    def __init__(self, sites: Sites, words: Words) -> None:
        self.sites, self.words = sites, words
        self._caught_up: WeakKeyDictionary[Folder, float] = WeakKeyDictionary()
        # Each holds what was last seen or said, and until when that is enough.
        self._warned: WeakKeyDictionary[Folder, tuple[str, float]] = WeakKeyDictionary()
        self._tidied: dict[str, tuple[int, float]] = {}

    def catch_up_all(self) -> None:
        self.sites.close_idle()
        UPLOADS.drop_idle()
        for site in self.sites.in_use():
            folder, now = site.folder, time.monotonic()
            if folder.space and now < self._caught_up.get(folder, 0):
                continue
            self._caught_up[folder] = now + SPACE_CATCH_UP_SECONDS
            with _failing_alone(folder.root), suppress(YamsError, OSError):
                follow_zone_of(folder)
                catch_up(folder)
                self._warn_of_size(folder)
            time.sleep(0.02)  # Moves go first.

    def tidy_all(self) -> None:
        """Of a space that has not changed lately, only two files' dates are read."""
        clear_leftovers(Path(gettempdir()).glob("yams-????????"))
        if not (directory := self.sites.directory):
            self._tidy("", partial(tidy, self.sites.front.folder))
            return
        with suppress(YamsError):
            directory.finish_erasures()
        for space in directory.spaces():
            root, (seen, until) = directory.place_of(space), self._tidied.get(space, (0, 0))
            if (changed := last_change(root)) != seen or time.monotonic() >= until:
                job = Job(partial(tidy_space, root), MOST_MEMORY)
                if self._tidy(f"{space}: ", partial(POOL.run, _OWNER, job)):
                    self._tidied[space] = changed, time.monotonic() + UNCHANGED_TIDY_SECONDS
            time.sleep(0.001)

    def _tidy(self, label: str, job: Callable[[], object]) -> bool:
        """After a failure, the next round tries again."""
        with _failing_alone(label):
            try:
                job()
                return True
            except (YamsError, OSError) as error:
                cause = error.message if isinstance(error, YamsError) else cause_of(error)
                print(
                    label + self.words("backups.failed", cause=cause), file=sys.stderr, flush=True
                )
        return False

    def _warn_of_size(self, folder: Folder) -> None:
        said, until = self._warned.get(folder, ("", 0))
        warning = size_warning(folder)
        if warning and (warning.key != said or time.monotonic() >= until):
            renew_size_notice(folder, warning)
            self._warned[folder] = warning.key, time.monotonic() + WARN_AGAIN_SECONDS


@contextmanager
def _failing_alone(what: object) -> Iterator[None]:
    """One folder's fault must not end the upkeep of all."""
    try:
        yield
    except Exception:
        logging.getLogger("yams").exception("The upkeep failed: %s", what)


def _repeat(job: Callable[[], None], seconds: int, first: int) -> None:
    def run() -> None:
        time.sleep(first)
        while True:
            with _failing_alone(job.__name__):
                job()
            time.sleep(seconds)

    threading.Thread(target=run, daemon=True).start()
