"""How much of the teacher's work a pupil has done, read from their finished games."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from exercises.play.activities import SHORT_GAMES
from trainer_app.computed_once import computed_once
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.assignments import (
    Assignment,
    all_assignments,
    assignments_among,
    assignments_of,
    tasks_for,
    with_overlapping,
)
from trainer_app.records.school.pupils import find_pupil, pupils_by_id
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

DAYS_SHOWN_LATE = 7
WRONG_CLOCK = timedelta(weeks=20)


@dataclass(frozen=True)
class WorkStatus:
    """Pupils are given by id. `done_late` are among `done`, and `begun` among `not_done`."""

    work: Assignment
    done: list[str]
    done_late: list[str]
    not_done: list[str]
    # By pupil, how much of each task they have done.
    counts: dict[str, list[int]]
    is_late: bool

    @computed_once
    def begun(self) -> dict[str, int]:
        """How many games and rounds each has finished."""
        return {one: sum(self.counts[one]) for one in self.not_done if any(self.counts[one])}


# By assignment's id and topic, the days of the games that count for it.
Shares = dict[tuple[str, str], list[date]]


def _share_out(folder: Folder, pupil_id: str, own: Sequence[Assignment]) -> Shares:
    """Each game counts for one assignment: the one due soonest, or else the latest that is late.

    Late work comes last, so a child who missed a week is not behind in every week after it.
    Ids decide nothing, since a device gives its work other ids than the school.
    """
    shares: Shares = {(work.id, task.topic): [] for work in own for task in work.tasks}
    in_order = sorted(own, key=lambda work: (work.due, work.since, repr(work.tasks)))
    first = min((work.since for work in own), default=None)
    for time, topic in sorted(_finished(folder, pupil_id, first) if first else []):
        wanting = [
            work
            for work in in_order
            for task in work.tasks
            if task.topic == topic
            and work.since <= time
            and len(shares[work.id, topic]) < task.count
        ]
        if wanting:
            paid = next((work for work in wanting if work.due >= time.date()), wanting[-1])
            shares[paid.id, topic].append(time.date())
    return shares


def _counts(shares: Shares, work: Assignment, last_day: date = date.max) -> list[int]:
    """For each task, how much of it was done by that day."""
    days = (shares.get((work.id, task.topic), []) for task in work.tasks)
    return [sum(day <= last_day for day in played) for played in days]


def _finished(folder: Folder, pupil_id: str, since: datetime) -> list[tuple[datetime, str]]:
    """When each game, round and check was finished, and its topic. A game has none.

    A stage of the journey or a day's game is shorter than the game that a teacher sets.
    """
    games = [game for game in read_games(folder, pupil_id) if game.mode not in SHORT_GAMES]
    return [(game.time, game.topic) for game in games if game.is_complete and game.time >= since]


def is_done(assignment: Assignment, done: list[int]) -> bool:
    return done == [task.count for task in assignment.tasks]


def is_current(assignment: Assignment) -> bool:
    """Work that has yet to start is current too: a homework link carries it ahead."""
    return (times.now().date() - assignment.due).days <= DAYS_SHOWN_LATE


def work_to_send(folder: Folder, pupil_ids: Collection[str]) -> list[Assignment]:
    """What these pupils' devices need to count as the school does, cut down to who needs it."""
    found, due_from = all_assignments(folder), times.now().date() - timedelta(DAYS_SHOWN_LATE)
    needed = {(work.id, pupil) for pupil in pupil_ids for work in _deciding(found, pupil, due_from)}
    cut = (
        replace(work, pupils=[pupil for pupil in work.pupils if (work.id, pupil) in needed])
        for work in found
    )
    return [work for work in cut if work.pupils]


def _deciding(found: Sequence[Assignment], pupil_id: str, due_from: date) -> list[Assignment]:
    return with_overlapping([work for work in found if pupil_id in work.pupils], due_from)


def has_started(assignment: Assignment, today: date) -> bool:
    """A start months away comes from a wrong clock, which must not hide the work."""
    return not today < assignment.starts <= today + WRONG_CLOCK


def work_of(folder: Folder, pupil_id: str) -> list[tuple[Assignment, list[int]]]:
    """What the child sees: work from its start until it is due, and longer if unfinished."""
    today, pupil = times.now().date(), find_pupil(folder, pupil_id)
    deciding = assignments_of(folder, pupil_id, today - timedelta(DAYS_SHOWN_LATE))
    shares = _share_out(folder, pupil_id, deciding)
    # A link may bring a check of the tables, and the × sign may be taken away after it was set.
    fitted = [
        replace(work, tasks=tasks_for(pupil, work.tasks))
        for work in deciding
        if has_started(work, today) and is_current(work)
    ]
    own = [(work, _counts(shares, work)) for work in fitted if work.tasks]
    return [(work, done) for work, done in own if work.due >= today or not is_done(work, done)]


def status_of(folder: Folder, work: Assignment, today: date) -> WorkStatus:
    found, known = all_assignments(folder), pupils_by_id(folder)
    shares = {one: _share_out(folder, one, _deciding(found, one, work.due)) for one in work.pupils}
    counts = {pupil: _counts(shares[pupil], work) for pupil in work.pupils}

    def has_done(pupil: str, done: list[int]) -> bool:
        own = tasks_for(known.get(pupil), work.tasks)
        pairs = zip(work.tasks, done, strict=True)
        return bool(own) and all(count == task.count for task, count in pairs if task in own)

    done = [pupil for pupil in counts if has_done(pupil, counts[pupil])]
    not_done = [pupil for pupil in counts if pupil not in done]
    return WorkStatus(
        work,
        done,
        done_late=[one for one in done if not has_done(one, _counts(shares[one], work, work.due))],
        not_done=not_done,
        counts=counts,
        is_late=work.due < today and bool(not_done),
    )


def this_week(folder: Folder, pupil_ids: Collection[str], today: date) -> list[WorkStatus]:
    """Work under way, then what has ended this week or is still late. The widest comes first."""
    monday = times.monday_of(today)
    statuses = [
        status_of(folder, work, today)
        for work in assignments_among(folder, pupil_ids)
        if has_started(work, today) and is_current(work)
    ]
    return sorted(
        (status for status in statuses if status.work.due >= monday or status.is_late),
        key=lambda status: (status.work.due < today, -len(status.work.pupils)),
    )
