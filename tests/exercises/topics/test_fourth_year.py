import pytest

from exercises.questions.calculations import parse_calculation
from exercises.topics.wording import topic_question
from exercises.tutor.diagnosis import diagnose
from exercises.tutor.solutions import solution
from trainer_app.content import levels


def question(topic, text):
    return topic_question(parse_calculation(text), levels()["cm"].switches, topic)


@pytest.mark.parametrize(
    ("topic", "text", "typed", "mistake"),
    [
        ("large_numbers", "300000+4000+50", 345, "zeros_left_out"),
        ("large_numbers", "300000+4000+50", 30450, "zeros_left_out"),
        ("large_numbers", "45300+2000", 45500, "wrong_rank"),
        ("large_numbers", "45300-2000", 25300, "wrong_rank"),
        ("large_numbers", "64000+?=100000", 46000, "ten_too_many"),
        ("times_1000", "305*1000", 30500, "zeros_miscounted"),
        ("times_hundreds", "300*7", 210, "zeros_miscounted"),
        ("times_5", "46*5", 460, "halving_missed"),
        ("subtract_8", "146-18", 124, "adjusted_wrong_way"),
        ("multiples", "6*?=78", 3, "ten_times_left_out"),
    ],
)
def test_the_usual_mistakes_are_named(topic, text, typed, mistake):
    assert diagnose(question(topic, text), typed) == mistake


@pytest.mark.parametrize(
    ("topic", "text", "working"),
    [
        ("large_numbers", "45300+2000", "45 + 2 = 47; 45300 + 2000 = 47300"),
        ("times_hundreds", "300*7", "3 × 7 = 21; 21 × 100 = 2100"),
        ("times_5", "46*5", "46 × 10 = 460; 230 + 230 = 460; 46 × 5 = 230"),
        ("multiples", "6*?=84", "6 × 10 = 60; 84 − 60 = 24; 6 × 4 = 24; 10 + 4 = 14"),
    ],
)
def test_the_solution_follows_the_procedure(topic, text, working):
    assert solution(question(topic, text)) == working.split("; ")
