"""Answers files as pandas tables, kept up to date as the files grow."""

import gc
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from exercises.messages import Message
from exercises.questions.skills import Skill
from exercises.tutor.facts import FACT_SKILLS, fact_of, facts_in
from exercises.tutor.learner import GUESS_MS, Evidence, Learner
from trainer_app.records.answers.answer_files import Mark, answers_path, read_since
from trainer_app.records.answers.progress import evidence_of, learner_of, take_whole_file
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.pupils import Pupil, read_pupils_file
from trainer_app.records.storage.folder import Folder, StorageError

_TEXTS = ("question", "dice", "box", "error")
_SKILLS = {skill: code for code, skill in enumerate(Skill)}
_FACTS: dict[object, int] = {
    fact: code for code, fact in enumerate(f for s in FACT_SKILLS for f in facts_in(s))
}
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
    with follower.lock, _without_collection():
        return _follow(folder, pupil_id, follower), follower.problems


def _follow(folder: Folder, pupil_id: str, follower: _Follower) -> pd.DataFrame:
    answers, follower.mark, continues = read_since(folder, pupil_id, follower.mark)
    evidence = evidence_of(answers.rows)
    if follower.frame is None or not continues:
        take_whole_file(folder, pupil_id, evidence, follower.mark)
        follower.frame = _frame(pupil_id, answers.rows, evidence)
        follower.problems = answers.problems
    elif evidence:
        grown = [follower.frame, _frame(pupil_id, answers.rows, evidence)]
        follower.frame = pd.concat(grown, ignore_index=True)
    return follower.frame


@contextmanager
def _without_collection() -> Iterator[None]:
    """Rows hold no cycles, and looking for some among them takes a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _frame(pupil_id: str, all_rows: list[Row], all_evidence: list[Evidence]) -> pd.DataFrame:
    is_first = [row.attempt == 1 for row in all_rows]
    rows = _by_column(Row._fields, compress(all_rows, is_first))
    evidence = _by_column(Evidence._fields, compress(all_evidence, is_first))
    codes = {one: _FACTS.get(one and fact_of(one), -1) for one in set(evidence["calculation"])}
    facts = np.array(list(map(codes.__getitem__, evidence["calculation"])), np.int16)
    skills = np.array(list(map(_SKILLS.__getitem__, evidence["skill"])), np.int8)
    table = pd.DataFrame(
        {
            "pupil": pd.Series([pupil_id] * len(facts), dtype="str"),
            "skill": pd.Categorical.from_codes(skills, dtype=_SKILL_TYPE),
            "fact": pd.Categorical.from_codes(facts, dtype=_FACT_TYPE),
            "right": np.array(evidence["is_right"], bool),
            "expected": np.array(rows["expected"], np.int64),
            **{name: np.array(evidence[name], np.int64) for name in ("day", "typed", "ms", "help")},
            **{name: pd.Series(rows[name], dtype="str") for name in _TEXTS},
        }
    )
    table["unaided"] = table["right"] & (table["help"] == 0)
    table["is_guess"] = ~table["right"] & table["ms"].between(0, GUESS_MS, inclusive="neither")
    return table


def _by_column(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> dict[str, tuple[Any, ...]]:
    return dict.fromkeys(names, ()) | dict(zip(names, zip(*rows, strict=True), strict=False))
