"""A fluency check on screen: one try at each calculation, no help, until its time is spent.

Only the time during which a calculation is in view is spent, so a slow tablet costs nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.messages import IllegalMoveError
from exercises.play.moves import GiveUp, Move, Timed
from exercises.play.practice import Round
from exercises.questions.asking import Asking, Attempt, answer
from exercises.questions.calculations import Calculation
from exercises.questions.question import drill_question

# More than a child can answer in time, and what one with no clock is asked.
QUESTIONS_WITH_A_CLOCK = 150
QUESTIONS_WITH_NO_CLOCK = 15


@dataclass(frozen=True)
class TimedRound(Round):
    # None with no clock.
    ms_left: int | None = None


def new_timed_round(calculations: Sequence[Calculation], seconds: int) -> TimedRound:
    first, *rest = map(drill_question, calculations)
    return TimedRound(Asking(first), tuple(rest), ms_left=1000 * seconds or None)


def play(state: TimedRound, move: Move) -> tuple[TimedRound, Attempt | None]:
    if state.asking is None or state.given_up:
        raise IllegalMoveError("error.game_over")
    if isinstance(move, GiveUp):
        return replace(state, given_up=True), None
    if not isinstance(move, Timed):
        raise IllegalMoveError("error.not_now")
    ms_left = None if state.ms_left is None else state.ms_left - move.ms
    if ms_left is not None and ms_left <= 0:
        return replace(state, asking=None, ms_left=0), None
    attempt = None if move.typed is None else answer(state.asking, move.typed)[1]
    after = replace(
        state,
        asking=Asking(state.waiting[0]) if state.waiting else None,
        waiting=state.waiting[1:],
        done=(*state.done, bool(attempt and attempt.is_right)),
        ms_left=ms_left,
    )
    return after, attempt
