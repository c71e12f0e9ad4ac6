"""While the app is served, each day gets its backup."""

import sys
import threading
import time

from exercises.messages import YamsError
from trainer_app.language.translation import Words
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.kept_backups import keep_daily_backup

LOOK_EVERY_SECONDS = 600


def start_daily_backups(folder: Folder, words: Words) -> None:
    def keep_them() -> None:
        while True:
            try:
                keep_daily_backup(folder)
            except YamsError as error:
                print(words("backups.failed", cause=error.message), file=sys.stderr, flush=True)
            time.sleep(LOOK_EVERY_SECONDS)

    threading.Thread(target=keep_them, daemon=True).start()
