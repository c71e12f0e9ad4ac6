from itertools import islice, pairwise
from statistics import mean

import pytest

from benchmarks.tutor import (
    TABLES,
    habits_reported,
    practising,
    share_with_a_cause,
    weak_facts_found,
)
from exercises.play import practice
from exercises.play.fluency import CHECKS
from exercises.play.moves import Answer
from exercises.play.simulated import SimulatedPupil
from exercises.questions.calculations import Operation, add, complete, find_factor, multiply
from exercises.questions.skills import Skill, skill_of
from exercises.randomness import Stream
from exercises.rewards.standing import Standing, standing_of
from exercises.topics.catalogue import MIXED, TOPICS
from exercises.tutor.advice import suggested_level
from exercises.tutor.drills import plan_round
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.tutor.mastery import MasteryState
from trainer_app.content import levels

FACT = fact_of(multiply(4, 3))


def after(results, calculation=multiply(4, 3), learner=None, **details):  # noqa: B008
    """`results` has a 1 or a 0 for each first try, an hour apart, and a space for each night."""
    learner = learner or Learner()
    for day, answers in enumerate(results.split()):
        for hour, result in enumerate(answers):
            known = {"ms": 3000, "level": "ce1", "second": 3600 * (24 * day + hour), **details}
            learner.observe(
                Evidence(skill_of(calculation), calculation, 0, result == "1", day=day, **known)
            )
    return learner


@pytest.mark.parametrize(
    ("results", "details", "state"),
    [
        ("11", {}, MasteryState.UNSEEN),
        ("11111", {}, MasteryState.IN_PROGRESS),
        ("11 11", {}, MasteryState.MASTERED),
        ("10 00", {}, MasteryState.FRAGILE),
        ("11 11", {"ms": 30_000}, MasteryState.IN_PROGRESS),
        ("11 11", {"help": 1}, MasteryState.FRAGILE),
        ("11 11", {"attempt": 2}, MasteryState.UNSEEN),
        ("00 00", {"ms": 500}, MasteryState.UNSEEN),
    ],
)
def test_a_facts_state_follows_its_first_tries(results, details, state):
    assert after(results, **details).mastery.state(FACT) is state


def test_a_fact_is_one_in_every_direction():
    assert fact_of(multiply(3, 4)) == fact_of(find_factor(4, 12)) == FACT
    assert fact_of(complete(7, 10)) == fact_of(add(3, 7)) != fact_of(multiply(3, 7))
    assert fact_of(multiply(4, 0)) is fact_of(add(11, 1)) is None


def test_an_unseen_fact_starts_from_its_table():
    mastery = after("0000", multiply(4, 7), after("1111", multiply(6, 7))).mastery
    untouched = Learner().mastery
    four, six = (fact_of(multiply(table, 5)) for table in (4, 6))
    assert untouched.chance(four) > untouched.chance(six)
    assert mastery.chance(four) < mastery.chance(six)


def test_a_level_is_suggested_from_enough_answers_at_that_level():
    order, strong = list(levels()), after("1" * 30 + " " + "1" * 30)
    assert suggested_level(strong, "ce1", order) is None  # One skill says too little.
    after("1" * 30 + " " + "1" * 30, add(27, 15), strong)
    assert suggested_level(strong, "ce1", order) == "ce2"
    assert suggested_level(strong, "ce2", order) is None
    assert suggested_level(after("001" * 20), "ce1", order) == "cp"
    assert suggested_level(after("11 11"), "ce1", order) is None


def test_a_reward_for_mastery_is_never_lost():
    assert len(after("11 11 0000").facts_at) == 1


def test_repeats_count_toward_neither_mastery_nor_its_rewards():
    learner = after("11 11", is_asked_again=True)
    assert learner.mastery.state(FACT) is MasteryState.UNSEEN
    assert not learner.facts_at


def test_marks_on_paper_feed_mastery_and_earn_nothing_that_a_correction_would_take_back():
    learner = after("011111 1111", is_on_paper=True, ms=0, second=0)
    assert learner.mastery.estimate(FACT).answers == 10
    assert standing_of(learner, 0, 0) == Standing()


def test_a_games_own_numbers_count_toward_their_procedure_and_a_problem_toward_no_fact():
    assert after("00000", add(46, 9)).mastery.state("add_9") is MasteryState.FRAGILE
    assert after("00000").mastery.estimate("table_4").answers == 5
    mastery = after("00000", is_problem=True).mastery
    assert mastery.state("groups_problems") is MasteryState.FRAGILE
    assert mastery.state(FACT) is MasteryState.UNSEEN
    assert after("00000", multiply(13, 6)).mastery.state(TABLES) is MasteryState.UNSEEN


