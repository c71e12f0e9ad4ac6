"""What a child needs help with. Every page, sheet and sentence takes it from `needs`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from exercises.messages import Maths, Message, in_a_row, say
from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.catalogue import NARROW_TOPICS, TOPICS
from exercises.topics.game_skills import TABLE_TOPICS
from exercises.topics.syllabus import is_half
from exercises.topics.topic import Nature, Topic
from exercises.tutor.advice import ANSWERS_TO_JUDGE_A_LEVEL, known_weak_facts
from exercises.tutor.diagnosis import UNEXPLAINED
from exercises.tutor.facts import FACT_SKILLS, Fact, fact_of
from exercises.tutor.first_check import beyond_the_level, went_badly
from exercises.tutor.habits import habits
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.mastery import (
    ANSWERS_TO_JUDGE_A_SKILL,
    FRAGILE_BELOW,
    REMEMBERED,
    MasteryState,
)

LATEST = REMEMBERED
LEAST_ANSWERS = 8
LEAST_FACTS = 3
SHAKY_BELOW = 0.7
# The report card's "reached" starts at this share, of so many answers.
REACHED_FROM, ANSWERS_TO_GRADE = 0.75, 20
AT_EASE_FROM = 0.8
_MOST_FACTS_SHOWN = 4
_TABLES = Skill.MULTIPLICATION_FACTS
_DIVISION = Skill.DIVISION_FACTS
_SKILLS = frozenset(Skill)


@dataclass(frozen=True)
class Need:
    """`topic` is a topic of practice, or the rules of the game."""

    topic: str
    evidence: Message
    # About the share of the questions concerned that went wrong. It is lower on few answers.
    severity: float
    # The answers that show it. An old need may have none among the recent ones.
    misses: Sequence[Evidence] = ()
    # The name of the mistake, for a habit.
    mistake: str = ""
    facts: Sequence[Fact] = ()
    # The skill that it lies in. A problem or 13 × 6 lies in none.
    skill: Skill | None = None
    # That skill goes well on the whole.
    is_partial: bool = False

    @property
    def example(self) -> Evidence | None:
        """The latest wrong answer of the most frequent kind. Asking for help gives none."""
        wrong = [answer for answer in self.misses if not answer.is_right]
        kinds = Counter(answer.error for answer in wrong if answer.error != UNEXPLAINED)
        return max(reversed(wrong), key=lambda answer: kinds[answer.error], default=None)


def needs(learner: Learner) -> list[Need]:
    """One for each topic. Those in a fragile skill come first, and those in a sound one last."""
    headed, found = answers_by_skill(learner), dict[str, Need]()
    # Before the × sign, halves are the only answers that are logged with the tables.
    has_products = any(one.calculation and not is_half(one.calculation) for one in headed[_TABLES])
    sources = _from_habits, _from_tables, _from_topics, _from_skills, _from_facts, _from_divisions
    for source in sources:
        for need in source(learner):
            if has_products or _TABLES not in _skills_of(need.topic):
                found.setdefault(need.topic, _with_its_cause(need, found.values()))
    placed = [_placed(need, headed) for need in list(found.values()) or _spread_thinly(learner)]
    wholes = {need.topic: need for need in placed}

    def rank(need: Need) -> tuple[bool, bool, float, bool]:
        state = learner.mastery.state(need.skill or need.topic)
        whole = wholes.get(need.skill or need.topic, need)
        # One table is a sharper lesson than all the tables, if most of the misses lie in it.
        explains = 3 * sum(one in need.misses for one in whole.misses) >= 2 * len(whole.misses)
        return state is not MasteryState.FRAGILE, need.is_partial, -whole.severity, not explains

    placed.sort(key=lambda need: (need.topic in _SKILLS, -need.severity))
    return sorted(placed, key=rank)


def next_step(found: Sequence[Need]) -> Message:
    """The title of these needs, which have one topic."""
    topic = found[0].topic
    if topic not in _SKILLS:
        return TOPICS[topic].name
    name = say(f"skill.{topic}")
    return say("need.in_part", skill=name) if any(need.is_partial for need in found) else name


def without_repeats(found: Iterable[Need]) -> Iterator[Need]:
    """Leave out a need that has an earlier one's evidence, or half of its facts or more."""
    told, named = list[Message](), set[Fact]()
    for need in found:
        facts = set(need.facts[:_MOST_FACTS_SHOWN] if need.evidence.key == "need.facts" else ())
        if need.evidence not in told and not (facts and 2 * len(facts & named) >= len(facts)):
            told.append(need.evidence)
            named |= facts
            yield need


def without_need(learner: Learner) -> Message:
    """What can be said of a child who has no need. "No difficulty" takes evidence too."""
    if facts := known_weak_facts(learner):
        return say("parent.practise", what=listed(facts))
    latest = arithmetic_answers(learner)[-LATEST:]
    if len(latest) < LATEST:
        return say("parent.play_more")
    right, state = successes(latest), learner.mastery.state
    is_at_ease = right >= AT_EASE_FROM * LATEST and MasteryState.FRAGILE not in map(state, TOPICS)
    return say("need.none" if is_at_ease else "need.unclear", right=right, answers=LATEST)


