"""Choosing a round of practice for one child."""

from collections.abc import Collection

from exercises.questions.calculations import (
    Calculation,
    add,
    complete,
    find_factor,
    is_same,
    multiply,
)
from exercises.questions.levels import Level, Switch, Switches
from exercises.questions.skills import ARITHMETIC, Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.topics.topic import Nature, Topic
from exercises.tutor.advice import WEAK_BELOW
from exercises.tutor.facts import FACT_SKILLS, TABLES, Fact, fact_of, facts_in
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import Mastery, MasteryState

ROUND_LENGTH = 10
SPARE_DRAWS = 2
# About three right in four.
MISSES_PER_ROUND = 3.0
REVIEW_AFTER_DAYS = 14
WEAK_WHILE_EXPLORING = 2
# Shares of the latest answers. While tables are still to be seen, only boredom puts them off.
STRUGGLING_BELOW, AT_EASE_FROM, BORED_FROM = 0.72, 0.85, 0.95
LATEST_ANSWERS = 30


def skills_at(switches: Switches) -> list[Skill]:
    left_out = {
        Skill.MULTIPLICATION_FACTS: Switch.TIMES_SIGN not in switches,
        Skill.COLUMN_ADDITION: Switch.COLUMNS not in switches,
    }
    return [skill for skill in ARITHMETIC if not left_out.get(skill)]


def facts_at(level: Level, skill: Skill) -> list[Fact]:
    return facts_in(skill, level.tables if skill is Skill.MULTIPLICATION_FACTS else TABLES)


def plan_round(
    learner: Learner,
    level: Level,
    switches: Switches,
    topic: Topic,
    today: int,
    stream: Stream,
    weak_elsewhere: Collection[Fact] = (),
) -> list[Calculation]:
    """A fact of `weak_elsewhere` counts as weak until the learner's own answers speak of it."""
    mastery = learner.mastery
    skills = skills_at(switches) if topic.id == MIXED else topic.skills
    facts = [
        fact
        for skill in skills
        if skill in FACT_SKILLS
        for fact in (facts_in(skill, [topic.table]) if topic.table else facts_at(level, skill))
    ]
    if not facts:
        return _round_of(topic, level, stream, learner)
    others = _beside_the_facts(learner, level, switches, stream) if topic.id == MIXED else []
    calculations: list[Calculation] = []
    for other in others:
        made = other.make(level, stream)
        while any(is_same(made, one) for one in calculations):
            made = other.make(level, stream)
        calculations.append(made)
    misses_left = MISSES_PER_ROUND - sum(1 - mastery.chance(other.id) for other in others)
    asked = {fact_of(calculation) for calculation in calculations}
    candidates = stream.shuffled(fact for fact in facts if fact not in asked)
    needs = {fact: _need(mastery, fact, today, fact in weak_elsewhere) for fact in candidates}
    if topic.id == MIXED and Skill.MULTIPLICATION_FACTS in skills:
        needs |= dict.fromkeys(_likely_known_additions(mastery, needs)[1:], (2, 2))
    for fact in _pick_facts(mastery, needs, ROUND_LENGTH - len(others), misses_left):
        is_known = mastery.estimate(fact).right > 0 and mastery.chance(fact) >= WEAK_BELOW
        backwards = is_known and stream.fraction() < 0.35
        calculations.append(ask_fact(fact, backwards, stream, topic.table))
    calculations = stream.shuffled(calculations)
    if _was_just_asked(calculations[0], learner):
        calculations.reverse()
    return calculations


def ask_fact(fact: Fact, backwards: bool, stream: Stream, table: int | None = None) -> Calculation:
    first, second = stream.shuffled(fact[1:])
    if second == table:
        first, second = second, first
    if fact.skill is Skill.ADDITION_FACTS:
        return complete(first, first + second) if backwards else add(first, second)
    return find_factor(first, first * second) if backwards else multiply(first, second)


def make_up(skill: Skill, level: Level, stream: Stream) -> Calculation:
    """A calculation of a skill that has no list of facts, within the level's numbers."""
    return TOPICS[skill].draw(level, stream)


def _was_just_asked(calculation: Calculation, learner: Learner) -> bool:
    if isinstance(learner.last_asked, Calculation):
        return is_same(calculation, learner.last_asked)
    return learner.last_asked is not None and learner.last_asked == fact_of(calculation)


