"""What becomes of open games when one of their players is erased, or merged into another pupil."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exercises.play.quiz_game import QuizGame
from trainer_app import files
from trainer_app.records.answers.answer_files import add_to_their_files
from trainer_app.records.answers.rows import row_from_cells
from trainer_app.records.games.finished_games import json_line
from trainer_app.records.games.journal import DamagedJournalError, Journal, readable_rows, replay
from trainer_app.records.games.open_games import ENDED, OPEN
from trainer_app.records.storage.folder import Folder

# For each pupil who goes, the pupil who takes their place, or None.
Successors = Mapping[str, str | None]


@dataclass(frozen=True)
class Fate:
    """A journal goes on as `content` in `new_path`. With no content, its game ends."""

    path: Path
    # The pupils at the table today, the one who began first.
    players: list[str]
    new_path: Path
    content: bytes


def fates_of_games(folder: Folder, successors: Successors) -> Iterator[Fate]:
    """Nothing is changed. A game ends only if nobody could open it, or it would play otherwise."""
    for path in sorted(one for place in (OPEN, ENDED) for one in folder.root.glob(f"{place}/*")):
        starter, _, rest = path.name.partition(".")
        raw = folder.read_bytes(path)
        if starter not in successors and not any(f'"{one}"'.encode() in raw for one in successors):
            continue
        heir = successors.get(starter, starter)
        new_path = path.with_name(f"{heir}.{rest}")
        try:
            journal = replay(raw)
        except DamagedJournalError:
            yield Fate(path, [starter], path, b"")
            continue
        has_a_place = heir and (new_path == path or not new_path.exists())
        players = [player.pupil for player in journal.setup.players if player.pupil]
        content = _reseated(raw, journal, successors) if has_a_place else b""
        yield Fate(path, players, new_path, content)


def store_their_rows(folder: Folder, successors: Successors) -> None:
    """The answers that only these pupils' games hold yet go to their files."""
    for fate in fates_of_games(folder, successors):
        rows = readable_rows(folder.read_bytes(fate.path))
        add_to_their_files(folder, (row for row in rows if successors.get(row.pupil, row.pupil)))


def hand_over_games(folder: Folder, successors: Successors) -> None:
    """Call `store_their_rows` first. A seat with no successor becomes a guest's."""
    with folder.writing():
        for fate in fates_of_games(folder, successors):
            if not fate.content:
                folder.delete(fate.path)
                continue
            if fate.new_path != fate.path:
                files.move(fate.path, fate.new_path)
            folder.replace(fate.new_path, fate.content)


def _reseated(raw: bytes, journal: Journal, successors: Successors) -> bytes:
    """The journal with its new players, or nothing if it would not replay as the same game."""
    first, *entries = map(json.loads, raw[: journal.length].splitlines())
    seated: dict[str, str] = {}
    for player in first["players"]:
        heir = successors.get(player["pupil"], player["pupil"])
        # A child who sat twice at one table keeps their first seat.
        if heir and heir not in seated.values():
            seated[player["pupil"]] = heir
        player["pupil"] = seated.get(player["pupil"], "")
    content = b"".join(map(json_line, [first, *(_with_rows_of(seated, one) for one in entries)]))
    try:
        return content if _position(replay(content)) == _position(journal) else b""
    except DamagedJournalError:
        return b""


def _with_rows_of(seated: Mapping[str, str], entry: dict[str, Any]) -> dict[str, Any]:
    def kept(cells_of_rows: list[list[str]]) -> list[list[str]]:
        rows = map(row_from_cells, cells_of_rows)
        return [row._replace(pupil=seated[row.pupil]).cells for row in rows if row.pupil in seated]

    for name in ("row", "row_in_doubt"):
        if name in entry and (rows := kept([entry.pop(name)])):
            entry[name] = rows[0]
    if "settled_rows" in entry:
        entry["settled_rows"] = kept(entry["settled_rows"])
    return entry


def _position(journal: Journal) -> object:
    """Pupils take turns to check a robot, so with one fewer the stars may fall to another."""
    state = journal.state
    if not isinstance(state, QuizGame):
        return state
    return state.game, state.asking, [seat.stars for seat in state.seats]
