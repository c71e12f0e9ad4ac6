"""A round of practice: chosen calculations, asked as in a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.messages import IllegalMoveError
from exercises.play.moves import Answer, GiveUp, Help, Move
from exercises.questions.asking import Asking, Attempt, answer, more_help
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.levels import EDITION, Switches
from exercises.questions.question import Form, Kind, Question, asked_again, is_repeat
from exercises.questions.skills import LARGEST_FACT, skill_of
from exercises.topics.catalogue import MIXED, needs_paper
from exercises.topics.wording import topic_question, topic_questions

QUESTIONS_BEFORE_A_REPEAT = 3
MOST_REPEATS = 3


@dataclass(frozen=True)
class Round:
    asking: Asking | None
    waiting: tuple[Question, ...]
    # For each question done, whether it earned a star.
    done: tuple[bool, ...] = ()
    repeats: int = 0
    given_up: bool = False
    active = answerer = 0

    @property
    def is_over(self) -> bool:
        return self.given_up or self.asking is None

    @property
    def stars(self) -> int:
        return sum(self.done)

    @property
    def length(self) -> int:
        return len(self.done) + len(self.waiting) + bool(self.asking)


def new_round(
    calculations: Sequence[Calculation],
    switches: Switches,
    topic: str = MIXED,
    edition: int = EDITION,
) -> Round:
    first, *rest = topic_questions(calculations, switches, topic, edition)
    return Round(Asking(first), tuple(rest))


def practice_question(calculation: Calculation, switches: Switches) -> Question:
    """As the topic of its skill asks it: a sum too large for dice goes in columns."""
    is_sum = calculation.operation is Operation.SUM
    in_columns = max(calculation.terms) > LARGEST_FACT if is_sum else needs_paper(calculation)
    skill = skill_of(calculation, in_columns)
    return topic_question(calculation, switches, skill)


def play(state: Round, move: Move) -> tuple[Round, Attempt | None]:
    if state.asking is None or state.given_up:
        raise IllegalMoveError("error.game_over")
    match move:
        case Answer(typed):
            asking, attempt = answer(state.asking, typed)
            return replace(state, asking=asking) if asking else _go_on(state, attempt), attempt
        case Help():
            return replace(state, asking=more_help(state.asking)), None
        case GiveUp():
            return replace(state, given_up=True), None
    raise IllegalMoveError("error.not_now")


def _go_on(state: Round, attempt: Attempt) -> Round:
    waiting, question = list(state.waiting), attempt.question
    # A missed question comes back, but never next to itself. The next round then brings it.
    neighbours = waiting[: QUESTIONS_BEFORE_A_REPEAT + 1][-2:]
    repeats = bool(
        not attempt.has_star
        and waiting
        and not any(is_repeat(question, one) for one in neighbours)
        and question.kind not in (Kind.AGAIN, Kind.PROBLEM)
        and state.repeats < MOST_REPEATS
    )
    if repeats:
        # With no equation and no dice, the prompt is the whole question.
        is_in_words = question.form is Form.HIDDEN and not question.dice
        prompt = question.prompt if is_in_words else asked_again(question).prompt
        again = replace(question, kind=Kind.AGAIN, prompt=prompt)
        waiting.insert(QUESTIONS_BEFORE_A_REPEAT, again)
    return Round(
        asking=Asking(waiting[0]) if waiting else None,
        waiting=tuple(waiting[1:]),
        done=(*state.done, attempt.has_star),
        repeats=state.repeats + repeats,
    )
