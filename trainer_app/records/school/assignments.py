"""Work that the teacher has set."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from math import ceil
from typing import Any

from exercises.messages import Message, YamsError, say
from exercises.play import fluency
from exercises.topics.catalogue import TOPICS
from exercises.tutor.first_check import FIRST_CHECK
from trainer_app.records.school.pupils import Pupil, pupils_by_id
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id
from trainer_app.records.storage.times import WEEK

FROM_A_LINK = "link."
GROUP_SESSIONS = 2
LONGEST_HOLIDAY = 5 * WEEK
CHECKS = (FIRST_CHECK, *fluency.CHECKS)
# All that a task's topic may be. With none, the task is games.
TASK_TOPICS = {topic: topic for topic in ("", *TOPICS, *CHECKS)}


@dataclass(frozen=True)
class Task:
    """So many games or, with a topic, rounds of practice or checks."""

    count: int
    topic: str = ""


@dataclass(frozen=True)
class Assignment:
    id: str
    pupils: list[str]
    tasks: list[Task]
    # Games count from this moment, which may be to come.
    since: datetime
    due: date

    @property
    def starts(self) -> date:
        return self.since.date()


def task_text(task: Task) -> Message:
    if task.topic in CHECKS:
        return say(f"task_check.{task.topic}")
    if task.topic:
        return say("task.practice", topic=TOPICS[task.topic].name, count=task.count)
    return say("task.games", count=task.count)


def task_for_adults(task: Task) -> Message:
    """A check goes by the syllabus's name, where the child reads a friendlier one."""
    return say(f"check_name.{task.topic}") if task.topic in CHECKS else task_text(task)


def tasks_for(pupil: Pupil | None, tasks: Iterable[Task]) -> list[Task]:
    """A pupil with no × sign gets all but a timed check of the tables."""
    return [task for task in tasks if not pupil or fluency.can_be_set(task.topic, pupil.switches)]


def left_out(pupils: Iterable[Pupil], tasks: Collection[Task]) -> list[Pupil]:
    """Those who would not get all these tasks."""
    return [pupil for pupil in pupils if len(tasks_for(pupil, tasks)) < len(tasks)]


def assign(
    folder: Folder,
    pupil_ids: Iterable[str],
    tasks: Iterable[Task],
    due: date,
    starts: date | None = None,
) -> int:
    """Returns how many pupils get it: one who already has these tasks for that day does not."""
    pupils, wanted = _checked(pupil_ids, tasks, due, starts)
    with folder.writing():
        known = pupils_by_id(folder)
        if not any(tasks_for(known.get(pupil), wanted) for pupil in pupils):
            raise YamsError("error.no_times_sign")
        pupils = _still_without(folder, pupils, wanted, due)
        _store_fitted(folder, Assignment(timed_id("w"), pupils, wanted, _since(starts), due))
    return len(pupils)


def assign_to_group(folder: Folder, pupil_ids: Iterable[str], topic: str, today: date) -> int:
    """Practice on the need that they share."""
    return assign(folder, pupil_ids, [Task(GROUP_SESSIONS, TOPICS[topic].id)], today + WEEK)


def change_work(
    folder: Folder,
    shown: Assignment,
    pupil_ids: Iterable[str],
    tasks: Iterable[Task],
    due: date,
    starts: date,
) -> None:
    """What was done still counts. A pupil whom `shown` leaves out keeps the work as it was."""
    pupils, wanted = _checked(pupil_ids, tasks, due, starts)
    with folder.writing():
        before = next((one for one in all_assignments(folder) if one.id == shown.id), None)
        if before is None:
            raise YamsError("error.work_gone")
        if others := [one for one in before.pupils if one not in (*shown.pupils, *pupils)]:
            store_work(folder, replace(before, id=timed_id("w"), pupils=others))
        since = shown.since if starts == shown.starts else _since(starts)
        if not _store_fitted(folder, Assignment(shown.id, pupils, wanted, since, due)):
            raise YamsError("error.no_times_sign")


