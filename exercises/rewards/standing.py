"""How far a child has come, in the counts that earn something. None of them ever falls."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from exercises.tutor.learner import Learner

# The same for a slow child as for a quick one, which is what brings their earnings close.
STARS_FOR_A_DAY = 30
ANSWERS_IN_A_DAY = 5


@dataclass(frozen=True)
class Standing:
    # For each day, the answers that the child worked out, at once or not.
    worked: Counter[int] = field(default_factory=Counter)
    corrections: int = 0
    facts: int = 0
    topics: frozenset[str] = frozenset()
    games: int = 0
    rounds: int = 0

    @property
    def days(self) -> list[int]:
        """Those on which the child really played."""
        return [day for day, count in self.worked.items() if count >= ANSWERS_IN_A_DAY]

    @property
    def stars(self) -> int:
        return sum(map(_stars_of_a_day, self.worked.values()))

    def stars_until(self, last_day: int) -> int:
        return sum(_stars_of_a_day(count) for day, count in self.worked.items() if day <= last_day)


def _stars_of_a_day(worked: int) -> int:
    return worked + STARS_FOR_A_DAY * (worked >= ANSWERS_IN_A_DAY)


def standing_of(learner: Learner, games: int, rounds: int) -> Standing:
    facts, topics = len(learner.facts_at), frozenset(learner.topics_at)
    return Standing(learner.worked, learner.corrections, facts, topics, games, rounds)


def standing_before(
    learner: Learner, latest: Learner, games: int, rounds: int, last_told: float
) -> Standing:
    """The standing before a game. `latest` has seen that game's answers and no others.

    `last_told` is the second of the last end card. All that was mastered since counts as new,
    even in a game that was given up.
    """
    return Standing(
        learner.worked - latest.worked,
        learner.corrections - latest.corrections,
        bisect_right(learner.facts_at, last_told),
        frozenset(topic for topic, second in learner.topics_at.items() if second <= last_told),
        games,
        rounds,
    )
