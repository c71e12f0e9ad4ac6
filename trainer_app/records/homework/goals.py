"""The weekly goal: so many calculations on each of so many days."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.school.pupils import Pupil, get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import monday_of

DAYS_IN_A_WEEK = 7
MOST_QUESTIONS = 500


class Goal(NamedTuple):
    """A goal of 0 days means that there is no goal."""

    days: int = 3
    questions: int = 20


DEFAULT_GOAL = Goal()
# Each goal with the Monday from which it holds, the earliest first.
Goals = tuple[tuple[date, Goal], ...]


def checked_goal(goal: Goal) -> Goal:
    if not (0 <= goal.days <= DAYS_IN_A_WEEK and 1 <= goal.questions <= MOST_QUESTIONS):
        raise YamsError("weekly_goal.out_of_range", days=DAYS_IN_A_WEEK, questions=MOST_QUESTIONS)
    return goal


def set_class_goal(folder: Folder, class_name: str, goal: Goal, since: date) -> None:
    """Set the goal from the week of `since`. Earlier weeks and future goals do not change."""
    _store(folder, "class_goals", "class_name", class_name, goal, since)


def set_own_goal(
    folder: Folder, pupil_ids: Collection[str], goal: Goal | None, since: date
) -> None:
    """Give these pupils a goal in place of the class's. None gives them the class's again."""
    with folder.writing():
        for pupil_id in pupil_ids:
            _store(folder, "own_goals", "pupil", get_pupil(folder, pupil_id).id, goal, since)


def class_goal(folder: Folder, class_name: str, day: date) -> Goal:
    return _latest(_changes(folder, "class_goals", "class_name", class_name), day) or DEFAULT_GOAL


def own_goal(folder: Folder, pupil_id: str, day: date) -> Goal | None:
    return _latest(_changes(folder, "own_goals", "pupil", pupil_id), day)


def goals_of(folder: Folder, pupil: Pupil, first_monday: date) -> Goals:
    """The pupil's goal in the week of `first_monday`, and each later change of it.

    While the class has no goal, no pupil has one. Their own goals come back with the class's.
    """
    shared = _changes(folder, "class_goals", "class_name", pupil.class_name)
    own, found = _changes(folder, "own_goals", "pupil", pupil.id), list[tuple[date, Goal]]()
    for monday in sorted({max(one, first_monday) for one in (first_monday, *shared, *own)}):
        goal = _latest(shared, monday) or DEFAULT_GOAL
        if goal.days:
            goal = _latest(own, monday) or goal
        if not found or found[-1][1] != goal:
            found.append((monday, goal))
    return tuple(found)


def _store(folder: Folder, table: str, key: str, owner: str, goal: Goal | None, day: date) -> None:
    since, cells = str(monday_of(day)), checked_goal(goal) if goal else (None, None)
    with folder.writing():
        last = max(since, str(times.now().date()))
        folder.run(
            f"DELETE FROM {table} WHERE {key} = ? AND since BETWEEN ? AND ?", owner, since, last
        )
        folder.add(table, [(owner, since, *cells)], "ABORT")


def _changes(folder: Folder, table: str, key: str, owner: str) -> dict[date, Goal | None]:
    rows = folder.rows(f"SELECT since, days, questions FROM {table} WHERE {key} = ?", owner)
    return {
        date.fromisoformat(since): Goal(days, questions) if questions else None
        for since, days, questions in rows
    }


def _latest(changes: dict[date, Goal | None], day: date) -> Goal | None:
    return changes.get(max((since for since in changes if since <= day), default=date.min))
