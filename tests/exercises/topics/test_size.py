"""Each level gets work of its own size."""

import pytest

from exercises.questions.calculations import (
    Operation,
    add,
    divide,
    find_factor,
    multiply,
    parse_calculation,
)
from exercises.questions.levels import Switch
from exercises.questions.question import Form
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_of
from exercises.topics.size import is_too_easy
from exercises.topics.wording import topic_question
from exercises.tutor.drills import plan_round
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Evidence, Learner
from tests.exercises.tutor.test_mastery import after, planned
from trainer_app.content import levels

SEEDS = range(40)


def at_ease():
    return after("1" * 30, multiply(7, 8))


def asked(level, learner, topic=MIXED):
    return [one for seed in SEEDS for one in planned(level, learner, seed, topic)]


def written_methods(name, learner):
    questions = (topic_question(one, levels()[name].switches) for one in asked(name, learner))
    return {question.skill for question in questions if question.form is Form.COLUMNS}


@pytest.mark.parametrize(
    ("too_easy_at", "texts"),
    [
        ("ce2 cm", "2+6, 1*?=1, 7*1, 7+?=10, 34+20, 46+1, 12-10, 5+2+6, 6/1"),
        ("cm", "8+7, 4*3, 7*2, 6*10, 47+6, 63-48, 340+20, 12/2, 6+6+5+4+3"),
        ("", "7*8, 6*?=54, 56/7, 27=6*4+?, 13*6, 347+29, 45300+2000, 9+8+7+6+5"),
    ],
)
def test_a_calculation_is_too_easy_two_years_after_its_own(too_easy_at, texts):
    for calculation in map(parse_calculation, texts.split(", ")):
        found = [name for name, level in levels().items() if is_too_easy(calculation, level)]
        assert found == too_easy_at.split(), calculation


@pytest.mark.parametrize("name", ["ce2", "cm"])
def test_mixed_rounds_and_drills_hold_nothing_too_easy_and_do_divide(name):
    level = levels()[name]
    drill = TOPICS[MIXED].make_several(300, level, Stream(0))
    for made in (asked(name, Learner()), asked(name, at_ease()), drill):
        assert [one for one in made if is_too_easy(one, level)] == []
        assert Operation.QUOTIENT in {one.operation for one in made}


def test_the_fourth_year_never_multiplies_by_one_in_a_round_on_all_the_tables():
    made = asked("cm", Learner(), Skill.MULTIPLICATION_FACTS)
    assert min(fact_of(one).small for one in made) == 2


@pytest.mark.parametrize("easy", [add(2, 6), find_factor(1, 1)])
def test_an_easy_fact_that_the_child_missed_is_asked_all_the_same(easy):
    assert fact_of(easy) in map(fact_of, planned("cm", after("0", easy)))
    level = levels()["cm"]
    known_weak = plan_round(
        Learner(), level, level.switches, TOPICS[MIXED], 5, Stream(0), [fact_of(easy)]
    )
    assert fact_of(easy) in map(fact_of, known_weak)


def test_a_child_who_misses_most_facts_gets_those_of_earlier_years():
    made = asked("cm", after("001" * 5, multiply(7, 8)))
    assert any(is_too_easy(one, levels()["cm"]) for one in made)


def test_a_fourth_year_with_no_times_sign_still_gets_a_whole_round():
    level = levels()["cm"]
    switches = level.switches - {Switch.TIMES_SIGN}
    made = plan_round(Learner(), level, switches, TOPICS[MIXED], 5, Stream(0))
    assert len(set(made)) == 10


def test_a_written_method_is_mixed_in_only_after_its_year_or_once_the_child_has_done_it():
    known = {Skill.COLUMN_ADDITION}
    assert written_methods("ce1", at_ease()) == written_methods("ce2", at_ease()) == known
    known.add(Skill.COLUMN_SUBTRACTION)
    learner = at_ease()
    assert written_methods("cm", learner) == known
    learner.observe(Evidence(Skill.SHORT_DIVISION, divide(816, 4), 204, True, ms=30_000))
    assert written_methods("cm", learner) == {*known, Skill.SHORT_DIVISION}


def test_ce2_has_the_doubles_that_ce1_lacks():
    def doubled(name):
        made = TOPICS["doubles_halves"].make_several(200, levels()[name], Stream(0))
        return {one.terms[0] for one in made if one.operation is Operation.SUM}

    assert doubled("ce2") - doubled("ce1") == {16, 17, 18, 19, 60, 75, 600}


def test_a_games_small_numbers_count_toward_no_topic_of_the_fourth_year():
    for calculation in map(parse_calculation, ("13*5", "63-28", "46+10", "6*?=54")):
        assert all(topic.since < levels()["cm"].number for topic in topics_of(calculation))
