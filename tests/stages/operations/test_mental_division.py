"""The help for every small division, and for a sample of large ones, against its claims."""

from itertools import product

from exercises.questions.calculations import divide, parse_calculation, remainder_of
from exercises.questions.question import drill_question
from exercises.randomness import Stream
from exercises.tutor.bare_diagnosis import diagnose_calculation
from exercises.tutor.diagnosis import MISTAKES, predicted_answers
from exercises.tutor.hints import nudge
from exercises.tutor.pictures import picture
from exercises.tutor.solutions import solution
from tests.exercises.tutor.test_true_help import CAPTIONS, NUDGES, is_right


def divisions():
    stream = Stream("divisions")
    large = [(stream.between(201, 999_999), stream.between(2, 100)) for _ in range(500)]
    for dividend, divisor in [*product(range(1, 201), range(1, 13)), *large]:
        quotient, rest = divmod(dividend, divisor)
        yield divide(dividend, divisor), quotient
        yield remainder_of(dividend, divisor), rest


def test_each_answer_nudge_picture_and_solution_is_true():
    for calculation, expected in divisions():
        question = drill_question(calculation)
        assert parse_calculation(question.text) == calculation
        assert diagnose_calculation(calculation, expected) is None
        for typed in (None, *predicted_answers(question, MISTAKES)):
            said = nudge(question, typed)
            assert NUDGES[said.key](question, typed, **said.values), (calculation, typed)
        drawing, caption = picture(question, None)
        assert CAPTIONS[caption.key][1](question, drawing, **caption.values), calculation
        assert all(map(is_right, solution(question))), calculation
