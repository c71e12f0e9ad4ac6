"""The pace at which a child starts a game, from their latest answers."""

from statistics import median

from exercises.questions.levels import Level
from exercises.questions.pace import Pace
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Learner

LATEST_ANSWERS = 60
FACTS_TO_JUDGE_SPEED = 3
# Children's median time for one fact is about 7.5 s (see `play/duration.py`).
# Time is judged only as a game starts, so a slow child may be taken for quick in their first game.
QUICK_MS = 6000


def pace_of(learner: Learner, level: Level) -> Pace:
    """Answers at another level say little of this one. Only single facts are judged by time."""
    answers = [one for one in learner.recent if one.calculation and one.level == level.id]
    latest = answers[-LATEST_ANSWERS:]
    facts = [one for one in latest if one.calculation and fact_of(one.calculation)]
    times = [one.ms for one in facts if one.ms and one.is_unaided]
    is_slow = len(times) >= FACTS_TO_JUDGE_SPEED and median(times) > QUICK_MS
    pace = Pace(level.number, is_slow=is_slow)
    for answer in latest:
        pace = pace.after(answer.is_unaided)
    return pace
