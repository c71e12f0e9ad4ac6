"""A question's working: an operation and its numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from exercises.messages import Maths


class Operation(StrEnum):
    SUM = "sum"
    PRODUCT = "product"  # (face, count)
    DIFFERENCE = "difference"  # (larger, smaller), and more to take away in a two-step problem
    COMPLEMENT = "complement"  # (part, whole)
    FACTOR = "factor"  # (face, product)
    QUOTIENT = "quotient"  # (dividend, divisor), which may leave a remainder
    REMAINDER = "remainder"  # (dividend, divisor)
    RULE = "rule"  # (points,), read from a rule and not computed


class Calculation(NamedTuple):
    operation: Operation
    terms: tuple[int, ...]

    @property
    def answer(self) -> int:
        first, last = self.terms[0], self.terms[-1]
        match self.operation:
            case Operation.SUM | Operation.RULE:
                return sum(self.terms)
            case Operation.PRODUCT:
                return first * last
            case Operation.DIFFERENCE:
                return first - sum(self.terms[1:])
            case Operation.COMPLEMENT:
                return last - first
            case Operation.FACTOR:
                return last // first
            case Operation.QUOTIENT:
                return first // last
            case Operation.REMAINDER:
                return first % last

    def equation(self, unknown: str = "?") -> Maths:
        """In the log's notation: `4 × 3 = ?`, `48 + ? = 63`, `27 = 6 × 4 + ?`."""
        return Maths(self._equation(unknown))

    def _equation(self, unknown: str) -> str:
        first, last = self.terms[0], self.terms[-1]
        match self.operation:
            case Operation.SUM:
                return f"{' + '.join(map(str, self.terms))} = {unknown}"
            case Operation.PRODUCT:
                return f"{first} × {last} = {unknown}"
            case Operation.DIFFERENCE:
                return f"{' − '.join(map(str, self.terms))} = {unknown}"
            case Operation.COMPLEMENT:
                return f"{first} + {unknown} = {last}"
            case Operation.FACTOR:
                return f"{first} × {unknown} = {last}"
            case Operation.QUOTIENT if first % last:
                return f"{first} = {last} × {unknown} + {first % last}"
            case Operation.QUOTIENT:
                return f"{first} ÷ {last} = {unknown}"
            case Operation.REMAINDER:
                return f"{first} = {last} × {first // last} + {unknown}"
            case Operation.RULE:
                return unknown

    @property
    def solved(self) -> Maths:
        return self.equation(str(self.answer))

    @property
    def left_side(self) -> Maths:
        """`4 × 3`, for a calculation whose answer stands alone on the right."""
        return Maths(self.equation().partition(" =")[0])

    @property
    def expression(self) -> str:
        """As a program reads it: `63-48`. Its value is the answer."""
        first, last = self.terms[0], self.terms[-1]
        if self.operation is Operation.REMAINDER:
            return f"{first}-{last * (first // last)}"
        if self.operation is Operation.QUOTIENT:
            return f"{first - first % last}/{last}"
        sign, step = {
            Operation.PRODUCT: ("*", 1),
            Operation.DIFFERENCE: ("-", 1),
            Operation.COMPLEMENT: ("-", -1),
            Operation.FACTOR: ("/", -1),
        }.get(self.operation, ("+", 1))
        return sign.join(map(str, self.terms[::step]))

    @property
    def as_list(self) -> list[str | int]:
        """As a journal stores it."""
        return [self.operation, *self.terms]


def calculation_from_list(stored: Sequence[Any]) -> Calculation:
    return Calculation(Operation(stored[0]), tuple(stored[1:]))


def is_same(one: Calculation, other: Calculation) -> bool:
    """4 × 3 and 3 × 4 are, and so are 63 − 48 and 48 + ? = 63."""
    return one.answer == other.answer and sorted(one.terms) == sorted(other.terms)


def add(*terms: int) -> Calculation:
    return Calculation(Operation.SUM, terms)


def multiply(face: int, count: int) -> Calculation:
    return Calculation(Operation.PRODUCT, (face, count))


def subtract(larger: int, *taken: int) -> Calculation:
    return Calculation(Operation.DIFFERENCE, (larger, *taken))


def complete(part: int, whole: int) -> Calculation:
    return Calculation(Operation.COMPLEMENT, (part, whole))


def find_factor(face: int, product: int) -> Calculation:
    return Calculation(Operation.FACTOR, (face, product))


def divide(dividend: int, divisor: int) -> Calculation:
    return Calculation(Operation.QUOTIENT, (dividend, divisor))


def remainder_of(dividend: int, divisor: int) -> Calculation:
    return Calculation(Operation.REMAINDER, (dividend, divisor))


def by_rule(points: int) -> Calculation:
    return Calculation(Operation.RULE, (points,))


_SIGNS = str.maketrans("×xX·−–…÷:", "****--?//")
_SHAPES = [
    (re.compile(shape.replace("N", "[0-9]{1,6}")), operation)
    for shape, operation in (
        (r"N(\+N){1,19}(=\??)?", Operation.SUM),
        (r"N\*N(=\??)?", Operation.PRODUCT),
        (r"N(-N|-N-N|-(N)(-\2){2,4})(=\??)?", Operation.DIFFERENCE),
        (r"N\+\?=N", Operation.COMPLEMENT),
        (r"N\*\?=N", Operation.FACTOR),
        (r"N/N(=\??|=\?RN)?|N=N\*\?\+N", Operation.QUOTIENT),
        (r"N/N=NR\?|N=N\*N\+\?", Operation.REMAINDER),
    )
]


@lru_cache(maxsize=16384)
def parse_calculation(text: str) -> Calculation | None:
    """Read an equation back. None unless its answer is a whole number, 0 or more."""
    compact = re.sub(r"(?<![0-9\s])\s+|\s+(?![0-9\s])", "", text.translate(_SIGNS))
    for shape, operation in _SHAPES:
        if shape.fullmatch(compact):
            terms = tuple(map(int, re.findall("[0-9]+", compact)))
            if operation in (Operation.QUOTIENT, Operation.REMAINDER):
                return _division(operation, *terms)
            if operation is Operation.FACTOR and (not terms[0] or terms[1] % terms[0]):
                return None
            calculation = Calculation(operation, terms)
            return calculation if calculation.answer >= 0 else None
    return None


def _division(
    operation: Operation, dividend: int, divisor: int, given: int | None = None
) -> Calculation | None:
    """`given` is the remainder beside an unknown quotient, or the quotient beside a remainder."""
    if not divisor:
        return None
    if given not in (None, divmod(dividend, divisor)[operation is Operation.QUOTIENT]):
        return None
    return Calculation(operation, (dividend, divisor))


@dataclass(frozen=True)
class Column:
    """One column of a written addition."""

    carried: int
    digits: tuple[int, ...]

    @property
    def total(self) -> int:
        return self.carried + sum(self.digits)


def columns(terms: tuple[int, ...]) -> list[Column]:
    """The columns of an addition, units first."""
    found: list[Column] = []
    for place in range(len(str(max(terms)))):
        digits = tuple(term // 10**place % 10 for term in terms if term >= 10**place or not place)
        found.append(Column(found[-1].total // 10 if found else 0, digits))
    return found
