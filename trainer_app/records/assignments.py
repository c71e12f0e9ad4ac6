"""`assignments.json`: work that the teacher has set. What is done is read from finished games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from exercises.messages import Message, YamsError, say
from exercises.play.activities import Mode
from exercises.tutor.drills import TOPICS
from trainer_app.records import times
from trainer_app.records.finished_games import read_games
from trainer_app.records.folder import Folder, StorageError
from trainer_app.records.ids import timed_id

ASSIGNMENTS_FILE = "assignments.json"
DAYS_SHOWN_LATE = 7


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
    pupils, wanted = list(pupil_ids), [vars(task) for task in tasks if task.count > 0]
    if not pupils or not wanted:
        raise YamsError("error.empty_assignment")
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        since = times.now().isoformat()
        table[timed_id("w")] = {"pupils": pupils, "tasks": wanted, "since": since, "due": str(due)}


def withdraw(folder: Folder, assignment_id: str) -> None:
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        table.pop(assignment_id, None)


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
    except (KeyError, TypeError, ValueError) as error:
        raise StorageError("error.damaged_file", file=ASSIGNMENTS_FILE) from error
    return sorted(found, key=lambda assignment: assignment.due)


def done_by(folder: Folder, assignment: Assignment, pupil_id: str) -> list[int]:
    """For each task, how much of it the pupil has done since it was set."""
    topics = [
        game.topic if game.mode == Mode.PRACTICE else ""
        for game in read_games(folder, pupil_id).games
        if game.is_complete and game.time >= assignment.since
    ]
    return [min(topics.count(task.topic), task.count) for task in assignment.tasks]


def is_done(assignment: Assignment, done: list[int]) -> bool:
    return done == [task.count for task in assignment.tasks]


def work_of(folder: Folder, pupil_id: str) -> list[tuple[Assignment, list[int]]]:
    """What the child sees: all work until it is due, and unfinished work a little longer."""
    today = times.now().date()
    own = [
        (assignment, done_by(folder, assignment, pupil_id))
        for assignment in all_assignments(folder)
        if pupil_id in assignment.pupils and (today - assignment.due).days <= DAYS_SHOWN_LATE
    ]
    return [(work, done) for work, done in own if work.due >= today or not is_done(work, done)]


def hand_over(folder: Folder, successors: dict[str, str | None]) -> None:
    """Give each of these pupils' work to their successor, or to nobody."""
    with folder.editing_json(ASSIGNMENTS_FILE) as table:
        for key, stored in list(table.items()):
            pupils = (successors.get(pupil, pupil) for pupil in stored["pupils"])
            stored["pupils"] = list(dict.fromkeys(filter(None, pupils)))
            if not stored["pupils"]:
                del table[key]
