"""One pupil's period cut in two, to show parents what has changed."""

from datetime import date
from math import sqrt
from typing import NamedTuple

import pandas as pd

from exercises.messages import Message, say

DOTS = 10
LEAST_QUESTIONS = 10
# Luck gives a child who has not changed a larger gain one time in twenty.
_STANDARD_ERRORS = 1.645


class Share(NamedTuple):
    successes: int
    answers: int

    @property
    def out_of_ten(self) -> int:
        """The share is rounded to the nearest dot, but 0 means no success at all."""
        nearest = (2 * DOTS * self.successes + self.answers) // (2 * self.answers)
        return max(nearest, int(self.successes > 0))


class Stretch(NamedTuple):
    """The answers from a first day to a last one."""

    first: date
    last: date
    share: Share


def stretches(tries: pd.DataFrame) -> list[Stretch]:
    """Return the earlier and the later half of the days played.

    If a half has too few answers, the days stay together. If they too have too few, return nothing.
    """
    counted = tries[tries["counted"]]
    days = sorted(set(counted["day"]))
    is_early = counted["day"].isin(days[: len(days) // 2])
    for parts in ([counted[is_early], counted[~is_early]], [counted]):
        if min(map(len, parts)) >= LEAST_QUESTIONS:
            return list(map(_stretch, parts))
    return []


def period_sentence(parts: list[Stretch]) -> Message:
    """Return the sentence that says what the chart of these `stretches` shows."""
    if not parts:
        return say("report.too_few")
    before, after = parts[0].share, parts[-1].share
    if has_improved(before, after):
        return say("report.improved")
    if has_improved(after, before):
        return say("report.declined")
    right, answers = map(sum, zip(*(one.share for one in parts), strict=True))
    return say("report.counts", count=right, answers=answers)


def has_improved(before: Share, after: Share) -> bool:
    """The gain must be a whole dot, and more than luck usually gives."""
    gain = after.successes / after.answers - before.successes / before.answers
    mean = (before.successes + after.successes) / (before.answers + after.answers)
    error = sqrt(mean * (1 - mean) * (1 / before.answers + 1 / after.answers))
    return after.out_of_ten > before.out_of_ten and gain > _STANDARD_ERRORS * error


def _stretch(tries: pd.DataFrame) -> Stretch:
    first, last = (date.fromordinal(int(day)) for day in (tries["day"].min(), tries["day"].max()))
    return Stretch(first, last, Share(int(tries["success"].sum()), len(tries)))
