"""All that is derived from a pupil's answers, as one value."""

from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.messages import Message
from exercises.questions.skills import Skill
from exercises.tutor.facts import Fact
from exercises.tutor.learner import Learner, Verdict
from trainer_app.records.answers.answer_files import Mark


class FirstTries(NamedTuple):
    """A table with one row for each question, kept by columns, as pandas takes it."""

    day: list[int]
    skill: list[Skill]
    fact: list[Fact | None]
    ms: list[int]
    verdict: list[Verdict]
    # The ids of the topics that it counts toward, with spaces between them.
    topics: list[str]


class Mistake(NamedTuple):
    """A wrong first try that was no guess, as a teacher is shown it."""

    day: int
    error: str
    dice: str
    question: str
    box: str
    typed: int | None
    expected: int


@dataclass(frozen=True)
class Progress:
    """What the file says up to `mark`. It is never changed: later answers make a new one."""

    mark: Mark | None = None
    learner: Learner = field(default_factory=Learner)
    tries: FirstTries = field(default_factory=lambda: FirstTries([], [], [], [], [], []))
    mistakes: tuple[Mistake, ...] = ()
    problems: tuple[Message, ...] = ()
    # Shared with the progress that this one grew from. Reading the file anew starts another.
    lineage: object = field(default_factory=object, compare=False)
