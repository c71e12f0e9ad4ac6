"""The addition and multiplication facts up to 10. 4 × 3 and 3 × 4 are one fact."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from exercises.questions.calculations import Calculation, Operation, add, multiply
from exercises.questions.skills import LARGEST_FACT, Skill

TABLES = range(1, LARGEST_FACT + 1)
FACT_SKILLS = (Skill.ADDITION_FACTS, Skill.MULTIPLICATION_FACTS)


class Fact(NamedTuple):
    skill: Skill
    small: int
    large: int

    @property
    def calculation(self) -> Calculation:
        make = add if self.skill is Skill.ADDITION_FACTS else multiply
        return make(self.large, self.small)

    def __str__(self) -> str:
        return self.calculation.left_side


def fact(skill: Skill, first: int, second: int) -> Fact:
    return Fact(skill, min(first, second), max(first, second))


def facts_in(skill: Skill, tables: Iterable[int] = TABLES) -> list[Fact]:
    return sorted({fact(skill, table, other) for table in tables for other in TABLES})


@lru_cache(maxsize=16384)
def fact_of(calculation: Calculation) -> Fact | None:
    """The fact that a calculation asks, in either direction."""
    match calculation.operation:
        case Operation.PRODUCT | Operation.SUM:
            numbers = calculation.terms
        case Operation.FACTOR | Operation.COMPLEMENT | Operation.DIFFERENCE:
            numbers = (min(calculation.terms), calculation.answer)
        case Operation.QUOTIENT | Operation.REMAINDER | Operation.RULE:
            return None
    if len(numbers) != 2 or not all(number in TABLES for number in numbers):
        return None
    is_product = calculation.operation in (Operation.PRODUCT, Operation.FACTOR)
    return fact(Skill.MULTIPLICATION_FACTS if is_product else Skill.ADDITION_FACTS, *numbers)
