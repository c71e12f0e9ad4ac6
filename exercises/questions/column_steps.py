"""The steps of a written subtraction, multiplication and division. Place 0 is the units."""

from dataclasses import dataclass


def digit_at(number: int, place: int) -> int:
    return int(number // 10**place % 10)


@dataclass(frozen=True)
class Taking:
    """One column of a subtraction. Both methods borrow in the same columns."""

    top: int
    bottom: int
    # 1 if the column to the right borrowed: it comes off the top, or is added to the bottom.
    owed: int

    @property
    def borrows(self) -> bool:
        return self.top < self.bottom + self.owed

    @property
    def digit(self) -> int:
        return (self.top - self.bottom - self.owed) % 10

    def as_worked(self, ten_to_both: bool) -> tuple[int, int]:
        """The two numbers that the child subtracts, once the borrows are written."""
        top = self.top + 10 * self.borrows
        return (top, self.bottom + self.owed) if ten_to_both else (top - self.owed, self.bottom)


def takings(larger: int, smaller: int) -> list[Taking]:
    """The columns of a subtraction, units first."""
    found: list[Taking] = []
    for place in range(len(str(larger))):
        owed = int(found[-1].borrows) if found else 0
        found.append(Taking(digit_at(larger, place), digit_at(smaller, place), owed))
    return found


@dataclass(frozen=True)
class Multiplying:
    """One column of a number times a digit."""

    top: int
    times: int
    carried: int

    @property
    def total(self) -> int:
        return self.top * self.times + self.carried


def multiplyings(number: int, times: int) -> list[Multiplying]:
    """The columns of a number times a digit, units first. The last total is written whole."""
    found: list[Multiplying] = []
    for place in range(len(str(number))):
        carried = found[-1].total // 10 if found else 0
        found.append(Multiplying(digit_at(number, place), times, carried))
    return found


def written_factors(terms: tuple[int, ...]) -> tuple[int, int]:
    """The number and its multiplier, which is never the longer of the two."""
    first, last = terms
    return (last, first) if len(str(last)) > len(str(first)) else (first, last)


def multiplier_parts(multiplier: int, highest_first: bool = False) -> list[int]:
    """26 → 6, 20: what each partial product multiplies by. A zero gives no row."""
    parts = [digit_at(multiplier, place) * 10**place for place in range(len(str(multiplier)))]
    return sorted(filter(None, parts), reverse=highest_first)


@dataclass(frozen=True)
class Sharing:
    """One step of a division, which gives the quotient's digit at `place`."""

    place: int
    # What was left, with the next digit brought down.
    shared: int
    divisor: int

    @property
    def digit(self) -> int:
        return self.shared // self.divisor

    @property
    def taken(self) -> int:
        return self.digit * self.divisor

    @property
    def left(self) -> int:
        return self.shared % self.divisor


def sharings(dividend: int, divisor: int) -> list[Sharing]:
    """The steps of a division, one for each digit of the quotient, the highest first."""
    highest = len(str(dividend // divisor)) - 1
    found = [Sharing(highest, dividend // 10**highest, divisor)]
    for place in reversed(range(highest)):
        found.append(Sharing(place, found[-1].left * 10 + digit_at(dividend, place), divisor))
    return found
