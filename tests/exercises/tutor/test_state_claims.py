"""Each state claims something of a child's answers. The claims here read those answers alone."""

from collections import Counter, defaultdict
from itertools import islice

import pytest

from benchmarks.tutor import KINDS_OF_PUPIL, WITH_GAMES, practising
from exercises.play.simulated import SimulatedPupil
from exercises.questions.calculations import add, complete, multiply
from exercises.questions.skills import Skill, skill_of
from exercises.randomness import Stream
from exercises.rewards.album import all_stickers
from exercises.rewards.standing import standing_of
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.topics.topic import Nature
from exercises.tutor.advice import known_weak_facts
from exercises.tutor.facts import FACT_SKILLS, fact, fact_of, facts_in
from exercises.tutor.learner import COUNTED, Evidence, Learner, Verdict
from exercises.tutor.mastery import MasteryState
from trainer_app.content import catalogue, levels

UNSEEN, FRAGILE, IN_PROGRESS, MASTERED = MasteryState
TIMES = Skill.MULTIPLICATION_FACTS
TO_TEN = TOPICS["complements_to_10"]
CHILDREN = {name: (make, WITH_GAMES) for name, make in KINDS_OF_PUPIL.items()} | {
    "almost nothing right": (lambda seed: SimulatedPupil(Stream(seed), slip=0.9), MIXED),
    "almost nothing wrong": (lambda seed: SimulatedPupil(Stream(seed), slip=0.01), MIXED),
    "a single table": (lambda seed: SimulatedPupil(Stream(seed), slip=0.03), "table_7"),
}


class Witnessed(Learner):
    """Also lists the first tries that count, by fact and by topic."""

    def __init__(self):
        super().__init__()
        self.tries = defaultdict(list)

    def observe(self, answer):
        if (verdict := super().observe(answer)) in COUNTED and answer.calculation:
            asked = fact_of(answer.calculation)
            for key in (asked, *(topic.id for topic in answer.topics if not topic.skills)):
                self.tries[key].append((verdict is Verdict.SUCCESS, answer))
        return verdict


def misses(tries, latest):
    return sum(not success for success, _ in tries[-latest:])


def days_right(tries):
    return len({answer.day for success, answer in tries if success})


def is_true_of_a_fact(state, tries):
    if state is MASTERED:
        had_a_run = "111" in "".join(str(int(success)) for success, _ in tries)
        return had_a_run and days_right(tries) >= 2 and misses(tries, 4) <= 1
    if state is FRAGILE:
        return misses(tries, 3) >= 2
    return misses(tries, 3) < 2 and (len(tries) >= 3) == (state is IN_PROGRESS)


def is_true_of_a_topic(state, tries):
    if state is MASTERED:
        solved = {answer.calculation for success, answer in tries if success}
        is_all_facts = all(one.is_problem or TO_TEN in one.topics for _, one in tries)
        solved = {one for one in solved if is_all_facts or not fact_of(one)}
        is_broad = len(tries) >= 8 and len(solved) >= 5 and days_right(tries) >= 2
        return is_broad and misses(tries, 10) <= 2
    if state is UNSEEN:
        return len(tries) < 5
    return len(tries) >= 5 and (misses(tries, 20) > 0.4 * len(tries[-20:])) == (state is FRAGILE)


def is_true_of_a_table(state, table, learner):
    own = {n: learner.tries[fact(TIMES, table, n)] for n in range(1, 11)}
    asked = {n: tries for n, tries in own.items() if tries}
    if state is MASTERED:
        known = {n for n, tries in asked.items() if is_true_of_a_fact(MASTERED, tries)}
        has_fragile = any(is_true_of_a_fact(FRAGILE, tries) for tries in asked.values())
        return len(known) >= 7 and known >= {6, 7, 8, 9} and not has_fragile
    if len(asked) < 3 or sum(map(len, asked.values())) < 5:
        return state is UNSEEN
    if state is FRAGILE:
        return sum(misses(tries, 3) > 0 for tries in asked.values()) > 0.4 * len(asked)
    never_right = sum(not days_right(tries) for tries in asked.values())
    return state is IN_PROGRESS and never_right <= 0.4 * len(asked)


