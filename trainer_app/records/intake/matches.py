"""What a pupil got from files that the teacher matched to them, so that it can be moved."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.work import held_ids, move_work
from trainer_app.records.homework.receipts import note_received
from trainer_app.records.school.pupils import PUPIL_ID, find_pupil, get_pupil, store_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.spreadsheets.csv_files import fold

# Stands for the sender of a file that gives no usable id.
NOBODY = "-"


class Match(NamedTuple):
    """Work that `pupil` got from `sender`, whose files are signed `name`."""

    pupil: str
    sender: str
    name: str
    ids: set[str]
    answers: int
    games: int


def sender_key(sender: str) -> str:
    return sender if PUPIL_ID.fullmatch(sender) else NOBODY


def match_of(folder: Folder, pupil_id: str, sender: str, name: str, ids: set[str]) -> Match:
    counts = (len(ids & held_ids(folder, pupil_id, table)) for table in ("answers", "games"))
    return Match(pupil_id, sender, name, ids, *counts)


def matches_of(folder: Folder, pupil: str | None = None, sender: str | None = None) -> list[Match]:
    query = (
        "SELECT * FROM matches WHERE pupil = coalesce(?, pupil) AND sender = coalesce(?, sender)"
    )
    return [
        match_of(folder, holder, source, name, ids)
        for holder, source, name in folder.rows(query, pupil, sender)
        if (ids := held_ids(folder, holder, sender=source))
    ]


def note_match(folder: Folder, pupil_id: str, sender: str, name: str) -> None:
    """The sender's next files find this pupil, unless the sender's id is a pupil's own."""
    if sender == pupil_id:
        return
    folder.add("matches", [(pupil_id, sender, name)], "REPLACE" if name else "IGNORE")
    pupil = get_pupil(folder, pupil_id)
    if sender not in (NOBODY, *pupil.other_ids) and not find_pupil(folder, sender):
        store_pupils(folder, [replace(pupil, other_ids=(*pupil.other_ids, sender))])
        folder.run("DELETE FROM erased WHERE digest = ?", digest(sender))


def move_match(folder: Folder, match: Match, pupil_id: str) -> None:
    with folder.writing():
        if get_pupil(folder, pupil_id).id != match.pupil:
            sender = "" if match.sender == pupil_id else match.sender
            move_work(folder, match.pupil, pupil_id, match.ids, sender)
            note_match(folder, pupil_id, match.sender, match.name)
            # What the holder's files told of may have been this other child's days.
            folder.run("DELETE FROM receipts WHERE pupil = ?", match.pupil)
            if last := latest_answer(
                r for r in read_answers(folder, pupil_id) if r.id in match.ids
            ):
                note_received(folder, pupil_id, last)
            if not held_ids(folder, match.pupil, sender=match.sender):
                gone = "DELETE FROM matches WHERE pupil = ? AND sender = ?"
                folder.run(gone, match.pupil, match.sender)


def latest_answer(rows: Iterable[Row]) -> datetime | None:
    """A wrong clock's days are passed over."""
    days = times.believable_days()
    return max((row.time for row in rows if row.time.toordinal() in days), default=None)


def names_differ(signed: str, name: str) -> bool:
    """`Lea` may be `Léa M.` or `Léa Martin`, but `Léa Ma.` is not `Léa Me.`, nor `Léa` `Léane`."""
    ours, theirs = fold(name).split(), fold(signed).split()
    rest = zip(ours[1:], theirs[1:], strict=False)
    is_same = ours[:1] == theirs[:1] and all(a.startswith(b) or b.startswith(a) for a, b in rest)
    return bool(signed) and not is_same
