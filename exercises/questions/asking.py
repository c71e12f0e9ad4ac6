"""Asking one question: its tries, its help, and what goes into the log."""

from dataclasses import dataclass, replace
from enum import IntEnum

from exercises.messages import IllegalMoveError
from exercises.questions.question import Question

LARGEST_ANSWER = 999_999


class HelpStep(IntEnum):
    NONE = 0
    NUDGE = 1
    PICTURE = 2
    SOLUTION = 3


@dataclass(frozen=True)
class Attempt:
    """One typed answer. `help` is what had been seen before it."""

    question: Question
    typed: int
    number: int
    help: HelpStep

    @property
    def is_right(self) -> bool:
        return self.typed == self.question.answer

    @property
    def has_star(self) -> bool:
        return earns_star(self.is_right, self.number, self.help)

    @property
    def catches_a_slip(self) -> bool:
        """Whether the child's first answer, not copied from the solution, corrects a robot."""
        is_own = self.number == 1 and self.help is not HelpStep.SOLUTION
        return self.is_right and is_own and self.question.has_a_slip


@dataclass(frozen=True)
class Asking:
    question: Question
    tries: int = 0
    help: HelpStep = HelpStep.NONE
    last_typed: int | None = None


def earns_star(is_right: bool, attempt: int, help_seen: int) -> bool:
    return is_right and attempt == 1 and not help_seen


def answer(asking: Asking, typed: int) -> tuple[Asking | None, Attempt]:
    """The question as it now stands, or None once it is answered rightly, and the attempt."""
    if not 0 <= typed <= LARGEST_ANSWER:
        raise IllegalMoveError("error.answer_range", limit=LARGEST_ANSWER)
    attempt = Attempt(asking.question, typed, asking.tries + 1, asking.help)
    if attempt.is_right:
        return None, attempt
    step = HelpStep(min(asking.help + 1, HelpStep.SOLUTION))
    return Asking(asking.question, attempt.number, step, typed), attempt


def more_help(asking: Asking) -> Asking:
    if asking.help is HelpStep.SOLUTION:
        raise IllegalMoveError("error.not_now")
    return replace(asking, help=HelpStep(asking.help + 1))
