"""What a child needs help with, and which children share a need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from exercises.messages import Message, say
from exercises.questions.skills import ARITHMETIC, Skill
from exercises.topics.catalogue import TOPICS
from exercises.topics.syllabus import SYLLABUS
from exercises.topics.topic import Nature, Topic
from exercises.tutor.advice import known_weak_facts
from exercises.tutor.diagnosis import UNEXPLAINED
from exercises.tutor.facts import fact_of
from exercises.tutor.habits import habits
from exercises.tutor.learner import Evidence, Learner

SMALLEST_GROUP = 3
LARGEST_GROUP = 6
_LATEST = 20
_LEAST_ANSWERS = 8
_SHAKY_BELOW = 0.7
# Lower, as among so many topics some would be shaky by luck.
_TOPIC_SHAKY_BELOW = 0.6


@dataclass(frozen=True)
class Need:
    """`topic` is a topic of practice, or the rules of the game."""

    topic: str
    evidence: Message
    # The share of the questions concerned that went wrong.
    severity: float
    # A wrong answer that shows it. A child who always asks for help has none.
    example: Evidence | None = None
    is_habit: bool = False


@dataclass(frozen=True)
class Group:
    topic: str
    members: list[tuple[str, Need]]

    @property
    def pupils(self) -> list[str]:
        return [pupil for pupil, _ in self.members]


def topic_title(topic: str) -> Message:
    is_skill = topic in tuple(Skill)
    return say(f"skill.{topic}") if is_skill else TOPICS[topic].name


def suggested_activity(topic: str) -> Message:
    if topic in tuple(Skill):
        return say(f"activity.{topic}")
    found = TOPICS[topic]
    if found.table:
        return say("group.table_activity", table=found.table)
    if found.nature is Nature.PROBLEMS:
        return say("group.problems_activity")
    key = "group.facts_activity" if found.nature is Nature.FACTS else "group.procedure_activity"
    return say(key, example=found.example)


def needs(learner: Learner) -> list[Need]:
    """One for each topic, the most pressing first."""
    found: dict[str, Need] = {}
    for source in (_from_habits, _from_facts, _from_topics, _from_skills):
        for need in source(learner):
            found.setdefault(need.topic, need)
    return sorted(found.values(), key=lambda need: -need.severity)


def form_groups(needs_of: Mapping[str, Sequence[Need]]) -> tuple[list[Group], list[str]]:
    """Groups in which each child is once, and the children whose needs too few others share."""
    left = {pupil: {need.topic: need for need in own} for pupil, own in needs_of.items() if own}
    groups: list[Group] = []
    while True:
        shared = Counter(topic for own in left.values() for topic in own)
        topics = [topic for topic, count in shared.items() if count >= SMALLEST_GROUP]
        if not topics:
            return groups, list(left)
        # One table is a sharper lesson than all the tables, and a topic than its whole skill.
        topic = max(
            topics,
            key=lambda one: (one.startswith("table_"), shared[one], one not in tuple(Skill), one),
        )
        members = [(pupil, own[topic]) for pupil, own in left.items() if topic in own]
        members.sort(key=lambda member: -member[1].severity)
        parts = -(-len(members) // LARGEST_GROUP)
        for part in range(parts):
            chosen = members[part * len(members) // parts : (part + 1) * len(members) // parts]
            groups.append(Group(topic, chosen))
        for pupil, _ in members:
            del left[pupil]


def groups_to_help(learners: Mapping[str, Learner]) -> list[Group]:
    """Every child with a need, once: the most pressing groups, then those alone or in pairs."""
    needs_of = {pupil: needs(learner) for pupil, learner in learners.items()}
    groups, alone = form_groups(needs_of)
    few: dict[str, list[tuple[str, Need]]] = {}
    for pupil in alone:
        need = needs_of[pupil][0]
        few.setdefault(need.topic, []).append((pupil, need))
    groups += [Group(topic, members) for topic, members in few.items()]
    return sorted(
        groups,
        key=lambda group: (
            len(group.members) < SMALLEST_GROUP,
            -sum(need.severity for _, need in group.members),
        ),
    )


def example_of(group: Group, names: Mapping[str, str]) -> Message:
    """One member's own wrong answer. Its cause is named only where it is a habit."""
    pupil, need = max(group.members, key=lambda one: (one[1].is_habit, bool(one[1].example)))
    wrong, name = need.example, names[pupil]
    if wrong is None:
        return say("example.evidence", name=name, evidence=need.evidence)
    if wrong.typed is None:
        asked = (
            wrong.calculation.equation() if wrong.calculation else " ".join(map(str, wrong.dice))
        )
        return say("example.on_paper", name=name, question=asked)
    if wrong.calculation:
        question, right = wrong.calculation.equation(), wrong.calculation.answer
        told = say("example.answer", name=name, question=question, typed=wrong.typed, right=right)
    else:
        dice = " ".join(map(str, wrong.dice))
        told = say("example.points", name=name, dice=dice, typed=wrong.typed)
    if need.is_habit:
        return say("example.habit", example=told, mistake=say(f"mistake.{wrong.error}"))
    return say("example.slip", example=told)