def is_struggling(learner: Learner) -> bool:
    return bool(_spread_thinly(learner))


def skill_counted(skill: Skill, is_beyond_facts: bool, is_problem: bool) -> Skill | None:
    """The heading that an answer counts under. A problem, 13 × 6 and 350 ÷ 10 have none."""
    return None if is_problem or (skill in (_TABLES, _DIVISION) and is_beyond_facts) else skill


def answers_by_skill(learner: Learner) -> dict[Skill | None, list[Evidence]]:
    found: dict[Skill | None, list[Evidence]] = {skill: [] for skill in (None, *Skill)}
    for answer in learner.recent:
        found[_skill_of(answer)].append(answer)
    return found


def arithmetic_answers(learner: Learner) -> list[Evidence]:
    """The recent ones, but for what a first check asked to see how far the child could go."""
    beyond = beyond_the_level(learner)
    return [
        answer
        for answer in learner.recent
        if answer.skill is not Skill.RULES and not (answer.first_check and answer in beyond)
    ]


def successes(answers: Iterable[Evidence]) -> int:
    return sum(answer.is_unaided for answer in answers)


def listed(facts: Sequence[Fact]) -> Maths:
    return in_a_row(map(str, facts[:_MOST_FACTS_SHOWN]))


def name_in_text(topic: str) -> Message:
    if topic in HEADINGS:
        return say(f"skill_in_text.{topic}")
    return say("need.named", topic=TOPICS[topic].name)


def _fact(answer: Evidence) -> Fact | None:
    return answer.calculation and fact_of(answer.calculation)


def _skill_of(answer: Evidence) -> Skill | None:
    if answer.skill is _DIVISION:
        is_beyond = not answer.is_division_fact
    else:
        is_beyond = not _fact(answer) and bool(answer.topics)
    return skill_counted(answer.skill, is_beyond, answer.is_problem)


def _skills_of(topic: str) -> tuple[Skill, ...]:
    return TOPICS[topic].skills if topic in TOPICS else (Skill.RULES,)


def _misses(answers: Iterable[Evidence]) -> list[Evidence]:
    return [answer for answer in answers if not answer.is_unaided]


def _go_badly(answers: Sequence[Evidence]) -> bool:
    count = len(answers)
    return count >= ANSWERS_TO_JUDGE_A_SKILL and successes(answers) < FRAGILE_BELOW * count


def _severity(right: int, answers: int) -> float:
    return (answers - right) / (answers + ANSWERS_TO_JUDGE_A_SKILL)


def _placed(need: Need, headed: dict[Skill | None, list[Evidence]]) -> Need:
    [(skill, _)] = Counter(_skills_of(need.topic) or map(_skill_of, need.misses)).most_common(1)
    own = headed[skill] if skill else []
    is_sound = len(own) >= ANSWERS_TO_GRADE and successes(own) >= REACHED_FROM * len(own)
    return replace(need, skill=skill, is_partial=is_sound)


def _topic_to_practise(answer: Evidence) -> str:
    """The topic whose rounds and sheets ask such questions."""
    is_a_half = answer.calculation and is_half(answer.calculation)
    is_like_its_skill = _fact(answer) and not (is_a_half or answer.is_problem)
    return answer.topics[0].id if answer.topics and not is_like_its_skill else answer.skill.value


def _most_missed_topic(misses: Iterable[Evidence]) -> str:
    counts = Counter(map(_topic_to_practise, misses))
    return max(counts, key=lambda topic: (counts[topic], topic in _SKILLS, topic))


def _from_habits(learner: Learner) -> Iterator[Need]:
    for habit in habits(learner):
        made = [answer for answer in learner.recent if answer.error == habit.mistake]
        topic, name = _most_missed_topic(made), say(f"mistake.{habit.mistake}")
        evidence = say("need.habit", mistake=name, times=habit.times, occasions=habit.occasions)
        severity = _severity(habit.occasions - habit.times, habit.occasions)
        shown = [answer for answer in made if _topic_to_practise(answer) == topic]
        yield Need(topic, evidence, severity, shown, habit.mistake)


def _with_its_cause(need: Need, known: Iterable[Need]) -> Need:
    """A habit that was found elsewhere is named here too, if it gave half of these misses."""
    for habit in (one for one in known if one.mistake and not need.mistake and not need.facts):
        made = [answer for answer in need.misses if answer.error == habit.mistake]
        if made and 2 * len(made) >= len(need.misses):
            return replace(need, evidence=habit.evidence, misses=made, mistake=habit.mistake)
    return need


