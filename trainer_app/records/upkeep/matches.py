"""`matches/`: what a pupil got from files that the teacher matched, so that it can be moved."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from trainer_app.records.answers.answer_files import add_missing, read_answers, remove_rows
from trainer_app.records.answers.answers_copy import with_lost_columns
from trainer_app.records.games.finished_games import (
    Record,
    add_records,
    json_line,
    remove_records,
    summary_of,
)
from trainer_app.records.games.journal import readable_rows
from trainer_app.records.games.open_games import OPEN
from trainer_app.records.games.successions import Successors
from trainer_app.records.school.pupils import PUPIL_ID, editing_pupils, get_pupil
from trainer_app.records.spreadsheets.csv_files import fold
from trainer_app.records.storage.folder import Folder

MATCHES = "matches"
# Stands for the sender of a file that gives no usable id.
NOBODY = "-"


@dataclass(frozen=True)
class Match:
    """All that `pupil` got from `sender`, whose files are signed `name`."""

    pupil: str
    sender: str
    name: str
    row_ids: frozenset[str]
    # Whole, since two children who played together have different records under one id.
    games: list[Record]


def sender_key(sender: str) -> str:
    return sender if PUPIL_ID.fullmatch(sender) else NOBODY


def match_files(folder: Folder, pupil: str = "*", sender: str = "*") -> list[Path]:
    return sorted(folder.root.glob(f"{MATCHES}/{pupil}.{sender}.json"))


def matches_of(folder: Folder, pupil: str = "*", sender: str = "*") -> list[Match]:
    """A damaged file is left out: it only served to undo, and the family's file does that too."""
    found = (_read(folder, path) for path in match_files(folder, pupil, sender))
    return [match for match in found if match]


def note_match(folder: Folder, match: Match) -> None:
    """Add to what is known of this pupil and sender."""
    for earlier in matches_of(folder, match.pupil, match.sender):
        match = joined(earlier, match)
    table = {"name": match.name, "answers": sorted(match.row_ids), "games": match.games}
    folder.replace(_path(folder, match), json_line(table))


def joined(one: Match, other: Match) -> Match:
    games = {record["id"]: record for record in [*other.games, *one.games]}
    return replace(
        one,
        name=other.name or one.name,
        row_ids=one.row_ids | other.row_ids,
        games=list(games.values()),
    )


def move_match(folder: Folder, match: Match, pupil_id: str) -> None:
    """Give it to another pupil. Cut short, it can be done again."""
    if pupil_id == match.pupil:
        return
    with folder.writing():
        get_pupil(folder, pupil_id)
        # The journal of a game in play here would put its rows back.
        journals = map(folder.read_bytes, folder.root.glob(f"{OPEN}/*.jsonl"))
        wanted = match.row_ids - {row.id for raw in journals for row in readable_rows(raw)}
        held = with_lost_columns(folder, match.pupil, read_answers(folder, match.pupil))
        rows = [row for row in held if row.id in wanted]
        note_match(folder, replace(match, pupil=pupil_id))
        add_missing(folder, pupil_id, [row._replace(pupil=pupil_id) for row in rows])
        add_records(folder, pupil_id, match.games)
        remove_rows(folder, match.pupil, {row.id for row in rows})
        remove_records(folder, match.pupil, match.games)
        for other in matches_of(folder, match.pupil):
            if other.sender != match.sender:
                add_records(folder, match.pupil, other.games)
        lead_sender_to(folder, match.sender, pupil_id)
        _forget(folder, match)
        if pupil_id == match.sender:
            _forget(folder, replace(match, pupil=pupil_id))


def lead_sender_to(folder: Folder, sender: str, pupil_id: str) -> None:
    """Their next files find this pupil, unless the sender's id is a pupil's own."""
    with editing_pupils(folder) as pupils:
        if sender == NOBODY or sender in pupils:
            return
        for pupil in list(pupils.values()):
            if (sender in pupil.other_ids) != (pupil.id == pupil_id):
                others = set(pupil.other_ids) ^ {sender}
                pupils[pupil.id] = replace(pupil, other_ids=tuple(sorted(others)))


def hand_over_matches(folder: Folder, successors: Successors) -> None:
    for pupil_id, heir in successors.items():
        if heir:
            for match in matches_of(folder, pupil_id):
                note_match(folder, replace(match, pupil=heir))
        for path in match_files(folder, pupil_id):
            folder.delete(path)
        if not heir:
            # Where the teacher gave this pupil's file to another, their name goes all the same.
            for path in match_files(folder, sender=pupil_id):
                folder.delete(path)


def names_differ(signed: str, name: str) -> bool:
    """`Lea` may be `Léa M.` or `Léa Martin`, but `Léa Ma.` is not `Léa Me.`, nor `Léa` `Léane`."""
    ours, theirs = fold(name).split(), fold(signed).split()
    rest = zip(ours[1:], theirs[1:], strict=False)
    is_same = ours[:1] == theirs[:1] and all(a.startswith(b) or b.startswith(a) for a, b in rest)
    return bool(signed) and not is_same


def _forget(folder: Folder, moved: Match) -> None:
    """One file can be moved alone, and what else came under its sender's id then stays noted."""
    for match in matches_of(folder, moved.pupil, moved.sender):
        games = [record for record in match.games if record not in moved.games]
        rest = replace(match, row_ids=match.row_ids - moved.row_ids, games=games)
        folder.delete(_path(folder, match))
        if rest.row_ids:
            note_match(folder, rest)


def _path(folder: Folder, match: Match) -> Path:
    return folder.root / MATCHES / f"{match.pupil}.{match.sender}.json"


def _read(folder: Folder, path: Path) -> Match | None:
    try:
        pupil, sender = path.stem.split(".")
        table = json.loads(folder.read_bytes(path))
        for record in table["games"]:
            summary_of(record)
        row_ids = frozenset(map(str, table["answers"]))
        match = Match(pupil, sender, str(table["name"]), row_ids, table["games"])
    except (ValueError, KeyError, TypeError, OverflowError, OSError, RecursionError):
        return None
    return match if sender_key(sender) == sender else None
