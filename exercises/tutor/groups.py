"""Which children share a need, and what the teacher can do with them."""

from collections.abc import Mapping
from dataclasses import dataclass

from exercises.messages import Message, say
from exercises.questions.skills import Skill
from exercises.topics.catalogue import TOPICS
from exercises.topics.topic import Nature
from exercises.tutor.learner import Learner
from exercises.tutor.needs import Need, is_struggling, needs, next_step

SMALLEST_GROUP = 3
LARGEST_GROUP = 6


@dataclass(frozen=True)
class Group:
    topic: str
    members: list[tuple[str, Need]]

    @property
    def pupils(self) -> list[str]:
        return [pupil for pupil, _ in self.members]

    @property
    def title(self) -> Message:
        return next_step([need for _, need in self.members])


def form_groups(first_needs: Mapping[str, Need]) -> list[Group]:
    """Each child is in the group of their most pressing need. A large group is cut evenly."""
    by_topic: dict[str, list[tuple[str, Need]]] = {}
    for pupil, need in sorted(first_needs.items(), key=lambda member: -member[1].severity):
        by_topic.setdefault(need.topic, []).append((pupil, need))
    return [
        Group(topic, members[part * len(members) // parts : (part + 1) * len(members) // parts])
        for topic, members in by_topic.items()
        for parts in [-(-len(members) // LARGEST_GROUP)]
        for part in range(parts)
    ]


def groups_to_help(learners: Mapping[str, Learner]) -> list[Group]:
    """Every child with a need, once. Those who miss much come first, then the larger groups."""
    first = {pupil: own[0] for pupil, learner in learners.items() if (own := needs(learner))}
    struggling = {pupil for pupil in first if is_struggling(learners[pupil])}
    return sorted(
        form_groups(first),
        key=lambda group: (
            struggling.isdisjoint(group.pupils),
            len(group.members) < SMALLEST_GROUP,
            -sum(need.severity for _, need in group.members),
        ),
    )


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


def example_of(group: Group, names: Mapping[str, str]) -> Message:
    """One member's own wrong answer. Its cause is named only where it is a habit."""
    pupil, need = max(group.members, key=lambda one: (bool(one[1].mistake), bool(one[1].example)))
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
    if need.mistake:
        return say("example.habit", example=told, mistake=say(f"mistake.{wrong.error}"))
    return say("example.slip", example=told)
