"""`sent.json`: where each pupil's work stood when it last left this device for school."""

from collections.abc import Collection

from trainer_app.records.answers.progress import progress_of
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.storage.folder import Folder, StorageError

SENT_FILE = "sent.json"


def stamp_of(folder: Folder, pupil_id: str) -> str:
    """Changes with each answer and each ended game. Empty until there is one."""
    mark, games = progress_of(folder, pupil_id).mark, len(read_games(folder, pupil_id).games)
    return f"{mark.checksum:08x}-{games}" if mark and (mark.last_id or games) else ""


def has_news(folder: Folder, pupil_id: str) -> bool:
    return stamp_of(folder, pupil_id) not in ("", _sent(folder).get(pupil_id))


def note_sent(folder: Folder, pupil_id: str, stamp: str) -> None:
    """`stamp` is that of the file that left: the child may have played on since it was made."""
    _sent(folder)
    with folder.editing_json(SENT_FILE) as table:
        table[pupil_id] = stamp


def forget_sent(folder: Folder, pupil_ids: Collection[str]) -> None:
    if theirs := _sent(folder).keys() & set(pupil_ids):
        with folder.editing_json(SENT_FILE) as table:
            for pupil_id in theirs:
                del table[pupil_id]


def _sent(folder: Folder) -> dict[str, str]:
    try:
        return folder.read_json(SENT_FILE)
    except StorageError:
        # Nothing is lost with this table: the same answers are sent again.
        folder.delete(folder.root / SENT_FILE)
        return {}
