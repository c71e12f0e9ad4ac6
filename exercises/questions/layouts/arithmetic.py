"""What a child works out at each step of a written method. Additions are in `calculations`."""

from dataclasses import dataclass


def digits_of(number: int) -> list[int]:
    """Units first."""
    return [int(digit) for digit in reversed(str(number))]


@dataclass(frozen=True)
class Taking:
    """One column of a subtraction. Both methods borrow in the same columns."""

    top: int
    bottom: int
    # 1 if the column on the right needed a ten.
    owed: int

    @property
    def borrows(self) -> bool:
        return self.top - self.owed < self.bottom

    @property
    def digit(self) -> int:
        return (self.top - self.owed - self.bottom) % 10

    def worked(self, ten_to_both: bool) -> tuple[int, int]:
        """The two numbers that the child subtracts in this column."""
        top = self.top + 10 * self.borrows
        return (top, self.bottom + self.owed) if ten_to_both else (top - self.owed, self.bottom)


def subtraction_columns(larger: int, smaller: int) -> list[Taking]:
    """Units first."""
    found: list[Taking] = []
    for place, top in enumerate(digits_of(larger)):
        found.append(Taking(top, smaller // 10**place % 10, int(found[-1].borrows) if found else 0))
    return found


@dataclass(frozen=True)
class Times:
    """One digit of a number, multiplied by one digit of the multiplier."""

    digit: int
    by: int
    carried: int

    @property
    def total(self) -> int:
        return self.digit * self.by + self.carried


def product_columns(number: int, by: int) -> list[Times]:
    """Units first, for a multiplier of one digit."""
    found: list[Times] = []
    for digit in digits_of(number):
        found.append(Times(digit, by, found[-1].total // 10 if found else 0))
    return found


def written_factors(terms: tuple[int, ...]) -> tuple[int, int]:
    """The number and its multiplier, which is never the longer of the two."""
    first, last = terms
    return (last, first) if len(str(last)) > len(str(first)) else (first, last)


def partial_products(number: int, multiplier: int) -> list[int]:
    """Units first, each with its zeros: 347 × 26 gives 2082 and 6940."""
    return [number * by * 10**place for place, by in enumerate(digits_of(multiplier))]


@dataclass(frozen=True)
class Sharing:
    """One step of a division: `part` is shared, which gives the quotient's digit at `place`."""

    place: int
    part: int
    digit: int
    taken: int

    @property
    def left(self) -> int:
        return self.part - self.taken


def division_steps(dividend: int, divisor: int) -> list[Sharing]:
    """From the left, one step for each digit of the quotient."""
    steps: list[Sharing] = []
    for place in reversed(range(len(str(dividend // divisor)))):
        head = dividend // 10**place
        part = steps[-1].left * 10 + head % 10 if steps else head
        steps.append(Sharing(place, part, part // divisor, part - part % divisor))
    return steps
