"""A pupil's progress follows their file: from memory, from the cache, or from its first row."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache

from exercises.messages import Message, say
from exercises.questions.calculations import parse_calculation
from exercises.questions.question import Kind
from exercises.questions.skills import SKILL_NAMED, Skill, skill_of
from exercises.topics.topic import Topic
from exercises.tutor.facts import fact_of
from exercises.tutor.learner import Evidence, Learner, Verdict
from exercises.yams.dice import Dice
from trainer_app.records.answers.answer_files import answers_path, read_since
from trainer_app.records.answers.derived import FirstTries, Mistake, Progress
from trainer_app.records.answers.progress_cache import (
    cached_progress,
    is_worth_storing,
    store_progress,
)
from trainer_app.records.answers.rows import PAPER, Row
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError

_FACE = re.compile("[0-9]{1,2}")


def progress_of(folder: Folder, pupil_id: str) -> Progress:
    """Only new rows are read. Two threads may both do so, and either result is true to its mark."""
    key = ("progress", answers_path(folder, pupil_id))
    known: Progress = folder.memory.get(key) or cached_progress(folder, pupil_id) or Progress()
    answers, mark, continues = read_since(folder, pupil_id, known.mark)
    if not continues:
        known = Progress(problems=tuple(answers.problems))
    if mark != known.mark:
        known = folder.memory[key] = replace(_after(known, answers.rows), mark=mark)
    return known


def refresh_cache(folder: Folder) -> Iterator[str]:
    """Store the progress that is well ahead of its cache, yielding after each pupil."""
    for kind, path in list(folder.memory):
        if kind == "progress" and is_worth_storing(folder, path.stem):
            with suppress(StorageError):  # Without a cache, the file is only read again.
                store_progress(folder, path.stem, progress_of(folder, path.stem))
            yield path.stem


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
    if not rows:
        return progress
    learner, mistakes = progress.learner.copy(), list(progress.mistakes)
    tries = FirstTries._make(column.copy() for column in progress.tries)
    days, skills, facts, ms, verdicts, topics = tries
    for row, answer in zip(rows, evidence_of(rows), strict=True):
        if verdict := learner.observe(answer):
            days.append(answer.day)
            skills.append(answer.skill)
            facts.append(answer.calculation and fact_of(answer.calculation))
            ms.append(answer.ms)
            verdicts.append(verdict)
            topics.append(_ids_of(answer.topics))
        if not answer.is_right and verdict is Verdict.WRONG:
            shown = row.error, row.dice, row.question, row.box, row.answer, row.expected
            mistakes.append(Mistake(answer.day, *shown))
    return replace(progress, learner=learner, tries=tries, mistakes=tuple(mistakes))


@cache
def _ids_of(topics: tuple[Topic, ...]) -> str:
    return " ".join(topic.id for topic in topics)


def evidence_of(rows: Iterable[Row]) -> Iterable[Evidence]:
    again, first_check, problem = Kind.AGAIN, Kind.FIRST_CHECK, Kind.PROBLEM
    for row in rows:
        calculation = parse_calculation(row.question)
        cells = (
            SKILL_NAMED.get(row.skill) or (skill_of(calculation) if calculation else Skill.RULES),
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
            row.mode == PAPER,
            row.game if row.kind == first_check else "",
            row.kind == problem,
        )
        yield tuple.__new__(Evidence, cells)  # Twice as quick as `Evidence(*cells)`.


@lru_cache(maxsize=16384)
def dice_of(cell: str) -> Dice:
    return tuple(map(int, _FACE.findall(cell)[:10]))
