"""On a device: which children sync, and what of theirs has not reached the school."""

from typing import NamedTuple

from trainer_app.records.storage.folder import Folder


class Standing(NamedTuple):
    card: str
    cursor: str
    # Why the school last refused, or empty.
    refusal: str
    waiting_answers: int
    # This counts ended games and choices too.
    waiting: int


def syncing_pupils(folder: Folder) -> list[str]:
    return folder.column("SELECT pupil FROM school_cards ORDER BY rowid")


def pupils_with_unsent_work(folder: Folder) -> list[str]:
    waits = "EXISTS (SELECT 1 FROM arrivals WHERE pupil = school_cards.pupil)"
    return folder.column(f"SELECT pupil FROM school_cards WHERE {waits} ORDER BY pupil")


def pupil_with_card(folder: Folder, card: str) -> str:
    return folder.value("SELECT pupil FROM school_cards WHERE card = ?", card) or ""


def standing_of(folder: Folder, pupil_id: str) -> Standing | None:
    """None for a child who plays here without a school's server."""
    waiting = "SELECT id FROM arrivals WHERE pupil = ?1"
    query = (
        f"SELECT card, cursor, refusal, (SELECT count(*) FROM answers WHERE pupil = ?1 AND id IN"
        f" ({waiting})), (SELECT count(*) FROM ({waiting})) FROM school_cards WHERE pupil = ?1"
    )
    return next(map(Standing._make, folder.rows(query, pupil_id)), None)
