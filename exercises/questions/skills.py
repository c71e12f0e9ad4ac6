"""Which skill a question exercises."""

from enum import StrEnum

from exercises.questions.calculations import Calculation, Operation

LARGEST_FACT = 10


class Skill(StrEnum):
    ADDITION_FACTS = "addition_facts"
    MULTIPLICATION_FACTS = "multiplication_facts"
    MENTAL_SUMS = "mental_sums"
    COMPLEMENTS = "complements"
    COLUMN_ADDITION = "column_addition"
    DIVISION_FACTS = "division_facts"
    REMAINDERS = "remainders"
    COLUMN_SUBTRACTION = "column_subtraction"
    COLUMN_MULTIPLICATION = "column_multiplication"
    SHORT_DIVISION = "short_division"
    RULES = "rules"


# Calling the enum is slow enough to show when a long answers file is read.
SKILL_NAMED = {skill.value: skill for skill in Skill}
ARITHMETIC = tuple(Skill)[:5]
# What adults are told about, skill by skill.
HEADINGS = tuple(skill for skill in Skill if skill is not Skill.RULES)
# The written method of each operation that has one.
WRITTEN = {
    Operation.SUM: Skill.COLUMN_ADDITION,
    Operation.DIFFERENCE: Skill.COLUMN_SUBTRACTION,
    Operation.PRODUCT: Skill.COLUMN_MULTIPLICATION,
    Operation.QUOTIENT: Skill.SHORT_DIVISION,
}


def skill_of(calculation: Calculation, in_columns: bool = False) -> Skill:
    if in_columns and calculation.operation in WRITTEN:
        return WRITTEN[calculation.operation]
    match calculation.operation:
        case Operation.QUOTIENT if calculation.terms[0] % calculation.terms[1] == 0:
            return Skill.DIVISION_FACTS
        case Operation.QUOTIENT | Operation.REMAINDER:
            return Skill.REMAINDERS
        case Operation.RULE:
            return Skill.RULES
        case Operation.PRODUCT | Operation.FACTOR:
            return Skill.MULTIPLICATION_FACTS
        case Operation.DIFFERENCE | Operation.COMPLEMENT:
            return Skill.COMPLEMENTS
        case Operation.SUM:
            is_fact = len(calculation.terms) == 2 and max(calculation.terms) <= LARGEST_FACT
            return Skill.ADDITION_FACTS if is_fact else Skill.MENTAL_SUMS
