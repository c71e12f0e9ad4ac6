"""Whether the app was left open to the tablets.

It is a choice about one computer and its network, so no backup carries it to another.
"""

from trainer_app.records.school.password import has_password
from trainer_app.records.storage.folder import Folder

_MARK = "open-to-tablets"


def was_left_open(folder: Folder) -> bool:
    """Never without a password: any tablet could choose the first one."""
    return (folder.root / _MARK).exists() and has_password(folder)


def remember_open(folder: Folder, is_open: bool) -> None:
    folder.replace(folder.root / _MARK, b"" if is_open else None)
