"""The usual mistakes of written subtraction, multiplication and division.

Each rule takes the two numbers. Its name goes into answers files, so it never changes.
"""

from collections.abc import Callable, Iterable

from exercises.questions.calculations import Operation
from exercises.questions.column_steps import (
    Multiplying,
    multiplier_parts,
    multiplyings,
    sharings,
    takings,
)


def borrow_across_zero(larger: int, smaller: int) -> set[int]:
    """503 − 128 → 385, or 475: the borrow is lost at the zero, or just after it."""
    found = enumerate(takings(larger, smaller))
    zeros = [place for place, column in found if column.owed and not column.top]
    lost = [*([place] for place in zeros), *([place + 1] for place in zeros), zeros]
    wrong = {larger - smaller + sum(10**place for place in places) for places in lost}
    return wrong - {_each_gap(larger, smaller)}


def forgot_borrow(larger: int, smaller: int) -> set[int]:
    """354 − 128 → 236: a column takes ten, and the next one does not pay for it."""
    found = takings(larger, smaller)
    one_lost = {larger - smaller + column.owed * 10**place for place, column in enumerate(found)}
    all_lost = _from_units((column.top - column.bottom) % 10 for column in found)
    return {*one_lost, all_lost} - {_each_gap(larger, smaller)}


def needless_borrow(larger: int, smaller: int) -> set[int]:
    """354 − 128 → 126: a column pays for a ten that nobody took."""
    found = enumerate(takings(larger, smaller))
    return {larger - smaller - 10**place for place, column in found if place and not column.owed}


def zero_for_too_small(larger: int, smaller: int) -> set[int]:
    """354 − 128 → 230: "4 − 8 cannot be done", so 0 is written."""
    return {_from_units(max(one.top - one.bottom, 0) for one in takings(larger, smaller))}


def row_not_shifted(number: int, multiplier: int) -> set[int]:
    """47 × 26 → 376: the second row is 47 × 2."""
    return {number * sum(map(int, str(multiplier)))}


def row_left_out(number: int, multiplier: int) -> set[int]:
    """47 × 26 → 282, or 940."""
    return {number * part for part in multiplier_parts(multiplier)}


def forgot_product_carry(number: int, multiplier: int) -> set[int]:
    """47 × 6 → 242: one carry is dropped, or all of them."""
    one_dropped = {
        number * multiplier - step.carried * 10**place * unit
        for unit, steps in _rows(number, multiplier)
        for place, step in enumerate(steps)
    }
    all_dropped = sum(
        unit * _from_units([*(_bare(step) % 10 for step in steps[:-1]), _bare(steps[-1])])
        for unit, steps in _rows(number, multiplier)
    )
    return {*one_dropped, all_dropped}


def product_carry_written(number: int, multiplier: int) -> set[int]:
    """47 × 6 → 2442: each column's whole product is written down."""
    if multiplier > 9:
        return set()
    return {_side_by_side(map(_bare, reversed(multiplyings(number, multiplier))))}


def carry_added_first(number: int, multiplier: int) -> set[int]:
    """47 × 6 → 482: the carry is added to the digit, and multiplied with it."""
    if multiplier > 9:
        return set()
    carried, digits = 0, []
    for step in multiplyings(number, multiplier):
        carried, digit = divmod((step.top + carried) * multiplier, 10)
        digits.append(digit)
    return {_from_units([*digits, carried])}


def quotient_zero_missing(dividend: int, divisor: int) -> set[int]:
    """816 ÷ 4 → 24."""
    right = str(dividend // divisor)
    shorter = {right[:at] + right[at + 1 :] for at, digit in enumerate(right) if digit == "0"}
    return {int(digits) for digits in (*shorter, right.replace("0", "")) if digits}


def remainder_over_divisor(dividend: int, divisor: int) -> set[int]:
    """75 ÷ 3 → 24, or 115: a digit is one too small, so the divisor still fits in what is left."""
    steps = sharings(dividend, divisor)
    digits = [step.digit for step in steps]
    found = {dividend // divisor - 1} if digits[-1] else set()
    for at, digit in enumerate(digits[:-1]):
        if digit:
            wrong = [*digits[:at], digit - 1, digits[at + 1] + 10, *digits[at + 2 :]]
            found.add(_side_by_side(wrong))
    return found


def remainder_not_passed_on(dividend: int, divisor: int) -> set[int]:
    """75 ÷ 3 → 21: each digit is divided alone."""
    first, *others = sharings(dividend, divisor)
    return {_side_by_side([first.digit, *(step.shared % 10 // divisor for step in others)])}


def division_unfinished(dividend: int, divisor: int) -> set[int]:
    """756 ÷ 3 → 25: the last digit is not brought down."""
    return {dividend // divisor // 10} - {0}


# The most specific first.
WRITTEN_SLIPS: dict[Operation, tuple[Callable[[int, int], set[int]], ...]] = {
    Operation.DIFFERENCE: (borrow_across_zero, forgot_borrow, zero_for_too_small, needless_borrow),
    Operation.PRODUCT: (
        row_not_shifted,
        row_left_out,
        forgot_product_carry,
        product_carry_written,
        carry_added_first,
    ),
    Operation.QUOTIENT: (
        quotient_zero_missing,
        remainder_not_passed_on,
        remainder_over_divisor,
        division_unfinished,
    ),
}


def _each_gap(larger: int, smaller: int) -> int:
    """The answer that `smaller_from_larger` explains better than a lost borrow does."""
    return _from_units(abs(column.top - column.bottom) for column in takings(larger, smaller))


def _rows(number: int, multiplier: int) -> list[tuple[int, list[Multiplying]]]:
    """For each digit of the multiplier, what its row counts in, and the row's steps."""
    digits = enumerate(map(int, reversed(str(multiplier))))
    return [(10**place, multiplyings(number, digit)) for place, digit in digits]


def _bare(step: Multiplying) -> int:
    return step.top * step.times


def _from_units(digits: Iterable[int]) -> int:
    return sum(digit * 10**place for place, digit in enumerate(digits))


def _side_by_side(numbers: Iterable[int]) -> int:
    return int("".join(map(str, numbers)))
