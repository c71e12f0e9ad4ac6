"""An open game's journal: its set-up on the first line, then one line for each move."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from exercises.messages import YamsError
from exercises.play import activities
from exercises.play.activities import Activity, Setup, setup_from_table, setup_to_table
from exercises.play.moves import Move, move_from_table, move_to_table
from exercises.play.quiz_game import QuizGame, asks_the_same
from exercises.play.replaying import replay_move
from exercises.questions.asking import Attempt
from exercises.questions.question import Question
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
    # This turn's wrong answers about real dice. A mistyped die may yet explain them.
    in_doubt: tuple[tuple[Question, Row], ...] = ()
    # The last move, if it was an answer.
    last_answer: LastAnswer | None = None


def first_line(game_id: str, setup: Setup, time: datetime) -> bytes:
    return json_line({"id": game_id, "time": time.isoformat(), **setup_to_table(setup)})


def with_move(journal: Journal, move: Move, time: datetime, ms: int) -> tuple[Journal, bytes]:
    """The journal after the move and the line that records it, or raise why it is not allowed."""
    state, attempt = activities.play(journal.state, move)
    entry = {"number": journal.moves, "time": time.isoformat(), **move_to_table(move)}
    player = journal.setup.players[journal.state.answerer]
    if settled := _settled(journal, state, attempt):
        entry["settled_rows"] = [row.cells for row in settled]
    if attempt and player.pupil:
        row = row_of(attempt, player, journal.setup, journal.id, time, ms, timed_id("a"))
        is_in_doubt = not attempt.is_right and isinstance(state, QuizGame) and state.may_correct
        entry["row_in_doubt" if is_in_doubt else "row"] = row.cells
    line = json_line(entry)
    return replace(_after(journal, entry, state, attempt), length=journal.length + len(line)), line


def replay(raw: bytes) -> Journal:
    """A last line that was cut short is a move that nobody saw accepted, and is left out."""
    lines = raw.split(b"\n")[:-1]
    number = 1
    try:
        first = json.loads(lines[0])
        setup, time = setup_from_table(first), datetime.fromisoformat(first["time"])
        journal = Journal(first["id"], setup, activities.begin(setup), time, raw.rindex(b"\n") + 1)
        for number, line in enumerate(lines[1:], start=2):
            entry = json.loads(line)
            if entry["number"] != number - 2:
                raise ValueError(entry["number"])
            cells = entry.get("row") or entry.get("row_in_doubt")
            expected = row_from_cells(cells).expected if cells else None
            played = replay_move(journal.state, move_from_table(entry), expected)
            journal = _after(journal, entry, *played)
    except _DAMAGE as error:
        raise DamagedJournalError(number) from error
    return journal


def readable_rows(raw: bytes) -> Iterator[Row]:
    """The answers that a journal holds, even a damaged one."""
    for line in raw.split(b"\n")[:-1]:
        with suppress(*_DAMAGE):
            yield from _rows_of(json.loads(line))


def _rows_of(entry: dict[str, Any]) -> list[Row]:
    cells = [*entry.get("settled_rows", []), *([entry["row"]] if "row" in entry else [])]
    return list(map(row_from_cells, cells))


def _settled(journal: Journal, state: Activity, attempt: Attempt | None) -> list[Row]:
    """The rows in doubt that were mistakes: their question ends, and no mend has changed it."""
    asking = journal.state.asking
    if not asking or not (state.is_over or (attempt and attempt.is_right)):
        return []
    return [row for question, row in journal.in_doubt if asks_the_same(question, asking.question)]


def _after(
    journal: Journal, entry: dict[str, Any], state: Activity, attempt: Attempt | None
) -> Journal:
    before, rows = journal.state, _rows_of(entry)
    turn_goes_on = isinstance(state, QuizGame) and bool(state.game.rolls)
    in_doubt = [one for one in journal.in_doubt if turn_goes_on and one[1] not in rows]
    if attempt and "row_in_doubt" in entry:
        in_doubt.append((attempt.question, row_from_cells(entry["row_in_doubt"])))
    return replace(
        journal,
        state=state,
        time=datetime.fromisoformat(entry["time"]),
        moves=journal.moves + 1,
        rows=(*journal.rows, *rows),
        in_doubt=tuple(in_doubt),
        last_answer=LastAnswer(attempt, before.answerer, before.active) if attempt else None,
    )
