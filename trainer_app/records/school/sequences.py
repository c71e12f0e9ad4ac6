"""The ready sequences of `data/sequences.toml`: a level's work, week by week, for each period."""

import tomllib
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache

from exercises.messages import YamsError
from trainer_app.content import DATA
from trainer_app.records.school.assignments import CHECKS, WEEK, Task, assign, tasks_for
from trainer_app.records.school.pupils import pupils_by_id
from trainer_app.records.storage.folder import Folder

# The French school year has five periods. These are the holidays, about, that lead into each.
_PERIOD_STARTS = {1: (7, 5), 2: (10, 18), 3: (12, 19), 4: (2, 15), 5: (4, 12)}
SCHOOL_PERIODS = tuple(_PERIOD_STARTS)
TO_FRIDAY = timedelta(4)
MONDAYS_OFFERED = 10

Week = list[Task]


@cache
def _shipped() -> dict[str, dict[str, list[list[str]]]]:
    return tomllib.loads((DATA / "sequences.toml").read_text("utf-8"))


def ready_weeks(level: str, period: int) -> list[Week]:
    return [_week(names) for names in _shipped().get(level, {}).get(f"period_{period}", [])]


def _week(names: list[str]) -> Week:
    """Its check, a game, two rounds on its first topic and one on each other."""
    checks = [Task(1, name) for name in names if name in CHECKS]
    first, *others = (name for name in names if name not in CHECKS)
    return [*checks, Task(1), Task(2, first), *(Task(1, name) for name in others)]


def usual_period(today: date) -> int:
    in_order = sorted(_PERIOD_STARTS, key=_PERIOD_STARTS.__getitem__)
    begun = [period for period in in_order if _PERIOD_STARTS[period] <= (today.month, today.day)]
    return (begun or in_order)[-1]


def first_mondays(today: date) -> list[date]:
    """This week's is among them until its Friday comes."""
    monday = today - timedelta(today.weekday())
    first = monday if today < monday + TO_FRIDAY else monday + WEEK
    return [first + WEEK * number for number in range(MONDAYS_OFFERED)]


def assign_weeks(
    folder: Folder, plans: Sequence[tuple[list[str], list[Week]]], monday: date, today: date
) -> int:
    """Each plan is some pupils and their weeks. A week with no task is left free.

    Returns how many assignments it sets: none at a second call.
    """
    known = pupils_by_id(folder)
    wanted = [
        (pupils, tasks, monday + WEEK * number)
        for pupils, weeks in plans
        for number, tasks in enumerate(weeks)
        if any(task.count for one in pupils for task in tasks_for(known.get(one), tasks))
    ]
    if not wanted:
        raise YamsError("error.empty_assignment")
    with folder.writing():
        return sum(
            bool(assign(folder, pupils, tasks, start + TO_FRIDAY, max(start, today)))
            for pupils, tasks, start in wanted
        )
