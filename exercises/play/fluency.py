"""The syllabus's timed checks: their calculations, their time and the end-of-year rates.

A check climbs the same ladder again and again, and a seed only picks within each rung. So the
n-th calculation is of the same kind in every check. Worksheet codes depend on the ladders.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle, islice, product

from exercises.messages import Message, say
from exercises.questions.calculations import (
    Calculation,
    add,
    complete,
    find_factor,
    multiply,
    subtract,
)
from exercises.questions.levels import Switch, Switches
from exercises.randomness import Stream

Rung = list[Calculation]
RATES_LANGUAGE = "fr"


class CheckTime(StrEnum):
    """The time that a child is given."""

    USUAL = "usual"
    THIRD_MORE = "third_more"
    DOUBLE = "double"
    NO_CLOCK = "no_clock"


_THIRDS = {CheckTime.USUAL: 3, CheckTime.THIRD_MORE: 4, CheckTime.DOUBLE: 6, CheckTime.NO_CLOCK: 0}


@dataclass(frozen=True, eq=False)
class Check:
    id: str
    name: Message
    seconds: int
    # Right answers expected at the end of each level's year.
    rates: Mapping[str, int]
    on_paper: int
    ladder: Callable[[str], list[Rung]]

    def calculations(self, level_id: str, stream: Stream, count: int) -> list[Calculation]:
        """A rung gives all its calculations before it gives one again."""
        rungs = [cycle(stream.shuffled(rung)) for rung in self.ladder(level_id)]
        return [next(rung) for rung in islice(cycle(rungs), count)]

    def seconds_with(self, time: CheckTime) -> int:
        """0 stands for no clock."""
        return self.seconds * _THIRDS[time] // 3

    def rate(self, level_id: str, language: str) -> int | None:
        """The rates are those of the French syllabus, which has none for CM."""
        return self.rates.get(level_id) if language == RATES_LANGUAGE else None


def _rung(
    make: Callable[[int, int], Calculation],
    firsts: Iterable[int],
    seconds: Iterable[int],
    fits: Callable[[int, int], bool] = lambda _first, _second: True,
) -> Rung:
    return [make(*pair) for pair in product(firsts, seconds) if fits(*pair)]


def _gap_in_sum(first: int, second: int) -> Calculation:
    return complete(first, first + second)


def _gap_in_product(first: int, second: int) -> Calculation:
    return find_factor(first, first * second)


def _carries(first: int, second: int) -> bool:
    return first % 10 + second % 10 > 10


def _borrows(first: int, second: int) -> bool:
    return first % 10 < second % 10


def _additions(level_id: str) -> list[Rung]:
    digits = range(2, 10)
    doubled = range(2, 11) if level_id == "cp" else range(6, 16)
    return [
        _rung(add, digits, digits, lambda a, b: a != b and a + b < 10),
        [add(number, number) for number in doubled],
        _rung(complete, range(1, 10), [10]),
        _rung(add, digits, digits, lambda a, b: a != b and 10 < a + b < 14),
        _rung(_gap_in_sum, digits, digits, lambda a, b: a + b < 10),
        _rung(add, digits, digits, lambda a, b: a != b and a + b >= 14),
        _rung(_gap_in_sum, digits, digits, _carries),
    ]


def _multiplications(_level_id: str) -> list[Rung]:
    """All the tables are in the syllabus from CE1 on: only the rate differs."""
    low, high = (3, 4), range(6, 10)
    return [
        _rung(multiply, [2], range(3, 10)),
        _rung(multiply, [5], range(3, 10)),
        _rung(multiply, low, (2, *low, 10)),
        _rung(_gap_in_product, (2, 5), range(3, 10)),
        _rung(multiply, low, high),
        _rung(multiply, high, high),
        _rung(_gap_in_product, low, high),
    ]


def _procedures(level_id: str) -> list[Rung]:
    numbers = [number for number in range(22, 59) if 1 < number % 10 < 9]
    hundreds = [100 * hundred + number for hundred in range(1, 5) for number in numbers]
    tens, digits = range(20, 50, 10), range(3, 8)
    if level_id == "cp":
        return [
            _rung(add, numbers, tens),
            [complete(number, number + -number % 10) for number in numbers],
            _rung(add, numbers, [9]),
            _rung(subtract, numbers, [10]),
            _rung(add, numbers, digits, _carries),
            _rung(subtract, range(30, 100, 10), digits),
            _rung(add, numbers, range(21, 37), lambda a, b: b % 10 > 0 and a % 10 + b % 10 < 10),
        ]
    if level_id == "ce1":
        return [
            _rung(add, hundreds, tens),
            _rung(add, numbers, [9]),
            _rung(multiply, numbers, [10]),
            _rung(subtract, numbers, [9]),
            _rung(add, numbers, (19, 29)),
            _rung(subtract, numbers, digits, _borrows),
            _rung(_gap_in_product, [2], (16, 17, 18, 19, 26, 27, 28, 29)),
            _rung(multiply, range(12, 17), range(3, 6)),
        ]
    return [
        _rung(multiply, numbers, (10, 100)),
        _rung(add, hundreds, (8, 9, 18, 19)),
        _rung(multiply, digits, range(30, 70, 10)),
        _rung(subtract, hundreds, (9, 19)),
        _rung(multiply, (13, 14, 16, 17, 18, 19), [4]),
        _rung(add, hundreds, (28, 29, 38, 39)),
        _rung(subtract, hundreds, (29, 39)),
        _rung(multiply, range(12, 17), [8]),
        _rung(multiply, range(22, 29), (3, 5)),
    ]


CHECKS = {
    check.id: check
    for check in (
        Check(
            "fluency_addition",
            say("fluency.addition"),
            60,
            {"cp": 8, "ce1": 12, "ce2": 15},
            30,
            _additions,
        ),
        Check(
            "fluency_multiplication",
            say("fluency.multiplication"),
            60,
            {"ce1": 8, "ce2": 12},
            30,
            _multiplications,
        ),
        Check(
            "fluency_procedures",
            say("fluency.procedures"),
            180,
            {"cp": 9, "ce1": 12, "ce2": 15},
            24,
            _procedures,
        ),
    )
}


def can_be_set(topic: str, switches: Switches) -> bool:
    """A timed check of the tables is not for a child who has not met the × sign."""
    return topic != "fluency_multiplication" or Switch.TIMES_SIGN in switches


def checks_for(switches: Switches) -> list[Check]:
    return [check for check in CHECKS.values() if can_be_set(check.id, switches)]
