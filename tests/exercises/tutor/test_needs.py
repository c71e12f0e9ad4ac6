from exercises.messages import say
from exercises.questions.calculations import add, multiply
from exercises.questions.skills import Skill, skill_of
from exercises.topics.syllabus import SYLLABUS
from exercises.tutor.groups import example_of, groups_to_help, suggested_activity
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.needs import Need, listed, needs, next_step, without_need, without_repeats
from trainer_app.language.translation import words_in

NO_CARRY = Evidence(Skill.COLUMN_ADDITION, add(27, 15), 32, False, error="forgot_carry")
RIGHT = Evidence(Skill.MENTAL_SUMS, add(27, 15), 42, True)


def learner_of(*answers):
    learner = Learner()
    for number, answer in enumerate(answers):
        learner.observe(answer._replace(day=number, second=number * 3600))
    return learner


def example(*answers):
    [group] = groups_to_help({"p": learner_of(*answers)})
    return words_in("en").of(example_of(group, {"p": "Léa"}))


def test_groups_come_before_single_children_and_nobody_is_left_out_or_twice():
    helped, wrong = RIGHT._replace(help=1), RIGHT._replace(is_right=False, typed=99)
    learners = {name: learner_of(*[helped, wrong, RIGHT] * 4) for name in "abc"}
    learners |= {"alone": learner_of(*[NO_CARRY] * 10), "fine": learner_of(*[RIGHT] * 10)}
    assert [(group.topic, group.pupils) for group in groups_to_help(learners)] == [
        ("two_digit_sums", ["a", "b", "c"]),
        ("column_addition", ["alone"]),
    ]


def test_a_habit_is_shown_by_an_answer_of_that_kind_and_named():
    other = Evidence(Skill.MULTIPLICATION_FACTS, multiply(4, 3), 7, False, error="added_instead")
    shown = example(*[NO_CARRY] * 10, other)
    assert shown.startswith("27 + 15 = ?\nLéa answered 32, not 42 (likely: ")


def test_a_slip_is_shown_with_no_cause():
    slip = RIGHT._replace(is_right=False, typed=41, error="off_by_one")
    odd = slip._replace(typed=99, error="unexplained")
    assert example(slip, *[odd] * 9) == "27 + 15 = ?\nLéa answered 41, not 42."


def test_no_mistake_is_invented_for_a_child_who_only_asks_for_help():
    shown = example(*[RIGHT._replace(help=1)] * 10)
    assert shown.endswith("(0 of the last 10 answers right without help).")


def test_one_weak_procedure_is_a_need_though_the_other_sums_go_well():
    nine = Evidence(Skill.MENTAL_SUMS, add(41, 9), 52, False)
    learner = learner_of(*[nine, *[RIGHT] * 5] * 8)
    assert [need.topic for need in needs(learner)] == ["add_9"]


def test_a_missed_fact_of_the_tables_is_no_need_for_a_procedure():
    missed = Evidence(Skill.MULTIPLICATION_FACTS, multiply(6, 4), 20, False)
    assert "times_4_8" in [topic.id for topic in missed.topics]
    assert [need.topic for need in needs(learner_of(*[missed] * 10))] == ["multiplication_facts"]


def test_every_topic_has_a_title_and_an_activity_for_its_group():
    words = words_in("en")
    for topic in SYLLABUS:
        assert next_step([Need(topic.id, topic.name, 1)]) == topic.name
        assert words.of(suggested_activity(topic.id)).startswith("Activity")


def test_a_child_who_misses_most_things_has_a_need_though_no_skill_can_be_judged():
    asked = [add(2, 3), add(2, 4), add(3, 4), multiply(3, 5), multiply(6, 7), add(2, 3, 4)]
    missed = [Evidence(skill_of(one), one, 99, False) for one in asked]
    [need] = needs(learner_of(*missed, RIGHT, RIGHT))
    assert (need.topic, need.evidence.values) == ("addition_facts", {"right": 2, "answers": 8})


def test_no_difficulty_is_said_only_from_enough_right_answers():
    said = [without_need(learner_of(*[RIGHT] * count)).key for count in (19, 20)]
    assert said == ["parent.play_more", "need.none"]


def missing(*products):
    wrong = [Evidence(Skill.MULTIPLICATION_FACTS, multiply(*one), 1, False) for one in products]
    return wrong * 3


def test_facts_are_named_once_and_no_line_breaks_inside_one():
    found = needs(learner_of(*missing((4, 5), (4, 7), (4, 9)), *[NO_CARRY] * 10))
    facts = next(one.facts for one in found if one.topic == "table_4")[1:]
    again = say("need.facts", facts=listed(facts), right=0, answers=6)
    found.append(Need("table_7", again, 0, facts=facts))
    told = [words_in("en").of(one.evidence) for one in without_repeats(found)]
    assert sum(text.count("7\u00a0×\u00a04") for text in told) == 1
    assert any(text.startswith("carry forgotten") for text in told)
