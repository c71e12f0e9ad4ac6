"""An open game's journal: its set-up on the first line, then one line for each move."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from exercises.play import activities
from exercises.play.activities import Activity, Setup, setup_from_table, setup_to_table
from exercises.play.moves import Move, move_from_table, move_to_table
from exercises.play.quiz_game import QuizGame, asks_the_same
from exercises.play.replaying import replay_move
from exercises.questions.asking import Attempt
from trainer_app.records.games.finished_games import DAMAGE, json_text

# For each pupil who goes, the pupil who takes their place, or None.
Successors = Mapping[str, str | None]


class Answered(NamedTuple):
    attempt: Attempt
    answerer: int
    # The seat whose sheet it was about.
    sheet: int
    time: datetime
    ms: int


@dataclass(frozen=True)
class Journal:
    """A journal's text, and the game that its moves give."""

    id: str
    setup: Setup
    state: Activity
    time: datetime
    text: str
    moves: int = 0
    # This turn's wrong answers about real dice. A mistyped die may yet explain them.
    in_doubt: tuple[Answered, ...] = ()
    # The last move, if it was an answer.
    last_answer: Answered | None = None
    # The answers that the last move has made final.
    to_log: tuple[Answered, ...] = ()
    answered_at: tuple[datetime, ...] = ()

    @property
    def pupils(self) -> list[str]:
        return [player.pupil for player in self.setup.players if player.pupil]


def first_line(game_id: str, setup: Setup, time: datetime) -> str:
    return json_text({"id": game_id, "time": time.isoformat(), **setup_to_table(setup)})


def with_move(journal: Journal, move: Move, time: datetime, ms: int) -> Journal:
    """The journal after the move, or raise why it is not allowed."""
    state, attempt = activities.play(journal.state, move)
    entry = {"time": time.isoformat(), **move_to_table(move)}
    if attempt:
        entry["expected"] = attempt.question.answer
        if not attempt.is_right and isinstance(state, QuizGame) and state.may_correct:
            entry["in_doubt"] = ms
    after = _after(journal, entry, state, attempt, ms)
    return replace(after, text=f"{journal.text}\n{json_text(entry)}")


def replay(text: str) -> Journal | None:
    """None if the journal is damaged."""
    try:
        first, *entries = map(json.loads, text.split("\n"))
        setup, time = setup_from_table(first), datetime.fromisoformat(first["time"])
        journal = Journal(str(first["id"]), setup, activities.begin(setup), time, text)
        for entry in entries:
            played = replay_move(journal.state, move_from_table(entry), entry.get("expected"))
            journal = _after(journal, entry, *played, int(entry.get("in_doubt", 0)))
    except DAMAGE:
        return None
    return journal


def reseated(journal: Journal, successors: Successors) -> Journal | None:
    """A seat with no successor becomes a guest's. None if the game would then play otherwise."""
    line, newline, moves = journal.text.partition("\n")
    first, seated = json.loads(line), set[str]()
    for player in first["players"]:
        heir = successors.get(player["pupil"], player["pupil"]) or ""
        # A child who sat twice at one table keeps their first seat.
        player["pupil"] = "" if heir in seated else heir
        seated.add(heir)
    after = replay(json_text(first) + newline + moves)
    return after if after and _position(after.state) == _position(journal.state) else None


def _position(state: Activity) -> object:
    """Pupils take turns to check a robot, so with one fewer the stars may fall to another."""
    if not isinstance(state, QuizGame):
        return state
    return state.game, state.asking, [seat.stars for seat in state.seats]


def _after(
    journal: Journal, entry: dict[str, Any], state: Activity, attempt: Attempt | None, ms: int
) -> Journal:
    before, time = journal.state, datetime.fromisoformat(entry["time"])
    answer = Answered(attempt, before.answerer, before.active, time, ms) if attempt else None
    # Answers in doubt were mistakes if their question ends, and no mend has changed it.
    to_log = []
    if before.asking and (state.is_over or (attempt and attempt.is_right)):
        asked = before.asking.question
        to_log = [one for one in journal.in_doubt if asks_the_same(one.attempt.question, asked)]
    turn_goes_on = isinstance(state, QuizGame) and bool(state.game.rolls)
    in_doubt = [one for one in journal.in_doubt if turn_goes_on and one not in to_log]
    if answer:
        (in_doubt if "in_doubt" in entry else to_log).append(answer)
    return replace(
        journal,
        state=state,
        time=time,
        moves=journal.moves + 1,
        in_doubt=tuple(in_doubt),
        last_answer=answer,
        to_log=tuple(to_log),
        answered_at=(*journal.answered_at, time) if answer else journal.answered_at,
    )
