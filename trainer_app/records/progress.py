"""Each pupil's `Learner`, kept up to date as their answers file grows."""

import re
import sys
import threading
from dataclasses import dataclass, field
from functools import lru_cache

from exercises.calculations import parse_calculation
from exercises.skills import Skill, skill_of
from exercises.tutor.learner import Evidence, Learner
from exercises.yams.dice import Dice
from trainer_app.records.answer_rows import Row
from trainer_app.records.answers import Mark, answers_path, read_since
from trainer_app.records.folder import Folder

_SKILLS = {skill.value: skill for skill in Skill}


@dataclass
class _Follower:
    lock: threading.Lock = field(default_factory=threading.Lock)
    mark: Mark | None = None
    learner: Learner = field(default_factory=Learner)


def learner_of(folder: Folder, pupil_id: str) -> Learner:
    """A snapshot, which later answers leave as it is."""
    follower = _follower(folder, pupil_id)
    with follower.lock:
        answers, follower.mark, continues = read_since(folder, pupil_id, follower.mark)
        if answers.rows or not continues:
            learner = follower.learner.copy() if continues else Learner()
            for row in answers.rows:
                learner.observe(evidence_of(row))
            follower.learner = learner
        return follower.learner


def take_whole_file(folder: Folder, pupil_id: str, answers: list[Evidence], mark: Mark) -> None:
    """Spare a second reading of a file that the caller has just read up to `mark`."""
    follower = _follower(folder, pupil_id)
    if follower.mark is None:
        learner = Learner()
        for answer in answers:
            learner.observe(answer)
        with follower.lock:
            follower.mark, follower.learner = mark, learner


def _follower(folder: Folder, pupil_id: str) -> _Follower:
    key = ("learner", answers_path(folder, pupil_id))
    follower: _Follower = folder.memory.setdefault(key, _Follower())
    return follower


def evidence_of(row: Row) -> Evidence:
    calculation = parse_calculation(row.question)
    skill = _SKILLS.get(row.skill) or (skill_of(calculation) if calculation else Skill.RULES)
    return Evidence(
        skill,
        calculation,
        row.answer,
        bool(row.correct),
        row.attempt,
        row.help,
        sys.intern(row.error),
        row.ms,
        row.time.toordinal(),
        sys.intern(row.level),
        dice_of(row.dice),
    )


@lru_cache(maxsize=16384)
def dice_of(cell: str) -> Dice:
    return tuple(int(face) for face in re.findall("[0-9]{1,2}", cell)[:10])
