"""Files that cannot be read are moved out of the way, never deleted."""

from pathlib import Path

from trainer_app.files import move
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id

SET_ASIDE = "set-aside"


def set_aside(folder: Folder, path: Path, name: str = "") -> None:
    """Under its own name or `name`, with an id before the suffix."""
    named = Path(name or path.name)
    with folder.writing():
        (folder.root / SET_ASIDE).mkdir(exist_ok=True)
        move(path, folder.root / SET_ASIDE / f"{named.stem}.{timed_id('t')}{named.suffix}")
