"""The claims of the written methods' help, over all small numbers and a sample of large ones."""

from itertools import product

import pytest

from exercises.messages import Message
from exercises.questions.calculations import add, divide, multiply, subtract
from exercises.questions.question import written_question
from exercises.randomness import Stream
from exercises.tutor.diagnosis import MISTAKES, predicted_answers
from exercises.tutor.hints import nudge
from exercises.tutor.pictures import picture
from exercises.tutor.solutions import invitation, solution
from tests.exercises.tutor.test_true_help import CAPTIONS, NUDGES, SOLUTIONS, is_right
from tests.exercises.tutor.written_claims import METHODS, one_digit_off


def sampled(digits, other_digits):
    stream = Stream("written", digits)
    for _ in range(400):
        yield tuple(
            stream.between(2, 10 ** stream.between(1, most) - 1) for most in (digits, other_digits)
        )


SWEEPS = {
    "sums": [add(*pair) for pair in sampled(5, 5) if max(pair) > 10],
    "differences": [
        subtract(max(pair), min(pair))
        for pair in {*product(range(10, 106), range(1, 40, 3)), *sampled(6, 6)}
    ],
    "products": [
        multiply(*pair) for pair in (*product(range(10, 110), range(2, 13)), *sampled(4, 2))
    ],
    "quotients": [
        divide(*pair) for pair in (*product(range(10, 220), range(2, 10)), *sampled(6, 1))
    ],
}


@pytest.mark.parametrize("name", SWEEPS)
def test_every_step_of_help_is_true(name):
    for case in product(SWEEPS[name], METHODS if name == "differences" else METHODS[:1]):
        q = written_question(*case)
        for typed in {None, 0, *predicted_answers(q, MISTAKES), *one_digit_off(q)} - {q.answer}:
            said = nudge(q, typed)
            assert NUDGES[said.key](q, typed, **said.values), (said, typed, q)
            drawing, caption = picture(q, typed)
            kind, claim = CAPTIONS[caption.key]
            assert isinstance(drawing, kind)
            assert claim(q, drawing, **caption.values), (drawing, caption, q)
        for line in (*solution(q), invitation(q)):
            if isinstance(line, Message):
                assert SOLUTIONS[line.key](q, **line.values), (line, q)
            else:
                assert is_right(line), q
