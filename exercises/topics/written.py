"""The written methods beyond addition, with numbers of each level's size and the hard cases."""

from collections.abc import Callable
from functools import partial

from exercises.messages import say
from exercises.questions.calculations import Calculation, Operation, divide, multiply, subtract
from exercises.questions.column_steps import multiplyings, sharings, takings
from exercises.questions.levels import CE1, CE2, CM, Level, Switch
from exercises.questions.skills import LARGEST_FACT, WRITTEN
from exercises.randomness import Stream
from exercises.topics.topic import Nature, Topic

# How many digits the first number has. A length that is listed twice comes twice as often.
_SUBTRACTED_FROM = {CE1: (2, 3, 3), CE2: (3, 4, 4), CM: (4, 5, 5)}
# The digits of the number and of its multiplier.
_MULTIPLIED = {CE2: ((3, 1), (2, 2)), CM: ((4, 1), (3, 2), (3, 2))}
_DIVIDED = (2, 3, 3, 3, 4, 4)
SHARE_WITH_A_ZERO = 0.3


def _number(digits: int, stream: Stream) -> int:
    return stream.between(10 ** (digits - 1), 10**digits - 1)


def _first_that(suits: Callable[[int, int], bool], draw: Callable[[], list[int]]) -> list[int]:
    while not suits(*(numbers := draw())):
        pass
    return numbers


def _subtraction(level: Level, stream: Stream) -> Calculation:
    """It always borrows, and from CE2 on sometimes across a zero."""
    digits = stream.choice(_SUBTRACTED_FROM[min(max(level.number, CE1), CM)])
    fewer = max(digits - (stream.between(1, 3) == 1), 2)
    crosses_a_zero = level.number >= CE2 and stream.fraction() < SHARE_WITH_A_ZERO

    def suits(larger: int, smaller: int) -> bool:
        if min(larger - smaller, smaller) <= LARGEST_FACT:
            return False
        lenders = [column.top for column in takings(larger, smaller) if column.owed]
        return bool(lenders) and (0 in lenders) == crosses_a_zero

    return subtract(*_first_that(suits, lambda: [_number(digits, stream), _number(fewer, stream)]))


def _multiplication(level: Level, stream: Stream) -> Calculation:
    """It always carries, and neither number ends in a zero."""
    lengths = stream.choice(_MULTIPLIED[min(max(level.number, CE2), CM)])

    def suits(number: int, multiplier: int) -> bool:
        steps = multiplyings(number, multiplier % 10)
        return bool(number % 10) and any(step.carried for step in steps)

    return multiply(*_first_that(suits, lambda: [_number(one, stream) for one in lengths]))


def _division(level: Level, stream: Stream) -> Calculation:
    """Half leave a remainder. Either a step hands something on, or the quotient has a zero."""
    digits, is_exact = stream.choice(_DIVIDED), stream.between(0, 1) == 1
    has_a_zero = digits > 2 and stream.fraction() < SHARE_WITH_A_ZERO

    def suits(dividend: int, divisor: int) -> bool:
        steps = sharings(dividend, divisor)
        return (
            dividend // divisor > LARGEST_FACT
            and (dividend % divisor == 0) == is_exact
            and any(step.digit == 0 for step in steps) == has_a_zero
            and (has_a_zero or any(step.left for step in steps[:-1]))
        )

    return divide(*_first_that(suits, lambda: [_number(digits, stream), stream.between(2, 9)]))


def _does(operation: Operation, calculation: Calculation) -> bool:
    return calculation.operation is operation


WRITTEN_TOPICS = tuple(
    Topic(
        WRITTEN[operation].value,
        number,
        say(f"practice.{WRITTEN[operation]}"),
        Nature.GAME,
        example,
        draw,
        partial(_does, operation),
        since,
        Switch.WRITTEN_DIVISION if operation is Operation.QUOTIENT else Switch.COLUMNS,
        skills=(WRITTEN[operation],),
        edition=2,
        round_length=round_length,
    )
    for number, operation, example, draw, since, round_length in (
        (40, Operation.DIFFERENCE, "352 − 127", _subtraction, CE1, 6),
        (41, Operation.PRODUCT, "47 × 26", _multiplication, CE2, 4),
        (42, Operation.QUOTIENT, "816 ÷ 4", _division, CM, 4),
    )
)
