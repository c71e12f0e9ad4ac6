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
from exercises.questions.levels import CE1, CE2, CM, Level, Switch, Switches
from exercises.questions.skills import ARITHMETIC, Skill, skill_of
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.topics.problems import varied_problems
from exercises.topics.size import is_outgrown, is_too_easy, make_to_size
from exercises.topics.topic import ROUND_LENGTH, Nature, Topic
from exercises.tutor.division_drills import division_round
from exercises.tutor.facts import FACT_SKILLS, TABLES, Fact, fact_of, facts_in
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import FRAGILE_BELOW, Mastery, MasteryState

SPARE_DRAWS = 2
LIKELY_KNOWN_FROM = 0.75
# About three right in four.
MISSES_PER_ROUND, MISSES_WHILE_EXPLORING = 3.0, 4.0
REVIEW_AFTER_DAYS = 14
MOST_FRAGILE, FRAGILE_WHILE_EXPLORING = 3, 1
# Shares of the latest answers. While tables are still to be seen, only boredom puts them off.
STRUGGLING_BELOW, AT_EASE_FROM, BORED_FROM = 0.72, 0.85, 0.95
LATEST_ANSWERS = 30
LOST_BELOW = 0.5
# The last year in which France or Germany teaches each of these. Column addition has its switch.
_TAUGHT_BY: dict[str, int] = {
    Skill.COLUMN_SUBTRACTION: CE2,
    Skill.COLUMN_MULTIPLICATION: CM,
    Skill.SHORT_DIVISION: CM,
}

# Smaller is needier: a rank, then a place within it.
Need = tuple[int, float]
_WEAK, _DUE, _TO_LOOK_AT, _CAN_WAIT, _UNPROVEN, _ENOUGH_FOR_NOW, _MASTERED = range(7)


def skills_at(switches: Switches) -> list[Skill]:
    left_out = {
        Skill.MULTIPLICATION_FACTS: Switch.TIMES_SIGN not in switches,
        Skill.COLUMN_ADDITION: Switch.COLUMNS not in switches,
    }
    return [skill for skill in ARITHMETIC if not left_out.get(skill)]


def facts_at(level: Level, skill: Skill) -> list[Fact]:
    """From CE1 on, the syllabus and the fluency check have every table."""
    is_limited = skill is Skill.MULTIPLICATION_FACTS and level.number < CE1
    return facts_in(skill, level.tables if is_limited else TABLES)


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
    if topic.id == Skill.DIVISION_FACTS:
        return division_round(learner, level, ROUND_LENGTH, stream)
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
    if topic.id in (MIXED, Skill.MULTIPLICATION_FACTS):
        # A round on all the tables goes a year further back than a mixed one.
        behind = _years_behind(learner) + (topic.id != MIXED)
        facts = _worth_asking(facts, mastery, level, behind, weak_elsewhere)
    others = _beside_the_facts(learner, level, switches, stream) if topic.id == MIXED else []
    calculations: list[Calculation] = []
    for other in others:
        made = make_to_size(other, level, stream)
        while any(is_same(made, one) for one in calculations):
            made = make_to_size(other, level, stream)
        calculations.append(made)
    asked = {fact_of(calculation) for calculation in calculations}
    candidates = stream.shuffled(fact for fact in facts if fact not in asked)
    needs = {fact: _need(mastery, fact, today, fact in weak_elsewhere) for fact in candidates}
    chances = {fact: mastery.chance(fact, today) for fact in candidates}
    first = set(facts_in(Skill.MULTIPLICATION_FACTS, level.tables)) & set(needs)
    if topic.id == MIXED and first:
        needs |= _put_off(needs, chances, first, stream)
    # Until each has been asked twice, the gaps that are known leave room to look for others.
    is_exploring = any(mastery.estimate(fact).answers < 2 for fact in first or needs)
    fragile = [fact for fact in needs if mastery.state(fact) is MasteryState.FRAGILE]
    fragile.sort(key=lambda fact: mastery.estimate(fact).last_day)
    most = FRAGILE_WHILE_EXPLORING if is_exploring else MOST_FRAGILE
    needs |= dict.fromkeys(fragile[most:], (_ENOUGH_FOR_NOW, 0))
    misses_left = MISSES_WHILE_EXPLORING if is_exploring else MISSES_PER_ROUND
    misses_left -= sum(1 - mastery.chance(other.id) for other in others)
    for fact in _pick_facts(chances, needs, ROUND_LENGTH - len(others), misses_left):
        is_known = mastery.estimate(fact).right > 0 and chances[fact] >= LIKELY_KNOWN_FROM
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
    if skill_of(calculation) is Skill.DIVISION_FACTS:
        calculation = find_factor(*reversed(calculation.terms))
    return learner.last_asked is not None and learner.last_asked == fact_of(calculation)


def _round_of(topic: Topic, level: Level, stream: Stream, learner: Learner) -> list[Calculation]:
    """A topic may give 25 × 3 and then 3 × 25, which a child takes for the same question."""
    kept: list[Calculation] = []
    if topic.nature is Nature.PROBLEMS:
        while not kept or _was_just_asked(kept[0], learner) or any(map(is_same, kept, kept[1:])):
            kept = varied_problems(topic, level, stream, topic.round_length)
    while len(kept) < topic.round_length:
        for one in topic.make_several(ROUND_LENGTH + SPARE_DRAWS, level, stream):
            if not (is_same(one, kept[-1]) if kept else _was_just_asked(one, learner)):
                kept.append(one)
    return kept[: topic.round_length]


