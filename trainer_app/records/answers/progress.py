"""Each pupil's `Learner`, kept up to date as their answers file grows."""

import re
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import repeat

from exercises.questions.calculations import parse_calculation
from exercises.questions.skills import Skill, skill_of
from exercises.tutor.learner import Evidence, Learner
from exercises.yams.dice import Dice
from trainer_app.records.answers.answer_files import Mark, answers_path, read_since
from trainer_app.records.answers.rows import Row
from trainer_app.records.storage.folder import Folder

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
            for answer in evidence_of(answers.rows):
                learner.observe(answer)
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


def evidence_of(rows: Sequence[Row]) -> list[Evidence]:
    """By columns, as a class has hundreds of thousands of rows."""
    if not rows:
        return []
    column = dict(zip(Row._fields, zip(*rows, strict=True), strict=True))
    calculations = list(map(parse_calculation, column["question"]))
    skills = [
        _SKILLS.get(name) or (skill_of(calculation) if calculation else Skill.RULES)
        for name, calculation in zip(column["skill"], calculations, strict=True)
    ]
    fields = zip(
        skills,
        calculations,
        column["answer"],
        map(bool, column["correct"]),
        column["attempt"],
        column["help"],
        map(sys.intern, column["error"]),
        column["ms"],
        map(datetime.toordinal, column["time"]),
        map(sys.intern, column["level"]),
        map(dice_of, column["dice"]),
        strict=True,
    )
    return list(map(tuple.__new__, repeat(Evidence), fields))


@lru_cache(maxsize=16384)
def dice_of(cell: str) -> Dice:
    return tuple(int(face) for face in re.findall("[0-9]{1,2}", cell)[:10])
