"""All that decides a pupil's weeks, in one value that a link or a sync takes home."""

import json
import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from exercises.messages import YamsError
from exercises.topics.catalogue import TOPICS
from trainer_app.records.homework.calendar import Calendar, calendar_of
from trainer_app.records.homework.goals import Goal, Goals, checked_goal, goals_of
from trainer_app.records.homework.plans import MOST_WEEKS, Plan, plan_of, topics_to_plan
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import WEEK, monday_of

# A page that is printed at the end of a year serves for the next one.
SENT_AHEAD = timedelta(days=90)
# In a link, a changed week is the letter that comes its topic's number after this one.
_FIRST_LETTER, _UNCHANGED = ord("0"), "."
_NUMBERED = {chr(_FIRST_LETTER + topic.number): topic.id for topic in TOPICS.values()}


@dataclass(frozen=True)
class Routine:
    goals: Goals
    calendar: Calendar
    plan: Plan | None

    def goal_on(self, day: date) -> Goal:
        """Return the goal on `day`. The earliest goal also applies to the days before it."""
        return [self.goals[0][1], *(goal for since, goal in self.goals if since <= day)][-1]

    def topic_on(self, day: date, pupil: Pupil) -> str:
        """The plan's topic, unless the pupil cannot practise it, as with no × sign."""
        week = self.calendar.number_of(day)
        topic = self.plan.topic(pupil.level, week) if self.plan and week is not None else ""
        return topic if topic in topics_to_plan(pupil.level, pupil.switches) else ""


def routine_of(folder: Folder, pupil: Pupil, day: date, ahead: timedelta = timedelta()) -> Routine:
    """The school's routine if one has come to this device, or else this folder's own."""
    if text := folder.value("SELECT json FROM school_routines WHERE pupil = ?", pupil.id):
        return read_routine(json.loads(text))
    calendar = calendar_of(read_settings(folder), day, ahead)
    goals = goals_of(folder, pupil, monday_of(day) - WEEK)
    return Routine(goals, calendar, plan_of(folder, pupil.class_name))


def forget_class(folder: Folder, class_name: str) -> None:
    """Erase the class's goals, its plan and its written methods."""
    with folder.writing():
        for table in ("class_goals", "plans", "class_methods"):
            folder.run(f"DELETE FROM {table} WHERE class_name = ?", class_name)


def has_school_routine(folder: Folder, pupil_id: str) -> bool:
    return bool(folder.value("SELECT 1 FROM school_routines WHERE pupil = ?", pupil_id))


def receive_routine(folder: Folder, pupil_id: str, routine: Routine) -> None:
    folder.run(
        "INSERT INTO school_routines VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2"
        " WHERE json <> ?2",
        *(pupil_id, json.dumps(_part(routine))),
    )


def routine_part(folder: Folder, pupil: Pupil, today: date) -> list[Any]:
    """What a link or a sync carries: of the plan's changes, only those of the pupil's level."""
    return _part(routine_of(folder, pupil, today, SENT_AHEAD), pupil.level)


def _part(routine: Routine, only_level: str = "") -> list[Any]:
    start, plan = routine.calendar.start, routine.plan
    goals = [[(since - start) // WEEK, *goal] for since, goal in routine.goals]
    part: list[Any] = [str(start), routine.calendar.weeks, goals]
    if not plan:
        return part
    changes = {
        level: "".join(
            chr(_FIRST_LETTER + TOPICS[weeks[week]].number) if week in weeks else _UNCHANGED
            for week in range(max(weeks, default=0) + 1)
        )
        for level, weeks in plan.changes.items()
        if only_level in ("", level)
    }
    return [*part, plan.shipped, *([changes] if changes else [])]


def read_routine(part: Any) -> Routine:
    """Read untrusted cells. Bad ones raise Python's own errors, and extra ones are ignored."""
    cells: list[Any] = [*part, "", ""]
    start, (weeks, goals, shipped, changes) = date.fromisoformat(cells[0]), cells[1:5]
    if not (2000 <= start.year < 2200 and start.weekday() == 0 and goals):
        raise ValueError(part)
    if not re.fullmatch(r"[ -~]{0,120}", weeks) or not isinstance(shipped, str):
        raise ValueError(part)
    try:
        read = [(start + WEEK * int(at), checked_goal(Goal(int(d), int(q)))) for at, d, q in goals]
    except (YamsError, OverflowError) as error:
        raise ValueError(part) from error
    topics = {
        level: {at: _NUMBERED[one] for at, one in enumerate(text[:MOST_WEEKS]) if one in _NUMBERED}
        for level, text in (changes or {}).items()
    }
    plan = Plan(shipped, topics) if shipped else None
    return Routine(tuple(sorted(read)), Calendar(start, weeks), plan)
