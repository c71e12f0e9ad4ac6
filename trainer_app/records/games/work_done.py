"""How much of the teacher's work a pupil has done, read from their finished games."""

from exercises.play.activities import Mode
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.assignments import Assignment, all_assignments
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

DAYS_SHOWN_LATE = 7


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


def is_current(assignment: Assignment) -> bool:
    return (times.now().date() - assignment.due).days <= DAYS_SHOWN_LATE


def work_of(folder: Folder, pupil_id: str) -> list[tuple[Assignment, list[int]]]:
    """What the child sees: all work until it is due, and unfinished work a little longer."""
    today = times.now().date()
    own = [
        (assignment, done_by(folder, assignment, pupil_id))
        for assignment in all_assignments(folder)
        if pupil_id in assignment.pupils and is_current(assignment)
    ]
    return [(work, done) for work, done in own if work.due >= today or not is_done(work, done)]
