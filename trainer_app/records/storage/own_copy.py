"""Where the app keeps its own copy of what it wrote, to notice what goes missing."""

from pathlib import Path

from trainer_app.records.storage.folder import Folder

WRITTEN = "written"


def own_copy_path(folder: Folder, name: str) -> Path:
    """Not a `.csv`, so that no double click opens it in a spreadsheet."""
    return folder.root / WRITTEN / f"{name}.copy"
