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
    RULES = "rules"


# Calling the enum is slow enough to show when a long answers file is read.
SKILL_NAMED = {skill.value: skill for skill in Skill}
ARITHMETIC = tuple(skill for skill in Skill if skill is not Skill.RULES)


def skill_of(calculation: Calculation, in_columns: bool = False) -> Skill:
    match calculation.operation:
        case Operation.RULE:
            return Skill.RULES
        case Operation.PRODUCT | Operation.FACTOR:
            return Skill.MULTIPLICATION_FACTS
        case Operation.DIFFERENCE | Operation.COMPLEMENT:
            return Skill.COMPLEMENTS
        case Operation.SUM if in_columns:
            return Skill.COLUMN_ADDITION
        case Operation.SUM:
            is_fact = len(calculation.terms) == 2 and max(calculation.terms) <= LARGEST_FACT
            return Skill.ADDITION_FACTS if is_fact else Skill.MENTAL_SUMS
