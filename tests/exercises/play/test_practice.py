from itertools import pairwise

import pytest

from exercises.play import practice
from exercises.play.moves import Answer
from exercises.questions.calculations import add, multiply
from exercises.randomness import Stream
from exercises.topics.catalogue import topics_at
from exercises.tutor.drills import plan_round
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Learner
from trainer_app.content import levels


def asked_in(state, is_missed):
    while state.asking:
        question, is_first_try = state.asking.question, not state.asking.tries
        if is_first_try:
            yield question.calculation
        state, _ = practice.play(state, Answer(question.answer + (is_first_try and is_missed())))


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_no_calculation_comes_twice_running_in_a_round_or_from_one_to_the_next(level):
    stream = Stream(level.id)
    for topic in topics_at(level, level.switches):
        learner, asked = Learner(), []
        for _ in range(10):
            planned = plan_round(learner, level, level.switches, topic, 1, stream)
            assert len(planned) == topic.round_length
            state = practice.new_round(planned, level.switches, topic.id)
            asked += asked_in(state, lambda: stream.fraction() < 0.3)
            learner.last_asked = fact_of(asked[-1]) or asked[-1]
        for one, then in pairwise(asked):
            assert (sorted(one.terms), one.answer) != (sorted(then.terms), then.answer), topic.id


def test_a_missed_calculation_does_not_come_back_beside_its_twin():
    planned = [multiply(25, 3), add(25, 25), add(50, 25), multiply(3, 25)]
    misses = iter([True, False, False, False])
    assert list(asked_in(practice.new_round(planned, frozenset()), misses.__next__)) == planned
