"""Where each pupil's work stood when it last left this device for school."""

from trainer_app.records.answers.progress import progress_of
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.storage.folder import Folder


def stamp_of(folder: Folder, pupil_id: str) -> str:
    """Changes with each answer and each ended game. Empty until there is one."""
    counts = progress_of(folder, pupil_id).count, len(read_games(folder, pupil_id))
    return "{}-{}".format(*counts) if any(counts) else ""


def has_news(folder: Folder, pupil_id: str) -> bool:
    sent = folder.value("SELECT stamp FROM sent WHERE pupil = ?", pupil_id)
    return stamp_of(folder, pupil_id) not in ("", sent)


def note_sent(folder: Folder, pupil_id: str, stamp: str) -> None:
    """`stamp` is that of the file that left: the child may have played on since it was made."""
    with folder.writing():
        folder.add("sent", [(pupil_id, stamp)], "REPLACE")
        folder.run("DELETE FROM downloaded WHERE pupil = ?", pupil_id)


def note_downloaded(folder: Folder, pupil_id: str, stamp: str) -> None:
    """A file in the downloads has not left the device, so the news stays."""
    folder.add("downloaded", [(pupil_id, stamp)], "REPLACE")


def downloaded_stamp(folder: Folder, pupil_id: str) -> str:
    """That of the file which waits for a parent to send it. Empty if none does."""
    return folder.value("SELECT stamp FROM downloaded WHERE pupil = ?", pupil_id) or ""
