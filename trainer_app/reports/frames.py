"""A class's first tries as one pandas table. The tutor has already judged each of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from exercises.messages import Message
from exercises.questions.skills import Skill
from exercises.tutor.facts import FACT_SKILLS, facts_in
from exercises.tutor.learner import COUNTED, Learner, Verdict
from trainer_app.records.answers.derived import FirstTries, Mistake, Progress
from trainer_app.records.answers.progress import clock_problems, progress_of
from trainer_app.records.school.pupils import Pupil, read_pupils_file
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError

_FACTS = [fact for skill in FACT_SKILLS for fact in facts_in(skill)]


@dataclass(frozen=True)
class ClassData:
    """`tries` and `mistakes` are the period's. The learners know all answers."""

    pupils: list[Pupil]
    tries: pd.DataFrame
    mistakes: dict[str, list[Mistake]]
    learners: dict[str, Learner]
    last_played: dict[str, date]
    problems: list[Message]


def load_class(
    folder: Folder, pupils: Sequence[Pupil], since: date | None = None, until: date | None = None
) -> ClassData:
    """Both days are in the period. A file that cannot be read is a problem, beside the rest."""
    problems = list(read_pupils_file(folder).problems)
    found = {pupil.id: Progress() for pupil in pupils}
    for pupil in pupils:
        try:
            found[pupil.id] = progress_of(folder, pupil.id)
            problems += found[pupil.id].problems
            problems += clock_problems(folder, pupil.id, found[pupil.id].tries.day)
        except StorageError as error:
            problems.append(error.message)
    tries = _frame({pupil: own.tries for pupil, own in found.items()})
    latest = times.believable_days()[-1]
    last_days = tries[tries["day"] <= latest].groupby("pupil", observed=True)["day"].max()
    # What a wrong clock has dated in the future belongs to no period, only to "all".
    first, last = (since.toordinal(), latest) if since else (1, date.max.toordinal())
    if until:
        last = min(until.toordinal(), latest)
    return ClassData(
        pupils=list(pupils),
        tries=tries[tries["day"].between(first, last)],
        mistakes={
            pupil: [mistake for mistake in own.mistakes if first <= mistake.day <= last]
            for pupil, own in found.items()
        },
        learners={pupil: own.learner for pupil, own in found.items()},
        last_played={str(pupil): date.fromordinal(day) for pupil, day in last_days.items()},
        problems=problems,
    )


def _frame(tries: dict[str, FirstTries]) -> pd.DataFrame:
    def column(name: str) -> Iterable[Any]:
        return chain.from_iterable(getattr(own, name) for own in tries.values())

    owners = np.repeat(np.arange(len(tries)), [len(own.day) for own in tries.values()])
    table = pd.DataFrame(
        {
            "pupil": pd.Categorical.from_codes(owners, pd.Index(list(tries), dtype="str")),
            "day": np.fromiter(column("day"), np.int64),
            "ms": np.fromiter(column("ms"), np.int64),
            "skill": _categories(column("skill"), Skill),
            "fact": _categories(column("fact"), _FACTS),
            "verdict": _categories(column("verdict"), Verdict),
            "topics": _categories(column("topics"), sorted(set(column("topics")))),
        }
    )
    return table.assign(
        counted=table["verdict"].isin(COUNTED), success=table["verdict"] == Verdict.SUCCESS
    )


def _categories(values: Iterable[object], possible: Iterable[object]) -> "pd.Categorical[str]":
    """A column of the values' names, in which None is missing."""
    codes = {value: code for code, value in enumerate(possible)}
    names = pd.Index(map(str, codes))
    codes[None] = -1
    return pd.Categorical.from_codes(np.fromiter(map(codes.get, values), np.int16), names)
