from exercises.questions.calculations import add, multiply
from exercises.questions.skills import skill_of
from exercises.tutor.class_misses import most_missed
from exercises.tutor.learner import Evidence, Learner


def learner(*answers):
    made = Learner()
    made.recent.extend(
        Evidence(skill_of(asked, False), asked, 1, is_right, attempt)
        for asked, is_right, attempt in answers
    )
    return made


def test_a_miss_counts_once_for_each_child_until_they_get_it_right_unaided():
    stubborn = learner(*[(add(8, 5), False, 1)] * 5, (multiply(7, 8), False, 1))
    corrected = learner((multiply(7, 8), False, 1), (multiply(7, 8), True, 2))
    turned = learner((multiply(8, 7), False, 1), (add(3, 4), False, 1), (add(3, 4), True, 1))
    assert most_missed([stubborn, corrected, turned], 10) == [multiply(8, 7), add(8, 5)]
