"""`assignments.json`: work that the teacher has set."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from math import ceil

from exercises.messages import Message, YamsError, say
from exercises.play import fluency
from exercises.topics.catalogue import TOPICS
from exercises.tutor.first_check import FIRST_CHECK
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import timed_id

ASSIGNMENTS_FILE = "assignments.json"
FROM_A_LINK = "link."
GROUP_SESSIONS = 2
WEEK = timedelta(weeks=1)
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


def assign(
    folder: Folder,
    pupil_ids: Iterable[str],
    tasks: Iterable[Task],
    due: date,
    starts: date | None = None,
) -> int:
    """Returns how many pupils get it: one who already has these tasks for that day does not."""
    pupils, wanted = _checked(pupil_ids, tasks, due, starts)
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        if pupils := _still_without(folder, pupils, wanted, due):
            table[timed_id("w")] = _stored(pupils, wanted, _since(starts), due)
    return len(pupils)


def assign_to_group(folder: Folder, pupil_ids: Iterable[str], topic: str, today: date) -> int:
    """Practice on the need that they share, or games where it has no practice of its own."""
    task = Task(GROUP_SESSIONS, topic if topic in TOPICS else "")
    return assign(folder, pupil_ids, [task], today + WEEK)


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
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        if shown.id not in table:
            raise YamsError("error.work_gone")
        before = table[shown.id]
        if others := [one for one in before["pupils"] if one not in (*shown.pupils, *pupils)]:
            table[timed_id("w")] = {**before, "pupils": others}
        since = shown.since if starts == shown.starts else _since(starts)
        table[shown.id] = _stored(pupils, wanted, since, due)


def next_time(work: Assignment, today: date) -> Assignment:
    """The same work, due on the same weekday. It starts today, or once the first has ended."""
    if work.due <= today:
        due = work.due + WEEK * ((today - work.due) // WEEK + 1)
        return replace(work, since=_since(today), due=due)
    later = WEEK * max(1, ceil((work.due - work.starts) / WEEK))
    return replace(work, since=_since(work.starts + later), due=work.due + later)


def repeat(folder: Folder, work: Assignment, today: date) -> int:
    """Returns how many pupils get it."""
    again = next_time(work, today)
    return assign(folder, again.pupils, again.tasks, again.due, again.starts)


def last_week(folder: Folder, pupil_ids: Collection[str], today: date) -> list[Assignment]:
    """The latest week of work that has ended, even before a holiday, and is not yet set again."""
    ended = [
        work
        for work in assignments_among(folder, pupil_ids)
        if today - LONGEST_HOLIDAY <= work.due <= today
    ]
    left = (
        replace(
            work, pupils=_still_without(folder, work.pupils, work.tasks, next_time(work, today).due)
        )
        for work in ended
        if work.due > ended[-1].due - WEEK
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
    same = [work for work in all_assignments(folder) if (work.tasks, work.due) == (tasks, due)]
    return [pupil for pupil in pupils if not any(pupil in work.pupils for work in same)]


def _since(starts: date | None) -> datetime:
    """What was played earlier today does not count toward work that is set now."""
    now = times.now()
    if starts is None or starts == now.date():
        return now
    return datetime.combine(starts, time.min).astimezone()


def receive_work(folder: Folder, pupil_id: str, work: Iterable[Assignment]) -> None:
    """At home: the work of a homework link, in place of that of earlier links."""
    prefix = f"{FROM_A_LINK}{pupil_id}."
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        for key in [key for key in table if key.startswith(prefix)]:
            del table[key]
        for number, one in enumerate(work):
            table[f"{prefix}{number}"] = _stored([pupil_id], one.tasks, one.since, one.due)


def _stored(pupils: list[str], tasks: list[Task], since: datetime, due: date) -> dict[str, object]:
    wanted = [vars(task) for task in tasks]
    return {"pupils": pupils, "tasks": wanted, "since": since.isoformat(), "due": str(due)}


def withdraw(folder: Folder, assignment_id: str, pupil_ids: Collection[str]) -> None:
    """From these pupils alone: one who has changed class since keeps it."""
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        if stored := table.get(assignment_id):
            stored["pupils"] = [one for one in stored["pupils"] if one not in pupil_ids]
            if not stored["pupils"]:
                del table[assignment_id]


def all_assignments(folder: Folder) -> list[Assignment]:
    """The one due first comes first."""
    try:
        found = [
            Assignment(
                key,
                list(stored["pupils"]),
                [Task(int(t["count"]), TASK_TOPICS[t["topic"]]) for t in stored["tasks"]],
                datetime.fromisoformat(stored["since"]).astimezone(),
                date.fromisoformat(stored["due"]),
            )
            for key, stored in folder.read_json(ASSIGNMENTS_FILE).items()
        ]
    except (KeyError, TypeError, ValueError, OSError) as error:
        raise StorageError("error.damaged_file", file=ASSIGNMENTS_FILE) from error
    return sorted(found, key=lambda assignment: assignment.due)


def assignments_among(folder: Folder, pupil_ids: Collection[str]) -> list[Assignment]:
    """The work of some of these pupils, cut down to them."""
    cut = (
        replace(work, pupils=[one for one in pupil_ids if one in work.pupils])
        for work in all_assignments(folder)
    )
    return [work for work in cut if work.pupils]


def hand_over(folder: Folder, successors: dict[str, str | None]) -> None:
    """Give each of these pupils' work to their successor, or to nobody."""
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        for key, stored in list(table.items()):
            pupils = (successors.get(pupil, pupil) for pupil in stored["pupils"])
            stored["pupils"] = list(dict.fromkeys(filter(None, pupils)))
            if not stored["pupils"]:
                del table[key]
