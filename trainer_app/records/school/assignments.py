"""`assignments.json`: work that the teacher has set."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from exercises.messages import Message, YamsError, say
from exercises.tutor.drills import TOPICS
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import timed_id

ASSIGNMENTS_FILE = "assignments.json"
FROM_A_LINK = "link."
GROUP_SESSIONS = 2
GROUP_TIME = timedelta(weeks=1)


@dataclass(frozen=True)
class Task:
    """So many games or, with a topic, rounds of practice."""

    count: int
    topic: str = ""


@dataclass(frozen=True)
class Assignment:
    id: str
    pupils: list[str]
    tasks: list[Task]
    since: datetime
    due: date


def task_text(task: Task) -> Message:
    if task.topic:
        return say("task.practice", topic=TOPICS[task.topic].name, count=task.count)
    return say("task.games", count=task.count)


def assign(folder: Folder, pupil_ids: Iterable[str], tasks: Iterable[Task], due: date) -> None:
    pupils, wanted = list(pupil_ids), [task for task in tasks if task.count > 0]
    if not pupils or not wanted:
        raise YamsError("error.empty_assignment")
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        table[timed_id("w")] = _stored(pupils, wanted, times.now(), due)


def assign_to_group(folder: Folder, pupil_ids: Iterable[str], topic: str, today: date) -> None:
    """Practice on the need that they share, or games where it has no practice of its own."""
    task = Task(GROUP_SESSIONS, topic if topic in TOPICS else "")
    assign(folder, pupil_ids, [task], today + GROUP_TIME)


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
                [
                    Task(int(t["count"]), t["topic"] and TOPICS[t["topic"]].id)
                    for t in stored["tasks"]
                ],
                datetime.fromisoformat(stored["since"]).astimezone(),
                date.fromisoformat(stored["due"]),
            )
            for key, stored in folder.read_json(ASSIGNMENTS_FILE).items()
        ]
    except (KeyError, TypeError, ValueError, OSError) as error:
        raise StorageError("error.damaged_file", file=ASSIGNMENTS_FILE) from error
    return sorted(found, key=lambda assignment: assignment.due)


def hand_over(folder: Folder, successors: dict[str, str | None]) -> None:
    """Give each of these pupils' work to their successor, or to nobody."""
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        for key, stored in list(table.items()):
            pupils = (successors.get(pupil, pupil) for pupil in stored["pupils"])
            stored["pupils"] = list(dict.fromkeys(filter(None, pupils)))
            if not stored["pupils"]:
                del table[key]
