"""While the app is served, the cache of progress is kept fresh, away from any request."""

import threading
import time
from contextlib import suppress

from trainer_app.records.answers.progress import refresh_cache
from trainer_app.records.storage.folder import Folder

LOOK_EVERY_SECONDS = 3
# Between two pupils, so that taps and pages have the interpreter most of the time.
PAUSE_SECONDS = 0.05


def start_cache_keeper(folder: Folder) -> None:
    def keep_it() -> None:
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            with suppress(OSError):
                for _ in refresh_cache(folder):
                    time.sleep(PAUSE_SECONDS)

    threading.Thread(target=keep_it, daemon=True).start()


def finish_cache(folder: Folder) -> None:
    with suppress(OSError):
        list(refresh_cache(folder))
