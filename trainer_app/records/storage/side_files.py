"""Files that change along with the store, and what the teacher is told about them."""

import json
from pathlib import Path, PurePath

from exercises.messages import Message, say
from trainer_app.files import move
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id

SET_ASIDE = "set-aside"
WARNING_SHARE = 0.8


def aside_name(file: str) -> str:
    """Where a file goes that Yams cannot use, and must not delete."""
    path = PurePath(file)
    return f"{SET_ASIDE}/{path.stem}.{timed_id('t')}{path.suffix}"


def set_aside(folder: Folder, path: Path) -> str:
    (folder.root / SET_ASIDE).mkdir(exist_ok=True)
    move(path, folder.root / (kept := aside_name(path.name)))
    return kept


def stage_file(folder: Folder, name: str, content: bytes | None) -> None:
    """The file is written, or with no content deleted, if and when the transaction is stored."""
    with folder.writing():
        if content is not None:
            folder.require_room(len(content))
        folder.add("pending_files", [(name, content)], "REPLACE")
        folder.afterwards(write_staged_files)


def write_staged_files(folder: Folder) -> None:
    if folder.value("SELECT 1 FROM pending_files"):
        with folder.writing():
            # Deletions come first, as they make room.
            for name, content in folder.rows(
                "SELECT * FROM pending_files ORDER BY length(content)"
            ):
                folder.replace(folder.root / name, content)
            folder.run("DELETE FROM pending_files")


def add_notice(folder: Folder, notice: Message) -> None:
    folder.add("notices", [(notice.key, json.dumps(notice.values), False)])


def size_warning(folder: Folder) -> Message | None:
    """For a space that is near its limit, or at it."""
    if not folder.size_limit or (size := folder.size()) < WARNING_SHARE * folder.size_limit:
        return None
    limit = folder.size_limit // 10**6
    if size >= folder.size_limit:
        return say("size.full", limit=limit)
    return say("size.nearly_full", used=size // 10**6, limit=limit)


def renew_size_notice(folder: Folder, warning: Message) -> None:
    with folder.writing():
        folder.run("DELETE FROM notices WHERE key GLOB 'size.*'")
        add_notice(folder, warning)


def take_notices(folder: Folder, to_print: bool = False) -> list[Message]:
    """Each is given once. One that a command has printed still waits for the teacher's pages."""
    query = "SELECT key, json FROM notices WHERE NOT (was_printed AND ?)"
    if not folder.rows(query, to_print):
        return []
    with folder.writing():
        found = [Message(key, json.loads(values)) for key, values in folder.rows(query, to_print)]
        folder.run("UPDATE notices SET was_printed = 1" if to_print else "DELETE FROM notices")
    return found
