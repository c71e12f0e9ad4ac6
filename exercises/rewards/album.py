"""The album: a sticker for each topic mastered, and for so many facts known by heart."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from exercises.questions.levels import Level, Switches
from exercises.rewards.standing import Standing
from exercises.topics.catalogue import MIXED, TOPICS, topics_at
from exercises.topics.topic import Topic
from exercises.tutor.drills import facts_at, skills_at
from exercises.tutor.facts import FACT_SKILLS
from exercises.tutor.mastery import (
    ANSWERS_TO_JUDGE_A_FACT,
    CALCULATIONS_TO_MASTER_A_TOPIC,
    Estimate,
    Mastery,
    facts_of,
)

FACT_COUNTS = (1, 3, 6, 10, 15, 20, 30, 40, 55, 75, 100)
PAGES = ("counts", "game", "tables", "facts", "procedure", "problems")
# A bar is never full before its sticker has come.
NEARLY = 0.9


@dataclass(frozen=True)
class Sticker:
    picture: str
    # It is earned by a topic, or else by a number of facts.
    topic: Topic | None = None
    facts: int = 0

    @property
    def goal(self) -> str:
        return self.topic.id if self.topic else f"facts_{self.facts}"

    @property
    def page(self) -> str:
        if self.topic is None:
            return "counts"
        return "tables" if self.topic.table else "game" if self.topic.skills else self.topic.nature

    @property
    def practice(self) -> str:
        """The topic of the round that leads to it."""
        return self.topic.id if self.topic else MIXED

    def is_earned(self, standing: Standing, stuck: Collection[str] = ()) -> bool:
        """One that the child has seen in the album stays, whatever becomes of the answers."""
        is_reached = self.goal in standing.topics if self.topic else standing.facts >= self.facts
        return is_reached or self.goal in stuck

    def nearness(self, standing: Standing, mastery: Mastery) -> float:
        """From 0 to 1, for one that is not earned yet."""
        if self.topic is None:
            return standing.facts / self.facts
        if facts := facts_of(self.goal):
            steps = (_steps_taken(mastery.estimate(fact)) for fact in facts)
            return NEARLY * sum(steps) / (len(facts) * ANSWERS_TO_JUDGE_A_FACT)
        own = mastery.estimate(self.goal)
        latest = min(own.answers, 10)
        breadth = len(own.solved) / CALCULATIONS_TO_MASTER_A_TOPIC
        return NEARLY * min(((latest - own.missed_of_last(latest)) / 10) ** 2, breadth)


def _steps_taken(own: Estimate) -> int:
    return ANSWERS_TO_JUDGE_A_FACT if own.is_mastered else min(own.right, 2)


def all_stickers(pictures: Sequence[str]) -> list[Sticker]:
    """A topic's number never changes, so neither does its picture."""
    for_topics = pictures[len(FACT_COUNTS) :]
    counts = zip(pictures, FACT_COUNTS, strict=False)
    return [Sticker(picture, facts=count) for picture, count in counts] + [
        Sticker(for_topics[topic.number - 1], topic)
        for topic in TOPICS.values()
        if 0 < topic.number <= len(for_topics)
    ]


def within_reach(stickers: Sequence[Sticker], level: Level, switches: Switches) -> list[Sticker]:
    topics = topics_at(level, switches)
    facts = sum(len(facts_at(level, one)) for one in skills_at(switches) if one in FACT_SKILLS)
    return [one for one in stickers if (one.topic in topics if one.topic else one.facts <= facts)]


def nearest(missing: Sequence[Sticker], standing: Standing, mastery: Mastery) -> Sticker | None:
    return max(missing, key=lambda sticker: sticker.nearness(standing, mastery), default=None)
