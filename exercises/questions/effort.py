"""How much work a calculation is, whichever of its numbers is asked for."""

from enum import IntEnum

from exercises.questions.calculations import Calculation, Operation


class Effort(IntEnum):
    COUNTING = 0  # 46 + 1, 5 − 3, 6 × 1
    AT_A_GLANCE = 1  # 4 + 5, 12 − 10, 6 × 2
    ONE_STEP = 2  # 8 + 7, 34 + 5, 2 + 40 + 50, 6 × 3
    WORK = 3  # 47 + 6, 63 − 48, 6 × 4


def effort_of(calculation: Calculation) -> Effort:
    *parts, whole = sorted((*calculation.terms, calculation.answer))
    if (
        calculation.operation in (Operation.QUOTIENT, Operation.REMAINDER)
        and whole % calculation.terms[1]
    ):
        return Effort.WORK
    if calculation.operation in (Operation.PRODUCT, Operation.FACTOR, Operation.QUOTIENT):
        return _of_a_product(parts[0], parts[1], whole)
    if len(parts) == 2:
        return _of_a_sum(parts[0], parts[1], whole)
    has_a_carry = sum(part % 10 for part in parts) > 10
    return Effort.WORK if whole > 20 and has_a_carry else Effort.ONE_STEP


def _of_a_product(small: int, large: int, whole: int) -> Effort:
    if small <= 1:
        return Effort.COUNTING
    if small == 2 or 10 in (small, large):
        return Effort.AT_A_GLANCE
    return Effort.WORK if whole > 20 else Effort.ONE_STEP


def _of_a_sum(small: int, large: int, whole: int) -> Effort:
    if small <= 1 or whole <= 5:
        return Effort.COUNTING
    if small == 2 or whole <= 10 or 10 in (small, large):
        return Effort.AT_A_GLANCE
    changes_one_digit = small % 10 == 0 or large % 10 == 0 or small + large % 10 < 10
    return Effort.ONE_STEP if whole <= 20 or changes_one_digit else Effort.WORK