def _for_facts(learner: Learner, topic: str, facts: Sequence[Fact]) -> Need:
    shown = [learner.mastery.estimate(fact) for fact in facts[:_MOST_FACTS_SHOWN]]
    right, answers = sum(one.right for one in shown), sum(one.answers for one in shown)
    evidence = say("need.facts", facts=listed(facts), right=right, answers=answers)
    misses = [one for one in _misses(learner.recent) if _fact(one) in facts]
    return Need(topic, evidence, _severity(right, answers), misses, facts=facts)


def _from_tables(learner: Learner) -> Iterator[Need]:
    weak, missed = known_weak_facts(learner, _TABLES), learner.mastery.weakest(_TABLES)
    for topic in TABLE_TOPICS:
        own = [fact for fact in weak if topic.table in fact[1:]]
        if len(own) >= LEAST_FACTS:
            yield _for_facts(learner, topic.id, own)
        elif learner.mastery.state(topic.id) is MasteryState.FRAGILE:
            yield _for_facts(learner, topic.id, [one for one in missed if topic.table in one[1:]])


def _from_facts(learner: Learner) -> Iterator[Need]:
    """Weak facts that are not all of one table."""
    for skill in FACT_SKILLS:
        weak = known_weak_facts(learner, skill)
        in_a_table = skill is _TABLES and any(
            all(topic.table in fact[1:] for fact in weak) for topic in TABLE_TOPICS
        )
        if len(weak) >= LEAST_FACTS and not in_a_table:
            yield _for_facts(learner, skill.value, weak)


def _from_divisions(learner: Learner) -> Iterator[Need]:
    """A few divisions that keep being missed, among many that go well."""
    weak = learner.mastery.fragile_divisions()
    if len(weak) >= LEAST_FACTS:
        named = weak[:_MOST_FACTS_SHOWN]
        shown = [learner.mastery.divisions[one] for one in named]
        right, answers = sum(one.right for one in shown), sum(one.answers for one in shown)
        facts = in_a_row(one.left_side for one in named)
        evidence = say("need.facts", facts=facts, right=right, answers=answers)
        misses = [one for one in _misses(learner.recent) if one.calculation in weak]
        yield Need(_DIVISION.value, evidence, _severity(right, answers), misses)


def _from_topics(learner: Learner) -> Iterator[Need]:
    """A missed fact of the tables, such as 5 × 4, is no reason to teach a procedure."""
    by_topic: dict[Topic, list[Evidence]] = {topic: [] for topic in NARROW_TOPICS}
    for answer in learner.recent:
        for topic in answer.topics:
            if topic in by_topic and not (topic.nature is Nature.PROCEDURE and _fact(answer)):
                by_topic[topic].append(answer)
    for topic, answers in by_topic.items():
        right, count = successes(latest := answers[-LATEST:]), len(latest)
        if _go_badly(latest) and not learner.mastery.has_mastered(topic.id):
            evidence = say("need.skill", skill=topic.name, right=right, answers=count)
            yield Need(topic.id, evidence, _severity(right, count), _misses(latest))


def _from_skills(learner: Learner) -> Iterator[Need]:
    """A skill that is fragile, or shaky of late and not reached before."""
    headed = answers_by_skill(learner)
    for skill in HEADINGS:
        own, state = learner.mastery.estimate(skill), learner.mastery.state(skill)
        count = min(own.answers, LATEST)
        right = count - own.missed_of_last(count)
        is_shaky = (
            state is MasteryState.IN_PROGRESS
            and count >= LEAST_ANSWERS
            and right < SHAKY_BELOW * count
            and successes(headed[skill]) < REACHED_FROM * len(headed[skill])
        )
        if is_shaky or state is MasteryState.FRAGILE:
            evidence = say("need.skill", skill=name_in_text(skill), right=right, answers=count)
            facts = known_weak_facts(learner, skill) if skill in FACT_SKILLS else []
            misses = _misses(headed[skill][-LATEST:])
            yield Need(skill.value, evidence, _severity(right, count), misses, facts=facts)


def _spread_thinly(learner: Learner) -> list[Need]:
    """A child who misses much has a need, though no one skill has enough answers to show it."""

    def need(key: str, answers: Sequence[Evidence], misses: list[Evidence]) -> list[Need]:
        topic, right = _most_missed_topic(misses), successes(answers)
        shown = [answer for answer in misses if _topic_to_practise(answer) == topic]
        evidence = say(key, right=right, answers=len(answers))
        return [Need(topic, evidence, _severity(right, len(answers)), shown)]

    answers = arithmetic_answers(learner)
    for latest in (answers[-LATEST:], answers[-ANSWERS_TO_JUDGE_A_LEVEL:]):
        if _go_badly(latest):
            return need("need.overall", latest, _misses(latest))
    # The check stands for as long as the level that it suggests.
    is_fresh = sum(not answer.first_check for answer in answers) < ANSWERS_TO_JUDGE_A_LEVEL
    check = next(reversed(learner.first_checks.values()), ())
    if is_fresh and went_badly(check):
        return need("need.first_check", check, _misses(check))
    return []