def _round_of(topic: Topic, level: Level, stream: Stream, learner: Learner) -> list[Calculation]:
    """A topic may give 25 × 3 and then 3 × 25, which a child takes for the same question."""
    kept: list[Calculation] = []
    while len(kept) < ROUND_LENGTH:
        for one in topic.make_several(ROUND_LENGTH + SPARE_DRAWS, level, stream):
            if not (is_same(one, kept[-1]) if kept else _was_just_asked(one, learner)):
                kept.append(one)
    return kept[:ROUND_LENGTH]


def _beside_the_facts(
    learner: Learner, level: Level, switches: Switches, stream: Stream
) -> list[Topic]:
    """What a mixed round asks that is no fact: more and harder as the child does better."""
    mastery, latest = learner.mastery, list(learner.recent)[-LATEST_ANSWERS:]
    share = sum(answer.is_unaided for answer in latest) / len(latest) if latest else AT_EASE_FROM
    offered = stream.shuffled(topics_at(level, switches)[1:])
    skills = [one for one in offered if one.skills and one.skills[0] not in FACT_SKILLS]
    skills.sort(key=lambda one: mastery.state(one.id) is not MasteryState.FRAGILE)
    procedures = [one for one in offered if not one.skills and one.nature is not Nature.PROBLEMS]
    if share <= AT_EASE_FROM:
        # This year's procedures may not have been taught yet.
        procedures = [one for one in procedures if one.since < max(level.number, 1)]
    else:
        procedures.sort(key=lambda one: mastery.chance(one.id))
    products = facts_at(level, Skill.MULTIPLICATION_FACTS) if Switch.TIMES_SIGN in switches else []
    is_exploring = any(mastery.estimate(fact).answers < 2 for fact in products)
    if share < STRUGGLING_BELOW:
        return skills[:1]
    if is_exploring and share <= BORED_FROM:
        return [skills[0], *procedures[: stream.between(0, 1)]]
    return [*skills[:2], *procedures[: 4 if share > AT_EASE_FROM else 1]]


def _likely_known_additions(mastery: Mastery, needs: dict[Fact, tuple[int, float]]) -> list[Fact]:
    """New ones that the child would get right. They can wait until the tables have been seen."""
    return [
        fact
        for fact, (need, _) in needs.items()
        if fact.skill is Skill.ADDITION_FACTS and need == 2 and mastery.chance(fact) >= WEAK_BELOW
    ]


def _pick_facts(
    mastery: Mastery, needs: dict[Fact, tuple[int, float]], count: int, misses_left: float
) -> list[Fact]:
    """The neediest facts, as long as the easiest ones can still keep the round encouraging."""
    facts, picked = list(needs), list[Fact]()
    easiest = sorted(facts, key=mastery.chance, reverse=True)
    by_need = sorted(facts, key=needs.__getitem__)
    weak = [fact for fact in by_need if needs[fact][0] == 0]
    # Until every fact has been asked twice, weak ones leave room to look for others.
    is_exploring = any(mastery.estimate(fact).answers < 2 for fact in facts)
    put_off = weak[WEAK_WHILE_EXPLORING:] if is_exploring else []
    for fact in sorted(by_need, key=put_off.__contains__):
        if len(picked) == count:
            break
        fillers = [easy for easy in easiest if easy != fact and easy not in picked]
        planned = [*picked, fact, *fillers][:count]
        if len(picked) < 3 or sum(1 - mastery.chance(one) for one in planned) <= misses_left:
            picked.append(fact)
    return [*picked, *(easy for easy in easiest if easy not in picked)][:count]


def _need(mastery: Mastery, fact: Fact, today: int, is_weak_elsewhere: bool) -> tuple[int, float]:
    """Smaller is needier: weak, then due, then new, then unproven, then mastered."""
    estimate, chance = mastery.estimate(fact), mastery.chance(fact)
    was_missed = estimate.right < estimate.answers
    is_mastered = mastery.state(fact) is MasteryState.MASTERED
    if (was_missed and chance < WEAK_BELOW) or (is_weak_elsewhere and not estimate.answers):
        return 0, chance
    if estimate.missed_on is not None and estimate.missed_on < today:
        return 1, chance
    if is_mastered and today - estimate.last_day >= REVIEW_AFTER_DAYS:
        return 2, 0
    if not estimate.answers:
        return 2, 0
    if estimate.answers == 1:
        return 2, 1
    if not is_mastered:
        return 3, chance
    return 4, estimate.last_day