def checked_states(learner):
    state, tries = learner.mastery.state, learner.tries
    for skill in FACT_SKILLS:
        for one in facts_in(skill):
            assert is_true_of_a_fact(state(one), tries[one]), one
            yield "fact", state(one)
        if state(skill) is MASTERED:
            assert sum(is_true_of_a_fact(MASTERED, tries[one]) for one in facts_in(skill)) > 36
    assert set(known_weak_facts(learner)) == {
        one for skill in FACT_SKILLS for one in facts_in(skill) if misses(tries[one], 3) >= 2
    }
    for topic in TOPICS.values():
        if topic.table:
            assert is_true_of_a_table(state(topic.id), topic.table, learner), topic.id
            yield "table", state(topic.id)
        elif not topic.skills:
            assert is_true_of_a_topic(state(topic.id), tries[topic.id]), topic.id
            yield "topic", state(topic.id)


def test_every_state_is_true_of_the_answers_of_every_kind_of_child():
    seen = Counter()
    for seed, (make, topic) in enumerate(CHILDREN.values()):
        learner = Witnessed()
        answers = practising(make(seed), learner, topic)
        for count in (10, 20, 40, 80, 150, 300):
            list(islice(answers, count))
            seen.update(checked_states(learner))
    assert len(seen) == 3 * len(MasteryState)


def after_days(calculations, days, learner=None, is_right=True):
    learner = learner or Learner()
    for day in days:
        for one in calculations:
            answer = Evidence(skill_of(one), one, 0, is_right, ms=3000, day=day, second=86400 * day)
            learner.observe(answer)
    return learner


def table(number, counts=range(1, 11)):
    return [multiply(number, count) for count in counts]


@pytest.mark.parametrize("number", [3, 7, 9])
def test_a_child_who_is_only_asked_one_table_masters_it_alone_and_gets_its_sticker(number):
    learner = after_days(table(number), range(30))
    standing, stickers = standing_of(learner, 0, 0), all_stickers(catalogue().stickers)
    won = [one.goal for one in stickers if one.topic and one.is_earned(standing)]
    assert won == list(filter(learner.mastery.has_mastered, TOPICS)) == [f"table_{number}"]
    assert learner.mastery.state("table_6") is UNSEEN


def test_a_table_is_not_mastered_without_a_hard_fact_or_with_a_fragile_one():
    assert (
        after_days(table(7, {*range(1, 11)} - {8}), range(9)).mastery.state("table_7")
        is IN_PROGRESS
    )
    learner = after_days([multiply(7, 2)], (9, 10), after_days(table(7), range(9)), is_right=False)
    assert learner.mastery.state("table_7") is IN_PROGRESS


def test_one_slip_takes_nothing_away_even_just_after_it_was_mastered():
    asked = [one.calculation for one in facts_in(TIMES)] + [add(n, 9) for n in (23, 34, 45, 56, 67)]
    learner = after_days(asked, range(3))
    nodes = [*facts_in(TIMES), *TOPICS]
    mastered = set(filter(learner.mastery.has_mastered, nodes))
    assert mastered >= {fact(TIMES, 7, 8), "table_7", TIMES, "add_9"}
    for one in asked:
        slipped = after_days([one], [3], learner.copy(), is_right=False)
        assert all(slipped.mastery.state(node) is MASTERED for node in mastered)


def test_a_fact_that_was_missed_both_times_is_fragile_however_strong_the_child():
    learner = after_days([multiply(2, 3)], (5, 6), after_days(table(7), range(5)), is_right=False)
    assert learner.mastery.state(fact(TIMES, 2, 3)) is FRAGILE


def after_days_of(calculations, is_problem=False, skill=None):
    learner = Learner()
    for day in range(1, 6):
        for one in calculations:
            asked = skill or skill_of(one, False)
            learner.observe(Evidence(asked, one, one.answer, True, day=day, is_problem=is_problem))
    return learner.mastery


@pytest.mark.parametrize(
    ("topic", "calculations"),
    [
        ("complements", [complete(n, 10) for n in range(1, 10)]),
        ("doubles_halves", [add(n, n) for n in range(1, 11)]),
        ("times_10", [multiply(10, n) for n in range(1, 11)]),
        ("times_4_8", [multiply(a, n) for a in (4, 8) for n in range(1, 11)]),
    ],
)
def test_facts_of_the_tables_master_no_wider_topic(topic, calculations):
    assert after_days_of(calculations).state(topic) is IN_PROGRESS


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_every_topic_can_be_mastered_with_its_own_practice(level):
    for topic in topics_at(level, level.switches):
        if not set(topic.skills) & {*FACT_SKILLS, Skill.DIVISION_FACTS}:
            made = topic.make_several(30, level, Stream(topic.id))
            mastery = after_days_of(made, topic.nature is Nature.PROBLEMS, *topic.skills)
            assert mastery.state(topic.id) is MASTERED, topic.id