def planned(level, learner, seed=0, topic=MIXED, today=5):
    level = levels()[level]
    return plan_round(learner, level, level.switches, TOPICS[topic], today, Stream(seed))


def test_a_round_stays_within_the_level_and_covers_its_skills():
    for seed in range(20):
        young, older = planned("cp", Learner(), seed), planned("ce1", Learner(), seed)
        assert len(set(young)) == len(set(older)) == 10
        assert all(c.operation is not Operation.PRODUCT and c.answer <= 100 for c in young)
        products = [set(c.terms) for c in older if c.operation is Operation.PRODUCT]
        assert sum(not terms & {2, 3, 4, 5} for terms in products) <= 1
    older = [c for seed in range(5) for c in planned("ce1", Learner(), seed)]
    assert {Skill.MENTAL_SUMS, Skill.COMPLEMENTS} <= set(map(skill_of, older))
    products = {c.terms for seed in range(80) for c in planned("ce2", Learner(), seed, TABLES)}
    assert len(products) == 100


@pytest.mark.parametrize("topic", [MIXED, TABLES])
def test_practice_at_ce1_reaches_every_product_that_the_fluency_check_asks(topic):
    timed = {
        fact_of(one) for rung in CHECKS["fluency_multiplication"].ladder("ce1") for one in rung
    }
    learner = Learner()
    list(islice(practising(SimulatedPupil(Stream(0)), learner, topic), 400))
    assert fact_of(multiply(7, 8)) in timed <= learner.mastery.estimates.keys()


def test_a_missed_fact_comes_back_on_a_later_day():
    for seed in range(20):
        assert FACT in map(fact_of, planned("ce2", after("0"), seed))


@pytest.mark.parametrize("last", [{}, {"ms": 500}], ids=["a miss", "a guess"])
def test_a_fact_is_never_asked_twice_in_a_row_within_a_round_or_across_two(last):
    learner = after("0", learner=after("1", add(2, 3), after("0")), **last)
    for seed in range(100):
        state = practice.new_round(planned("ce2", learner, seed, "table_4"), frozenset())
        asked, luck = [FACT], Stream("luck", seed)
        while not state.is_over:
            calculation = state.asking.question.calculation
            asked.append(fact_of(calculation))
            if luck.fraction() < 0.3:
                state, _ = practice.play(state, Answer(999))
            state, _ = practice.play(state, Answer(calculation.answer))
        assert FACT in asked[1:]
        assert all(one != other for one, other in pairwise(asked))


@pytest.mark.parametrize(
    ("then", "verdict"),
    [
        ({"second": 599}, Verdict.REPEAT),
        ({"second": 600}, Verdict.SUCCESS),
        ({"second": 600, "is_asked_again": True}, Verdict.REPEAT),
        ({"calculation": find_factor(3, 12)}, Verdict.REPEAT),
        ({"calculation": multiply(4, 4)}, Verdict.SUCCESS),
        ({"help": 1}, Verdict.HELPED),
        ({"is_right": False}, Verdict.WRONG),
        ({"is_right": False, "ms": 999}, Verdict.GUESS),
        ({"is_right": False, "ms": 0}, Verdict.WRONG),
        ({"attempt": 2}, None),
    ],
)
def test_after_a_miss_a_right_answer_proves_nothing_for_ten_minutes(then, verdict):
    answer = Evidence(Skill.MULTIPLICATION_FACTS, multiply(4, 3), 12, True, ms=3000, second=60)
    assert after("0").observe(answer._replace(**then)) is verdict


def test_a_missed_question_comes_back_three_questions_later():
    drills = [multiply(4, count) for count in range(1, 11)]
    state, asked = practice.new_round(drills, frozenset()), []
    while not state.is_over:
        asked.append(state.asking.question.calculation)
        state, _ = practice.play(state, Answer(999))
        state, _ = practice.play(state, Answer(asked[-1].answer))
    assert (asked[4], len(asked)) == (drills[0], 13)
    assert all(one != other for one, other in pairwise(asked))


def test_simulated_weak_facts_and_habits_are_found_and_slips_are_not():
    assert mean(weak_facts_found(seed, TABLES)[0] for seed in range(20)) >= 4
    for seed in range(5):
        assert habits_reported(seed, "forgot_carry") == ["forgot_carry"]
        assert habits_reported(seed, "") == []
    assert share_with_a_cause(5) < 0.35
