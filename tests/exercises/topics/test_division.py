from itertools import product

import pytest

from exercises.messages import in_a_row
from exercises.questions.calculations import Operation, divide, parse_calculation, remainder_of
from exercises.questions.levels import Switch
from exercises.questions.question import drill_question
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS, topics_at
from exercises.topics.division import TABLE_DIVISIONS
from exercises.tutor.diagnosis import diagnose
from exercises.tutor.drills import plan_round
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.mastery import MasteryState
from exercises.tutor.needs import needs
from trainer_app.content import levels

FACTS = Skill.DIVISION_FACTS
HARD = {divide(one * other, one) for one, other in product(range(6, 10), repeat=2)}
EASY = [one for one in TABLE_DIVISIONS if one not in HARD]


def answer(learner, divisions, day, is_right=True):
    for one in divisions:
        typed = one.answer if is_right else 77
        learner.observe(Evidence(FACTS, one, typed, is_right, day=day, second=day * 86400))


def test_a_second_year_pupil_gets_the_facts_by_a_switch_and_remainders_a_year_later():
    def offered(name, *more):
        level = levels()[name]
        return {one.id for one in topics_at(level, level.switches | {*more})} & {
            "division_facts",
            "remainders",
        }

    assert offered("ce1") == offered("cp", Switch.DIVISION) == set()
    assert offered("ce1", Switch.DIVISION) == {"division_facts"}
    assert offered("ce2") == {"division_facts", "remainders"}


def test_remainders_ask_both_numbers_and_now_and_then_leave_nothing():
    made = TOPICS["remainders"].make_several(60, levels()["ce2"], Stream(0))
    for one in made:
        quotient, rest = divmod(*one.terms)
        assert one.answer == (rest if one.operation is Operation.REMAINDER else quotient)
        assert parse_calculation(one.equation()) == one
    assert {one.operation for one in made} == {Operation.QUOTIENT, Operation.REMAINDER}
    assert 0 < sum(not one.answer for one in made) < 10


@pytest.mark.parametrize(
    ("calculation", "typed", "mistake"),
    [
        (remainder_of(27, 6), 9, "group_left_in_remainder"),
        (remainder_of(24, 6), 6, "group_left_in_remainder"),
        (remainder_of(26, 7), 2, "counted_to_next_multiple"),
        (remainder_of(44, 6), 7, "quotient_remainder_swapped"),
        (divide(44, 6), 2, "quotient_remainder_swapped"),
        (divide(54, 6), 6, "divisor_given_back"),
        (divide(24, 6), 18, "divisor_taken_away"),
    ],
)
def test_the_usual_mistakes_are_named(calculation, typed, mistake):
    assert diagnose(drill_question(calculation), typed) == mistake


def test_the_facts_are_not_mastered_while_a_hard_one_is_unasked_or_was_missed():
    learner, last = Learner(), divide(56, 7)
    for day in (1, 2):
        answer(learner, [*EASY, *HARD - {last}], day)
    assert not learner.mastery.has_mastered(FACTS)
    answer(learner, [last], 3, is_right=False)
    answer(learner, EASY, 4)
    assert not learner.mastery.has_mastered(FACTS)
    answer(learner, [last], 5)
    assert learner.mastery.has_mastered(FACTS)
    answer(learner, [last], 6, is_right=False)
    answer(learner, EASY, 7)
    assert not learner.mastery.has_mastered(FACTS)


def test_the_hard_facts_alone_are_not_enough():
    learner = Learner()
    for day in (1, 2, 3):
        answer(learner, HARD, day)
    assert learner.mastery.state(FACTS) is MasteryState.IN_PROGRESS


def test_a_division_beyond_the_tables_says_nothing_of_the_facts():
    learner = Learner()
    answer(learner, [divide(10 * tens, 10) for tens in range(11, 20)], 1, is_right=False)
    assert learner.mastery.state(FACTS) is MasteryState.UNSEEN


@pytest.mark.parametrize("name", ["ce1", "ce2"])
def test_a_child_who_knows_the_facts_masters_them_within_ten_rounds(name):
    learner, level = Learner(), levels()[name]
    for day in range(1, 11):
        asked = plan_round(learner, level, level.switches, TOPICS[FACTS], day, Stream(day))
        assert len(set(asked)) == 10
        assert day > 1 or {one.terms[1] for one in asked} <= set(level.tables)
        answer(learner, asked, day)
    assert FACTS in learner.topics_at


def test_three_facts_that_keep_being_missed_are_a_need_and_come_back():
    learner, level = Learner(), levels()["ce2"]
    weak = [divide(56, 7), divide(56, 8), divide(63, 9)]
    for day in (1, 2):
        answer(learner, weak, day, is_right=False)
        answer(learner, EASY, day)
    [need] = needs(learner)
    assert need.topic == FACTS
    assert need.evidence.values["facts"] == in_a_row(["56 ÷ 7", "56 ÷ 8", "63 ÷ 9"])
    assert {*weak} < {*plan_round(learner, level, level.switches, TOPICS[FACTS], 3, Stream(0))}


@pytest.mark.parametrize(
    ("question", "typed", "expected", "mistake"),
    [
        ("24÷6", 4, 4, None),
        ("24/6", 18, 4, "divisor_taken_away"),
        ("54 : 6", 6, 9, "divisor_given_back"),
        ("27 = 6 × 4 + ?", 9, 3, "group_left_in_remainder"),
        ("44 = 6 × ? + 2", 2, 7, "quotient_remainder_swapped"),
        ("27 : 6 = 4 R ?", 9, 3, "group_left_in_remainder"),
        ("27 : 6 = ? R 3", 4, 4, None),
        ("816/4", 24, 204, "quotient_zero_missing"),
        ("757/3", 251, 252, "remainder_over_divisor"),
        ("353-127", 236, 226, "forgot_borrow"),
        ("503-128", 385, 375, "borrow_across_zero"),
        ("47x26", 376, 1222, "row_not_shifted"),
        ("6x47", 242, 282, "forgot_product_carry"),
        ("13x6", 63, 78, "part_left_as_is"),
        ("8x8", 54, 64, "unexplained"),
    ],
)
def test_the_command_names_the_mistakes_of_each_size(yams, question, typed, expected, mistake):
    assert yams.json("diagnose", question, typed) == {"expected": expected, "error": mistake}


@pytest.mark.parametrize("text", ["24/0", "27 = 6 × 3 + ?", "27 : 6 = ? R 2"])
def test_a_division_by_zero_or_with_a_wrong_part_is_not_read(text):
    assert parse_calculation(text) is None
