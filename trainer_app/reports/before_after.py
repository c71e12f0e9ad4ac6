"""One pupil's period cut in two, to show parents what has changed."""

from dataclasses import dataclass
from datetime import date
from math import sqrt
from typing import NamedTuple

import pandas as pd

from exercises.questions.skills import HEADINGS, Skill

LEAST_QUESTIONS = 10
# Luck gives a child who has not changed a larger gain one time in twenty.
_STANDARD_ERRORS = 1.645


class Share(NamedTuple):
    successes: int
    answers: int

    @property
    def out_of_ten(self) -> int | None:
        """None with too few questions. Ten means no miss at all, and 0 no success."""
        if self.answers < LEAST_QUESTIONS:
            return None
        nearest = (20 * self.successes + self.answers) // (2 * self.answers)
        return min(max(nearest, int(self.successes > 0)), 9 + (self.successes == self.answers))


@dataclass(frozen=True)
class Half:
    """`days` are its first and last, if it has any."""

    days: tuple[date, date] | None
    shares: dict[Skill, Share]


def halves(tries: pd.DataFrame) -> tuple[Half, Half]:
    """The earlier and the later half of the days played. A single day is the later one."""
    counted = tries[tries["counted"] & (tries["skill"] != Skill.RULES.value)]
    days = sorted(set(counted["day"]))
    is_early = counted["day"].isin(days[: len(days) // 2])
    return _half(counted[is_early]), _half(counted[~is_early])


def has_improved(before: Share, after: Share) -> bool:
    """By a dot, and by more than luck usually gives: rounding alone can add a dot."""
    if before.out_of_ten is None or after.out_of_ten is None:
        return False
    gain = after.successes / after.answers - before.successes / before.answers
    mean = (before.successes + after.successes) / (before.answers + after.answers)
    error = sqrt(mean * (1 - mean) * (1 / before.answers + 1 / after.answers))
    return after.out_of_ten > before.out_of_ten and gain > _STANDARD_ERRORS * error


def _half(tries: pd.DataFrame) -> Half:
    results = {skill: tries.loc[tries["skill"] == skill.value, "success"] for skill in HEADINGS}
    days = [date.fromordinal(day) for day in set(tries["day"])]
    return Half(
        (min(days), max(days)) if days else None,
        {skill: Share(int(own.sum()), len(own)) for skill, own in results.items()},
    )