def _typical_wrong(answers: Iterable[Evidence]) -> Evidence | None:
    """The latest of the most frequent kind, and one with a likely cause before any other."""
    wrong = [answer for answer in answers if not answer.is_right]
    kinds = Counter(answer.error for answer in wrong if answer.error != UNEXPLAINED)
    return max(reversed(wrong), key=lambda answer: kinds[answer.error], default=None)


def _from_habits(learner: Learner) -> Iterator[Need]:
    for habit in habits(learner):
        made = [answer for answer in learner.recent if answer.error == habit.mistake]
        [(skill, _)] = Counter(answer.skill for answer in made).most_common(1)
        example = _typical_wrong(answer for answer in made if answer.skill is skill)
        name = say(f"mistake.{habit.mistake}")
        evidence = say("need.habit", mistake=name, times=habit.times, occasions=habit.occasions)
        yield Need(skill, evidence, habit.times / habit.occasions, example, is_habit=True)


def _from_facts(learner: Learner) -> Iterator[Need]:
    mastery = learner.mastery
    for skill in (Skill.MULTIPLICATION_FACTS, Skill.ADDITION_FACTS):
        weak = known_weak_facts(learner, skill)
        topics = {skill.value: weak} if len(weak) >= 3 else {}
        for topic in TOPICS.values():
            own = [fact for fact in weak if topic.table in fact[1:]]
            if topic.skills == (skill,) and len(own) >= 3:
                topics = {topic.id: own, **topics}
        for name, facts in topics.items():
            shown = [mastery.estimate(fact) for fact in facts[:4]]
            right, answers = sum(one.right for one in shown), sum(one.answers for one in shown)
            listed = ", ".join(map(str, facts[:4]))
            evidence = say("need.facts", facts=listed, right=right, answers=answers)
            example = _typical_wrong(
                one
                for one in learner.recent
                if one.calculation and fact_of(one.calculation) in facts
            )
            yield Need(name, evidence, 1 - right / answers, example)


def _from_topics(learner: Learner) -> Iterator[Need]:
    """A missed fact of the tables, such as 5 × 4, is no reason to teach a procedure."""
    by_topic: dict[Topic, list[Evidence]] = {topic: [] for topic in SYLLABUS}
    for answer in learner.recent:
        is_fact = answer.calculation and fact_of(answer.calculation)
        for topic in answer.topics:
            if topic in by_topic and not (is_fact and topic.nature is Nature.PROCEDURE):
                by_topic[topic].append(answer)
    for topic, answers in by_topic.items():
        latest = answers[-_LATEST:]
        right = sum(answer.is_unaided for answer in latest)
        if len(latest) >= _LEAST_ANSWERS and right < _TOPIC_SHAKY_BELOW * len(latest):
            evidence = say("need.skill", skill=topic.name, right=right, answers=len(latest))
            yield Need(topic.id, evidence, 1 - right / len(latest), _typical_wrong(latest))


def _from_skills(learner: Learner) -> Iterator[Need]:
    for skill in ARITHMETIC:
        answers = [answer for answer in learner.recent if answer.skill is skill][-_LATEST:]
        latest = [answer.is_unaided for answer in answers]
        is_shaky = learner.mastery.chance(skill) < _SHAKY_BELOW
        if is_shaky and len(latest) >= _LEAST_ANSWERS and sum(latest) < _SHAKY_BELOW * len(latest):
            name = say(f"skill_in_text.{skill}")
            evidence = say("need.skill", skill=name, right=sum(latest), answers=len(latest))
            yield Need(skill, evidence, 1 - sum(latest) / len(latest), _typical_wrong(answers))
