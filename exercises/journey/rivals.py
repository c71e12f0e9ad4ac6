"""A rival is a robot with its own way of playing, and its own way of miscounting."""

from dataclasses import dataclass

from exercises.play.robot import Habit, any_slip
from exercises.questions.question import Question
from exercises.tutor.diagnosis import digits_swapped
from exercises.yams.scoring import counted_places
from exercises.yams.strategy import Strategy

RIVALS_SEAT = 1


@dataclass(frozen=True)
class Rival:
    id: str
    strategy: Strategy
    habit: Habit


def one_short(question: Question) -> list[int]:
    return [question.answer - 1] if question.answer else []


def one_off(question: Question) -> list[int]:
    return [question.answer - 1, question.answer + 1] if question.answer else []


def ten_off(question: Question) -> list[int]:
    return [wrong for wrong in (question.answer - 10, question.answer + 10) if wrong > 0]


def says_double(question: Question) -> list[int]:
    return [2 * question.answer] if question.answer else []


def forgets_a_die(question: Question) -> list[int]:
    return [question.answer - die for die in _counted_dice(question)]


def counts_a_die_twice(question: Question) -> list[int]:
    return [question.answer + die for die in _counted_dice(question)]


def counts_every_die(question: Question) -> list[int]:
    return sorted({sum(question.dice)} - {question.answer})


def swaps_digits(question: Question) -> list[int]:
    return sorted(digits_swapped(question) - {question.answer})


SLIPS = {
    slip.__name__: slip
    for slip in (
        one_short,
        one_off,
        ten_off,
        says_double,
        forgets_a_die,
        counts_a_die_twice,
        counts_every_die,
        swaps_digits,
        any_slip,
    )
}


def _counted_dice(question: Question) -> list[int]:
    if not question.box or not question.answer:
        return []
    return [question.dice[place] for place in counted_places(question.box, question.dice)]
