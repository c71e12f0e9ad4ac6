"""A mistake is a habit only when it recurs well above what luck would give."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from exercises.questions.calculations import Calculation
from exercises.questions.question import Form, drill_question
from exercises.questions.skills import WRITTEN
from exercises.tutor.diagnosis import ABOUT_THE_RULES, MISTAKES
from exercises.tutor.learner import Evidence, Learner
from exercises.yams.dice import Dice

LEAST_TIMES = 4
LEAST_SHARE = 0.2
LUCK = 0.001
NEAR = 5
LEAST_CHANCE = 0.05

_ABOUT_THE_RULES = {rule.__name__ for rule in ABOUT_THE_RULES}
_PLACES = {name: place for place, (name, _) in enumerate(MISTAKES)}


@dataclass(frozen=True)
class Habit:
    mistake: str
    times: int
    # The recent questions on which this mistake could be made.
    occasions: int


def habits(learner: Learner) -> list[Habit]:
    """The most frequent first."""
    made = Counter(answer.error for answer in learner.recent if not answer.is_right)
    found = [_habit(learner, name) for name, _ in MISTAKES if made[name] >= LEAST_TIMES]
    return sorted(filter(None, found), key=lambda habit: -habit.times)


def _habit(learner: Learner, mistake: str) -> Habit | None:
    """Luck is weighed first: it needs only the wrong answers, and each chance is slow to find."""
    wrong = [answer for answer in learner.recent if not answer.is_right]
    times = sum(answer.error == mistake for answer in wrong)
    chances = [chance for answer in wrong if (chance := _chance(answer, mistake))]
    if _at_least(times, len(chances), sum(chances) / len(chances)) >= LUCK:
        return None
    occasions = sum(_chance(answer, mistake) > 0 for answer in learner.recent)
    return Habit(mistake, times, occasions) if times >= LEAST_SHARE * occasions else None


def _chance(answer: Evidence, mistake: str) -> float:
    """That a slip on this question would pass for the mistake; 0 if nothing could."""
    if mistake in _ABOUT_THE_RULES or answer.calculation is None:
        could = mistake in _ABOUT_THE_RULES and answer.calculation is None
        return LEAST_CHANCE if could or answer.error == mistake else 0
    form = Form.COLUMNS if answer.skill in WRITTEN.values() else Form.WRITTEN
    chance = _chance_on(answer.calculation, answer.dice, form, mistake)
    return chance or (LEAST_CHANCE if answer.error == mistake else 0)


@lru_cache(maxsize=16384)
def _chance_on(calculation: Calculation, dice: Dice, form: Form, mistake: str) -> float:
    """A wrong number that an earlier rule predicts too is that rule's, and does not count."""
    question, place = drill_question(calculation, form, dice), _PLACES[mistake]
    own = {wrong for wrong in MISTAKES[place].predict(question) if wrong >= 0}
    own.discard(calculation.answer)
    for earlier in MISTAKES[:place]:
        if not own:
            return 0
        own -= earlier.predict(question)
    near = sum(abs(wrong - calculation.answer) <= NEAR for wrong in own)
    return max(near / (2 * NEAR), LEAST_CHANCE) if own else 0


def _at_least(times: int, trials: int, chance: float) -> float:
    return sum(
        comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)
        for hits in range(times, trials + 1)
    )
