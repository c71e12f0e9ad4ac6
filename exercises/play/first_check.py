"""The first check as a round, whose next block follows from the stars so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.play import practice
from exercises.play.moves import Move
from exercises.questions.asking import Asking, Attempt
from exercises.questions.calculations import Calculation
from exercises.questions.levels import Switch, Switches
from exercises.questions.question import Kind, Question
from exercises.topics.wording import topic_question
from exercises.tutor.first_check import BLOCK, BLOCKS_AT_A_STEP, MOST_QUESTIONS, next_block


@dataclass(frozen=True)
class FirstCheck(practice.Round):
    plan: tuple[Question, ...] = ()
    start: int = 0

    @property
    def length(self) -> int:
        return MOST_QUESTIONS if self.asking else len(self.done)


def new_check(plan: Sequence[Calculation], switches: Switches, start: int) -> FirstCheck:
    in_the_head = switches - {Switch.COLUMNS}
    questions = (replace(topic_question(one, in_the_head), kind=Kind.FIRST_CHECK) for one in plan)
    return _with_next_block(FirstCheck(None, (), plan=tuple(questions), start=start))


def play(state: FirstCheck, move: Move) -> tuple[FirstCheck, Attempt | None]:
    """As in practice, but a missed question does not come back."""
    after, attempt = practice.play(replace(state, repeats=practice.MOST_REPEATS), move)
    state = replace(state, **vars(after))
    return state if state.asking else _with_next_block(state), attempt


def _with_next_block(state: FirstCheck) -> FirstCheck:
    places = next_block(state.start, state.done, len(state.plan) // (BLOCK * BLOCKS_AT_A_STEP))
    if places is None:
        return state
    first, *rest = (state.plan[place] for place in places)
    return replace(state, asking=Asking(first), waiting=tuple(rest))
