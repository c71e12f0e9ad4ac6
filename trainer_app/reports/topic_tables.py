"""A line for each topic of the syllabus: the period's counts, and today's state."""

from dataclasses import dataclass

import pandas as pd

from exercises.questions.skills import HEADINGS
from exercises.topics.catalogue import NARROW_TOPICS, TOPICS, topics_at
from exercises.topics.topic import Topic
from exercises.tutor.mastery import MasteryState
from trainer_app.content import levels
from trainer_app.records.school.pupils import Pupil
from trainer_app.reports.frames import ClassData
from trainer_app.reports.headings import COMMON

LISTED = [
    *NARROW_TOPICS,
    *(topic for topic in TOPICS.values() if topic.id in HEADINGS and topic.id not in COMMON),
]


@dataclass(frozen=True)
class TopicLine:
    topic: Topic
    successes: int
    answers: int
    state: MasteryState


def topic_lines(data: ClassData) -> dict[str, list[TopicLine]]:
    """Return, by pupil's id, their level's topics and any other that they have worked on.

    A fact of the tables, such as 5 × 4, does not bring in a later level's procedure.
    """
    found = _counts(data.tries[data.tries["counted"]])

    def lines(pupil: Pupil) -> list[TopicLine]:
        own, state = topics_at(levels()[pupil.level], pupil.switches), data.learners[pupil.id]
        return [
            TopicLine(topic, successes, answers, state.mastery.state(topic.id))
            for topic in LISTED
            for successes, answers, facts in [found.get((pupil.id, topic.id), (0, 0, 0))]
            if topic in own or answers > (0 if topic.skills else facts)
        ]

    return {pupil.id: lines(pupil) for pupil in data.pupils}


def _counts(tries: pd.DataFrame) -> dict[tuple[str, str], tuple[int, int, int]]:
    """By pupil and topic: successes, answers, and the answers that are facts."""
    sets = tries.groupby(["pupil", "topics"], observed=True).agg(
        successes=("success", "sum"), answers=("success", "size"), facts=("fact", "count")
    )
    table = sets.reset_index()
    table["topics"] = [str(names).split() for names in table["topics"]]
    sums = table.explode("topics").groupby(["pupil", "topics"], observed=True).sum()
    return {
        (pupil, topic): (successes, answers, facts)
        for pupil, topic, successes, answers, facts in sums.reset_index().to_numpy().tolist()
    }
