"""Files that cannot be read are moved out of the way, never deleted."""

from pathlib import Path

from trainer_app.files import move
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id

SET_ASIDE = "set-aside"


def set_aside(folder: Folder, path: Path) -> None:
    with folder.writing():
        (folder.root / SET_ASIDE).mkdir(exist_ok=True)
        move(path, folder.root / SET_ASIDE / f"{path.stem}.{timed_id('t')}{path.suffix}")