def _years_behind(learner: Learner) -> int:
    """A child who misses many facts needs those of earlier years too."""
    facts = [one for one in learner.recent if one.calculation and fact_of(one.calculation)]
    latest = facts[-LATEST_ANSWERS:]
    if len(latest) < ROUND_LENGTH:
        return 0
    share = sum(answer.is_unaided for answer in latest) / len(latest)
    return (share < STRUGGLING_BELOW) + (share < LOST_BELOW)


def _worth_asking(
    facts: list[Fact], mastery: Mastery, level: Level, behind: int, weak_elsewhere: Collection[Fact]
) -> list[Fact]:
    """The facts of the level's size, and the easier ones that this child has missed."""

    def is_needed(fact: Fact) -> bool:
        own = mastery.estimate(fact)
        if not own.answers:
            return fact in weak_elsewhere
        return own.missed_on is not None or mastery.is_in_doubt(fact)

    kept = [f for f in facts if not is_too_easy(f.calculation, level, behind) or is_needed(f)]
    # Without the × sign, the fourth year has no facts of its own size.
    if len(kept) < min(ROUND_LENGTH, len(facts)):
        return _worth_asking(facts, mastery, level, behind + 1, weak_elsewhere)
    return kept


def _may_be_mixed_in(topic: Topic, mastery: Mastery, level: Level) -> bool:
    """A written method waits for the year after its own, unless the child has already done it."""
    if topic.id in _TAUGHT_BY:
        return level.number > _TAUGHT_BY[topic.id] or mastery.estimate(topic.id).right > 0
    return not is_outgrown(topic, level) or mastery.state(topic.id) is MasteryState.FRAGILE


def _beside_the_facts(
    learner: Learner, level: Level, switches: Switches, stream: Stream
) -> list[Topic]:
    """What a mixed round asks that is no fact: more and harder as the child does better."""
    mastery, latest = learner.mastery, list(learner.recent)[-LATEST_ANSWERS:]
    share = sum(answer.is_unaided for answer in latest) / len(latest) if latest else AT_EASE_FROM
    offered = stream.shuffled(topics_at(level, switches)[1:])
    offered = [one for one in offered if _may_be_mixed_in(one, mastery, level)]
    if share <= AT_EASE_FROM:
        # This year's topics may not have been taught yet.
        offered = [one for one in offered if one.since < max(level.number, 1)]
    skills = [one for one in offered if one.skills and one.skills[0] not in FACT_SKILLS]
    skills.sort(key=lambda one: mastery.state(one.id) is not MasteryState.FRAGILE)
    procedures = [one for one in offered if not one.skills and one.nature is not Nature.PROBLEMS]
    if share > AT_EASE_FROM:
        procedures.sort(key=lambda one: mastery.chance(one.id))
    tables = level.tables if Switch.TIMES_SIGN in switches else ()
    products = facts_in(Skill.MULTIPLICATION_FACTS, tables)
    products = [fact for fact in products if not is_too_easy(fact.calculation, level)]
    is_exploring = any(mastery.estimate(fact).answers < 2 for fact in products)
    if share < STRUGGLING_BELOW:
        return skills[:1]
    if level.number >= CM:
        # Few facts are left for the fourth year, so there is room to look through them anyway.
        return [*skills[:3], *procedures[: 4 if share > AT_EASE_FROM else 2]]
    if is_exploring and share <= BORED_FROM:
        return [skills[0], *procedures[: stream.between(0, share > AT_EASE_FROM)]]
    return [*skills[:2], *procedures[: 4 if share > AT_EASE_FROM else 1]]


def _put_off(
    needs: dict[Fact, Need], chances: dict[Fact, float], first: set[Fact], stream: Stream
) -> dict[Fact, Need]:
    """The level's first tables are looked through, then its other tables, then the additions.

    Every second round has one of those that wait, and additions that go badly do not wait.
    """
    waiting = [
        (fact, (_CAN_WAIT, place + is_addition / 2))
        for fact, (rank, place) in needs.items()
        if rank == _TO_LOOK_AT and fact not in first
        if not (is_addition := fact.skill is Skill.ADDITION_FACTS) or chances[fact] >= FRAGILE_BELOW
    ]
    return dict(waiting[stream.between(0, 1) :])


def _pick_facts(
    chances: dict[Fact, float], needs: dict[Fact, Need], count: int, misses_left: float
) -> list[Fact]:
    """The neediest facts, as long as the easiest ones can still keep the round encouraging."""
    easiest, picked = sorted(chances, key=chances.__getitem__, reverse=True), list[Fact]()
    for fact in sorted(needs, key=needs.__getitem__):
        if len(picked) == count:
            break
        fillers = [easy for easy in easiest if easy != fact and easy not in picked]
        planned = [*picked, fact, *fillers][:count]
        if len(picked) < 3 or sum(1 - chances[one] for one in planned) <= misses_left:
            picked.append(fact)
    return [*picked, *(easy for easy in easiest if easy not in picked)][:count]


def _need(mastery: Mastery, fact: Fact, today: int, is_weak_elsewhere: bool) -> Need:
    own, trust = mastery.estimate(fact), -mastery.doubt(fact)
    if mastery.is_in_doubt(fact) or (is_weak_elsewhere and not own.answers):
        return _WEAK, trust
    if own.missed_on is not None and own.missed_on < today:
        return _DUE, trust
    if own.is_mastered and today - own.last_day >= REVIEW_AFTER_DAYS:
        return _TO_LOOK_AT, 0
    if own.answers < 2:
        return _TO_LOOK_AT, own.answers
    return (_MASTERED, own.last_day) if own.is_mastered else (_UNPROVEN, trust)
