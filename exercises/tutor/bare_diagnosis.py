"""Naming the mistake in a calculation that comes with no question, as `yams diagnose` gets it."""

from exercises.questions.calculations import Calculation, Operation, multiply
from exercises.questions.question import Form, Question, drill_question
from exercises.questions.skills import LARGEST_FACT
from exercises.tutor.diagnosis import UNEXPLAINED, diagnose

_WRITTEN_FROM = 100


def diagnose_calculation(calculation: Calculation, typed: int) -> str | None:
    """None for a right answer. The likelier way of working it out is tried first."""
    found = (diagnose(question, typed) for question in _ways_to_ask(calculation))
    return next((mistake for mistake in found if mistake != UNEXPLAINED), UNEXPLAINED)


def _ways_to_ask(calculation: Calculation) -> list[Question]:
    mental = drill_question(calculation)
    larger, smaller = max(calculation.terms), min(calculation.terms)
    match calculation.operation:
        case Operation.DIFFERENCE if smaller > LARGEST_FACT and larger > 2 * LARGEST_FACT:
            is_usually_written = larger > _WRITTEN_FROM
        case Operation.PRODUCT if larger > LARGEST_FACT and smaller > 1:
            calculation = multiply(larger, smaller)
            is_round = larger % 10 == 0 or smaller % 10 == 0
            is_usually_written = not is_round and (larger > _WRITTEN_FROM or smaller > LARGEST_FACT)
        case Operation.QUOTIENT if calculation.answer > LARGEST_FACT > smaller > 1:
            is_usually_written = True
        case _:
            return [mental]
    written = drill_question(calculation, Form.COLUMNS)
    return [written, mental] if is_usually_written else [mental, written]
