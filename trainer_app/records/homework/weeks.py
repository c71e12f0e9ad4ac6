"""A pupil's week, Monday to Sunday. The child's, the parents' and the teacher's pages show it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from exercises.tutor.learner import Verdict
from trainer_app.records.answers.progress import first_tries
from trainer_app.records.answers.rows import BLANK
from trainer_app.records.homework.goals import DAYS_IN_A_WEEK, Goal
from trainer_app.records.homework.receipts import received_until
from trainer_app.records.homework.routines import routine_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.times import monday_of


class State(StrEnum):
    DONE = "done"
    BEGUN = "begun"
    NOT_PLAYED = "not_played"
    NOTHING_RECEIVED = "nothing_received"


@dataclass(frozen=True)
class Week:
    monday: date
    goal: Goal
    is_holiday: bool
    # The plan's topic for this pupil, if there is one.
    topic: str
    # The calculations of each day.
    counts: tuple[int, ...]
    # Whether the child has answered at all, if only by guessing.
    has_played: bool
    # Where work comes by file, the date of the last file, or `date.min` if none has come.
    known_until: date | None = None

    @property
    def asks_for_work(self) -> bool:
        return self.goal.days > 0 and not self.is_holiday

    @property
    def days(self) -> int:
        """The days that reached the goal's number of calculations."""
        return sum(count >= self.goal.questions for count in self.counts)

    @property
    def is_done(self) -> bool:
        return 0 < self.goal.days <= self.days

    @property
    def state(self) -> State:
        if self.has_played:
            return State.DONE if self.is_done else State.BEGUN
        is_unknown = self.known_until and self.known_until < self.monday
        return State.NOTHING_RECEIVED if is_unknown else State.NOT_PLAYED


def week_of(folder: Folder, pupil: Pupil, day: date, by_file: bool = False) -> Week:
    """Each question counts once, right or wrong. A guess and an item left blank do not."""
    monday, counts = monday_of(day), [0] * DAYS_IN_A_WEEK
    first = monday.toordinal()
    with folder.reading():
        routine = routine_of(folder, pupil, day)
        tries = first_tries(folder, pupil.id, first, first + DAYS_IN_A_WEEK - 1)
        known_until = (received_until(folder, pupil.id) or date.min) if by_file else None
    answered = [one for one in tries if not (one[-1] and one[-1][0] == BLANK)]
    for ordinal, _, _, _, verdict, _, _ in answered:
        counts[ordinal - first] += verdict != Verdict.GUESS
    is_holiday, topic = routine.calendar.is_holiday(day), routine.topic_on(day, pupil)
    goal = routine.goal_on(day)
    return Week(monday, goal, is_holiday, topic, tuple(counts), bool(answered), known_until)
