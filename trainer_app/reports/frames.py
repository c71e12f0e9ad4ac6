"""A class's first tries as one pandas table. The tutor has already judged each of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, product
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from exercises.messages import Message
from exercises.questions.calculations import divide
from exercises.questions.skills import Skill
from exercises.topics.catalogue import NARROW_TOPICS
from exercises.topics.topic import Nature
from exercises.tutor.facts import FACT_SKILLS, TABLES, facts_in
from exercises.tutor.learner import COUNTED, Learner, Verdict
from exercises.tutor.needs import skill_counted
from trainer_app.records.answers.progress import FirstTry, first_tries, progress_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import clock_problems

_FACTS = [
    *(str(fact) for skill in FACT_SKILLS for fact in facts_in(skill)),
    *(str(divide(one * other, one).left_side) for one, other in product(TABLES, repeat=2)),
]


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
class ClassData:
    """`tries` and `mistakes` are the period's. The learners know all answers.

    A try's `skill` is the heading that it counts under on every page, and may be missing.
    """

    pupils: list[Pupil]
    tries: pd.DataFrame
    mistakes: dict[str, list[Mistake]]
    learners: dict[str, Learner]
    last_played: dict[str, date]
    problems: list[Message]


def load_class(
    folder: Folder, pupils: Sequence[Pupil], since: date | None = None, until: date | None = None
) -> ClassData:
    """Both days are in the period."""
    latest = times.believable_days()[-1]
    # What a wrong clock has dated in the future belongs to no period, only to "all".
    first, last = (since.toordinal(), latest) if since else (1, date.max.toordinal())
    if until:
        last = min(until.toordinal(), latest)
    with folder.reading():
        tries = {pupil.id: first_tries(folder, pupil.id, first, last) for pupil in pupils}
        found = {pupil.id: progress_of(folder, pupil.id) for pupil in pupils}
    last_days = {
        one: max((d for d in own.days if d <= latest), default=0) for one, own in found.items()
    }
    return ClassData(
        pupils=list(pupils),
        tries=_frame(tries),
        mistakes={
            pupil: [Mistake(one[0], *one[-1]) for one in own if one[-1]]
            for pupil, own in tries.items()
        },
        learners={pupil: own.learner for pupil, own in found.items()},
        last_played={pupil: date.fromordinal(day) for pupil, day in last_days.items() if day},
        problems=[one for pupil in pupils for one in clock_problems(pupil, found[pupil.id].days)],
    )


def _frame(tries: dict[str, list[FirstTry]]) -> pd.DataFrame:
    def column(place: int) -> Iterable[Any]:
        return map(itemgetter(place), chain.from_iterable(tries.values()))

    owners = np.repeat(np.arange(len(tries)), list(map(len, tries.values())))
    table = pd.DataFrame(
        {
            "pupil": pd.Categorical.from_codes(owners, pd.Index(list(tries), dtype="str")),
            "day": np.fromiter(column(0), np.int64),
            "skill": _categories(column(1), map(str, Skill)),
            "fact": _categories(column(2), _FACTS),
            "ms": np.fromiter(column(3), np.int64),
            "verdict": _categories(column(4), map(str, Verdict)),
            "topics": _categories(column(5), sorted(set(column(5)))),
        }
    )
    return table.assign(
        skill=table["skill"].where(_counts_for_its_skill(table)),
        counted=table["verdict"].isin(COUNTED),
        success=table["verdict"] == Verdict.SUCCESS,
    )


def with_topics(tries: pd.DataFrame, nature: Nature) -> "pd.Series[bool]":
    """Whether each try counts toward a topic of this nature."""
    wanted = {topic.id for topic in NARROW_TOPICS if topic.nature is nature}
    sets = tries["topics"].cat.categories
    return tries["topics"].isin([ids for ids in sets if wanted.intersection(ids.split())])


def _counts_for_its_skill(tries: pd.DataFrame) -> "pd.Series[bool]":
    is_division = tries["skill"] == Skill.DIVISION_FACTS.value
    is_beyond = tries["fact"].isna() & ((tries["topics"] != "") | is_division)
    is_problem = with_topics(tries, Nature.PROBLEMS)
    counts = pd.Series(False, tries.index)
    for beyond, problem in product((False, True), repeat=2):
        skills = [skill.value for skill in Skill if skill_counted(skill, beyond, problem)]
        counts |= (is_beyond == beyond) & (is_problem == problem) & tries["skill"].isin(skills)
    return counts


def _categories(values: Iterable[object], possible: Iterable[str]) -> "pd.Categorical[str]":
    """A column in which None is missing."""
    names = list(possible)
    codes: dict[object, int] = {None: -1, **{name: code for code, name in enumerate(names)}}
    found = np.fromiter(map(codes.get, values), np.int16)
    return pd.Categorical.from_codes(found, pd.Index(names, dtype="str"))
