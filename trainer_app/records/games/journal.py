"""An open game's journal: its set-up on the first line, then one line for each move."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from exercises.messages import YamsError
from exercises.play import activities
from exercises.play.activities import Activity, Setup, setup_from_table, setup_to_table
from exercises.play.moves import Move, move_from_table, move_to_table
from exercises.questions.asking import Attempt
from trainer_app.records.answers.rows import Row, row_from_cells, row_of
from trainer_app.records.games.finished_games import json_line
from trainer_app.records.storage.ids import timed_id

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, YamsError)


class DamagedJournalError(Exception):
    """Its argument is the number of the first line that cannot be replayed."""


class LastAnswer(NamedTuple):
    attempt: Attempt
    answerer: int
    # The seat whose sheet it was about.
    sheet: int


@dataclass(frozen=True)
class Journal:
    """A journal, replayed. `length` is the number of its bytes that are whole lines."""

    id: str
    setup: Setup
    state: Activity
    time: datetime
    length: int
    moves: int = 0
    rows: tuple[Row, ...] = ()
    # The last move, if it was an answer.
    last_answer: LastAnswer | None = None


def first_line(game_id: str, setup: Setup, time: datetime) -> bytes:
    return json_line({"id": game_id, "time": time.isoformat(), **setup_to_table(setup)})


def with_move(journal: Journal, move: Move, time: datetime, ms: int) -> tuple[Journal, bytes]:
    """The journal after the move and the line that records it, or raise why it is not allowed."""
    after = _played(journal, move, time)
    entry = {"number": journal.moves, "time": time.isoformat(), **move_to_table(move)}
    player = journal.setup.players[journal.state.answerer]
    if after.last_answer and player.pupil:
        attempt = after.last_answer.attempt
        row = row_of(attempt, player, journal.setup, journal.id, time, ms, timed_id("a"))
        entry["row"] = row.cells
        after = replace(after, rows=(*journal.rows, row))
    line = json_line(entry)
    return replace(after, length=journal.length + len(line)), line


def replay(raw: bytes) -> Journal:
    """A last line that was cut short is a move that nobody saw accepted, and is left out."""
    lines = raw.split(b"\n")[:-1]
    number = 1
    try:
        first = json.loads(lines[0])
        setup, time = setup_from_table(first), datetime.fromisoformat(first["time"])
        journal = Journal(first["id"], setup, activities.begin(setup), time, raw.rindex(b"\n") + 1)
        rows = []
        for number, line in enumerate(lines[1:], start=2):
            entry = json.loads(line)
            if entry["number"] != number - 2:
                raise ValueError(entry["number"])
            time = datetime.fromisoformat(entry["time"])
            journal = _played(journal, move_from_table(entry), time)
            if "row" in entry:
                rows.append(row_from_cells(entry["row"]))
    except _DAMAGE as error:
        raise DamagedJournalError(number) from error
    return replace(journal, rows=tuple(rows))


def readable_rows(raw: bytes) -> Iterator[Row]:
    """The answers that a journal holds, even a damaged one."""
    for line in raw.split(b"\n")[:-1]:
        with suppress(*_DAMAGE):
            yield row_from_cells(json.loads(line)["row"])


def _played(journal: Journal, move: Move, time: datetime) -> Journal:
    state, attempt = activities.play(journal.state, move)
    last_answer = (
        LastAnswer(attempt, journal.state.answerer, journal.state.active) if attempt else None
    )
    return replace(
        journal, state=state, time=time, moves=journal.moves + 1, last_answer=last_answer
    )