def next_time(work: Assignment, today: date) -> Assignment:
    """The same work, due on the same weekday. It starts today, or once the first has ended.

    A child takes the first check once, so it is left out. There may then be no task.
    """
    work = replace(work, tasks=_repeatable(work))
    if work.due <= today:
        due = work.due + WEEK * ((today - work.due) // WEEK + 1)
        return replace(work, since=_since(today), due=due)
    later = WEEK * max(1, ceil((work.due - work.starts) / WEEK))
    return replace(work, since=_since(work.starts + later), due=work.due + later)


def _repeatable(work: Assignment) -> list[Task]:
    return [task for task in work.tasks if task.topic != FIRST_CHECK]


def repeat(folder: Folder, work: Assignment, today: date) -> int:
    """Returns how many pupils get it."""
    again = next_time(work, today)
    return assign(folder, again.pupils, again.tasks, again.due, again.starts)


def latest_week(folder: Folder, pupil_ids: Collection[str], today: date) -> list[Assignment]:
    """The latest week of work that has ended, even before a holiday."""
    ended = [
        replace(work, tasks=tasks)
        for work in assignments_among(folder, pupil_ids)
        if today - LONGEST_HOLIDAY <= work.due <= today and (tasks := _repeatable(work))
    ]
    return [work for work in ended if work.due > ended[-1].due - WEEK]


def last_week(folder: Folder, pupil_ids: Collection[str], today: date) -> list[Assignment]:
    """What is not yet set again, of the latest week."""
    left = (
        replace(
            work, pupils=_still_without(folder, work.pupils, work.tasks, next_time(work, today).due)
        )
        for work in latest_week(folder, pupil_ids, today)
    )
    return [work for work in left if work.pupils]


def repeat_last_week(folder: Folder, pupil_ids: Collection[str], today: date) -> int:
    """Returns how many assignments it sets: none at a second call."""
    with folder.writing():
        return sum(
            bool(repeat(folder, work, today)) for work in last_week(folder, pupil_ids, today)
        )


def _checked(
    pupil_ids: Iterable[str], tasks: Iterable[Task], due: date, starts: date | None
) -> tuple[list[str], list[Task]]:
    """Two tasks on one topic become one, or each round would count for both."""
    counts = Counter[str]()
    for task in tasks:
        counts[task.topic] += task.count
    pupils = list(pupil_ids)
    wanted = [Task(count, topic) for topic, count in counts.items() if count > 0]
    if not pupils or not wanted:
        raise YamsError("error.empty_assignment")
    if starts and starts > due:
        raise YamsError("error.due_before_start")
    return pupils, wanted


def _still_without(folder: Folder, pupils: list[str], tasks: list[Task], due: date) -> list[str]:
    known, same = pupils_by_id(folder), [one for one in all_assignments(folder) if one.due == due]
    return [
        pupil
        for pupil in pupils
        if (own := tasks_for(known.get(pupil), tasks))
        and not any(work.tasks == own and pupil in work.pupils for work in same)
    ]


def _store_fitted(folder: Folder, work: Assignment) -> bool:
    """Pupils who get only some of the tasks have their own assignment. Returns if any has one."""
    known, parts = pupils_by_id(folder), dict[tuple[Task, ...], list[str]]()
    for pupil in work.pupils:
        if own := tasks_for(known.get(pupil), work.tasks):
            parts.setdefault(tuple(own), []).append(pupil)
    for place, tasks in enumerate(sorted(parts, key=len, reverse=True)):
        key = timed_id("w") if place else work.id
        store_work(folder, replace(work, id=key, pupils=parts[tasks], tasks=list(tasks)))
    return bool(parts)


def _since(starts: date | None) -> datetime:
    """What was played earlier today does not count toward work that is set now."""
    now = times.now()
    if starts is None or starts == now.date():
        return now
    return times.local(datetime.combine(starts, time.min))


def receive_work(folder: Folder, pupil_id: str, work: Iterable[Assignment]) -> None:
    """At home: the work of a homework link, in place of that of earlier links."""
    prefix = f"{FROM_A_LINK}{pupil_id}."
    with folder.writing():
        folder.run("DELETE FROM assignments WHERE instr(id, ?) = 1", prefix)
        for number, one in enumerate(work):
            store_work(folder, replace(one, id=f"{prefix}{number}", pupils=[pupil_id]))


def store_work(folder: Folder, work: Assignment) -> None:
    row = work.id, json.dumps(list(map(vars, work.tasks))), work.since.isoformat(), str(work.due)
    folder.run("DELETE FROM assignments WHERE id = ?", work.id)
    folder.add("assignments", [row])
    folder.add("assigned", [(work.id, pupil) for pupil in work.pupils])


def withdraw(folder: Folder, assignment_id: str, pupil_ids: Collection[str]) -> None:
    """From these pupils alone: one who has changed class since keeps it."""
    rows = [(assignment_id, pupil) for pupil in pupil_ids]
    folder.run_each("DELETE FROM assigned WHERE assignment = ? AND pupil = ?", rows)


def all_assignments(folder: Folder) -> list[Assignment]:
    """The one due first comes first."""
    rows = folder.rows(
        "SELECT id, (SELECT group_concat(pupil, ' ') FROM (SELECT pupil FROM assigned"
        " WHERE assignment = id ORDER BY rowid)), tasks, since, due FROM assignments"
        " ORDER BY due, id"
    )
    return [
        read_work(key, pupils.split(), json.loads(tasks), *days)
        for key, pupils, tasks, *days in rows
    ]


def assignments_of(folder: Folder, pupil_id: str, due_from: date) -> list[Assignment]:
    """A pupil's work that is due from that day on, with the earlier work that overlaps it."""
    rows = folder.rows(
        "SELECT * FROM assignments WHERE EXISTS"
        " (SELECT 1 FROM assigned WHERE assignment = id AND pupil = ?) ORDER BY due, id",
        pupil_id,
    )
    own = [read_work(key, [pupil_id], json.loads(tasks), *days) for key, tasks, *days in rows]
    return with_overlapping(own, due_from)


def with_overlapping(own: Sequence[Assignment], due_from: date) -> list[Assignment]:
    """Of one pupil's work, in the order in which it is due: all that decides what they have done
    of the work due from that day on. Earlier work takes games too while it is under way.
    """
    for work in reversed(own):
        if work.due >= due_from:
            due_from = min(due_from, work.starts)
    return [work for work in own if work.due >= due_from]


def read_work(key: str, pupils: list[str], tasks: Any, since: str, due: str) -> Assignment:
    wanted = [Task(int(task["count"]), TASK_TOPICS[task["topic"]]) for task in tasks]
    start = times.local(datetime.fromisoformat(since))
    return Assignment(key, pupils, wanted, start, date.fromisoformat(due))


def assignments_among(folder: Folder, pupil_ids: Collection[str]) -> list[Assignment]:
    """The work of some of these pupils, cut down to them."""
    cut = (
        replace(work, pupils=[one for one in pupil_ids if one in work.pupils])
        for work in all_assignments(folder)
    )
    return [work for work in cut if work.pupils]
