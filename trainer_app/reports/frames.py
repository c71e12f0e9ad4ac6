"""Answers files as pandas tables, kept up to date as the files grow."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from exercises.messages import Message
from exercises.skills import Skill
from exercises.tutor.facts import FACT_SKILLS, fact_of, facts_in
from exercises.tutor.learner import Evidence, Learner
from trainer_app.records.answer_rows import Row
from trainer_app.records.answers import Mark, answers_path, read_since
from trainer_app.records.finished_games import read_games
from trainer_app.records.folder import Folder, StorageError
from trainer_app.records.progress import evidence_of, learner_of, take_whole_file
from trainer_app.records.pupils import Pupil, read_pupils_file

_FACTS = {fact: code for code, fact in enumerate(f for s in FACT_SKILLS for f in facts_in(s))}
_FACT_TYPE = pd.CategoricalDtype([str(fact) for fact in _FACTS])
_SKILL_TYPE = pd.CategoricalDtype([skill.value for skill in Skill])


@dataclass
class _Follower:
    lock: threading.Lock = field(default_factory=threading.Lock)
    mark: Mark | None = None
    frame: pd.DataFrame | None = None
    problems: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class ClassData:
    """`tries` has one row for each first try of the period. The learners know all answers."""

    pupils: list[Pupil]
    tries: pd.DataFrame
    learners: dict[str, Learner]
    last_played: dict[str, date]
    problems: list[Message]


def load_class(folder: Folder, pupils: Sequence[Pupil], since: date | None = None) -> ClassData:
    """A file that cannot be read is a problem to show, beside the rest."""
    problems = list(read_pupils_file(folder).problems)
    frames, learners, last_played = [_frame("", [], [])], {}, {}
    for pupil in pupils:
        learners[pupil.id] = Learner()
        try:
            frame, own_problems = _first_tries(folder, pupil.id)
            learners[pupil.id] = learner_of(folder, pupil.id)
            problems += own_problems + read_games(folder, pupil.id).problems
        except StorageError as error:
            problems.append(error.message)
            continue
        frames.append(frame)
        if len(frame):
            last_played[pupil.id] = date.fromordinal(frame["day"].max())
    tries = pd.concat(frames, ignore_index=True)
    if since:
        tries = tries[tries["day"] >= since.toordinal()]
    return ClassData(list(pupils), tries, learners, last_played, problems)


def _first_tries(folder: Folder, pupil_id: str) -> tuple[pd.DataFrame, list[Message]]:
    key = ("frame", answers_path(folder, pupil_id))
    follower: _Follower = folder.memory.setdefault(key, _Follower())
    with follower.lock:
        answers, follower.mark, continues = read_since(folder, pupil_id, follower.mark)
        evidence = list(map(evidence_of, answers.rows))
        if follower.frame is None or not continues:
            take_whole_file(folder, pupil_id, evidence, follower.mark)
            follower.frame = _frame(pupil_id, answers.rows, evidence)
            follower.problems = answers.problems
        elif evidence:
            grown = [follower.frame, _frame(pupil_id, answers.rows, evidence)]
            follower.frame = pd.concat(grown, ignore_index=True)
        return follower.frame, follower.problems


def _frame(pupil_id: str, all_rows: list[Row], all_evidence: list[Evidence]) -> pd.DataFrame:
    rows = [row for row in all_rows if row.attempt == 1]
    evidence = [answer for answer in all_evidence if answer.attempt == 1]
    facts = (answer.calculation and fact_of(answer.calculation) for answer in evidence)
    codes = np.array([_FACTS[fact] if fact else -1 for fact in facts], np.int16)

    def texts(name: str) -> "pd.Series[str]":
        return pd.Series([getattr(row, name) for row in rows], dtype="str")

    def numbers(name: str, kind: type = np.int64) -> np.ndarray:
        return np.array([getattr(answer, name) for answer in evidence], kind)

    return pd.DataFrame(
        {
            "pupil": pd.Series([pupil_id] * len(rows), dtype="str"),
            "day": numbers("day"),
            "skill": pd.Categorical([answer.skill.value for answer in evidence], dtype=_SKILL_TYPE),
            "fact": pd.Categorical.from_codes(codes, dtype=_FACT_TYPE),
            "right": numbers("is_right", bool),
            "unaided": numbers("is_success", bool),
            "is_guess": numbers("is_guess", bool),
            "typed": numbers("typed"),
            "expected": np.array([row.expected for row in rows], np.int64),
            "ms": numbers("ms"),
            **{name: texts(name) for name in ("question", "dice", "box", "error")},
        }
    )
