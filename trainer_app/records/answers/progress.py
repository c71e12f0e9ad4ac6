"""All that is derived from a pupil's answers: one value, which follows their file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from exercises.messages import Message, say
from exercises.questions.calculations import parse_calculation
from exercises.questions.question import Kind
from exercises.questions.skills import Skill, skill_of
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.yams.dice import Dice
from trainer_app.records.answers.answer_files import Mark, answers_path, read_since
from trainer_app.records.answers.rows import Row
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

_SKILLS = {skill.value: skill for skill in Skill}


class FirstTries(NamedTuple):
    """A table with one row for each question, kept by columns, as pandas takes it."""

    day: list[int]
    skill: list[Skill]
    fact: list[Fact | None]
    ms: list[int]
    verdict: list[Verdict]


class Mistake(NamedTuple):
    """A wrong first try that was no guess, as a teacher is shown it."""

    day: int
    error: str
    dice: str
    question: str
    box: str
    typed: int
    expected: int


@dataclass(frozen=True)
class Progress:
    """What the file says up to `mark`. It is never changed: later answers make a new one."""

    mark: Mark | None = None
    learner: Learner = field(default_factory=Learner)
    tries: FirstTries = field(default_factory=lambda: FirstTries([], [], [], [], []))
    mistakes: tuple[Mistake, ...] = ()
    problems: tuple[Message, ...] = ()


def progress_of(folder: Folder, pupil_id: str) -> Progress:
    """Only new rows are read. Two threads may both do so, and either result is true to its mark."""
    key = ("progress", answers_path(folder, pupil_id))
    known: Progress = folder.memory.get(key) or Progress()
    answers, mark, continues = read_since(folder, pupil_id, known.mark)
    if not continues:
        known = Progress(problems=tuple(answers.problems))
    if mark != known.mark:
        known = folder.memory[key] = replace(_after(known, answers.rows), mark=mark)
    return known


def clock_problems(folder: Folder, pupil_id: str, days: Iterable[int]) -> list[Message]:
    """`days` are those of the pupil's answers, as ordinals."""
    believable = times.believable_days()
    wrong = [day for day in set(days) if day not in believable]
    if not wrong:
        return []
    file, day = folder.name_of(answers_path(folder, pupil_id)), date.fromordinal(min(wrong))
    return [say("problem.clock", file=file, day=day.isoformat())]


def learner_of(folder: Folder, pupil_id: str) -> Learner:
    return progress_of(folder, pupil_id).learner


def _after(progress: Progress, rows: list[Row]) -> Progress:
    learner, mistakes = progress.learner.copy(), list(progress.mistakes)
    tries = FirstTries._make(column.copy() for column in progress.tries)
    for row, answer in zip(rows, evidence_of(rows), strict=True):
        if verdict := learner.observe(answer):
            tries.day.append(answer.day)
            tries.skill.append(answer.skill)
            tries.fact.append(answer.calculation and fact_of(answer.calculation))
            tries.ms.append(answer.ms)
            tries.verdict.append(verdict)
        if not answer.is_right and verdict is Verdict.WRONG:
            shown = row.error, row.dice, row.question, row.box, row.answer, row.expected
            mistakes.append(Mistake(answer.day, *shown))
    return replace(progress, learner=learner, tries=tries, mistakes=tuple(mistakes))


def evidence_of(rows: Iterable[Row]) -> Iterable[Evidence]:
    again = Kind.AGAIN
    for row in rows:
        calculation = parse_calculation(row.question)
        yield Evidence(
            _SKILLS.get(row.skill) or (skill_of(calculation) if calculation else Skill.RULES),
            calculation,
            row.answer,
            row.correct == 1,
            row.attempt,
            row.help,
            row.error,
            row.ms,
            row.time.toordinal(),
            row.level,
            dice_of(row.dice),
            row.time.timestamp(),
            row.kind == again,
        )


@lru_cache(maxsize=16384)
def dice_of(cell: str) -> Dice:
    return tuple(int(face) for face in re.findall("[0-9]{1,2}", cell)[:10])
