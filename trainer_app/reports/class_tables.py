"""The tables of the class page. Every count is of first tries, as the tutor judged them."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from exercises.questions.skills import HEADINGS
from exercises.tutor.advice import suggested_level
from trainer_app.content import levels
from trainer_app.reports.frames import ClassData
from trainer_app.reports.totals import COUNTS

ENOUGH_ANSWERS = 5
ABSENT_AFTER_DAYS = 7
LONGEST_DAILY_CHART = 45


@dataclass(frozen=True)
class ClassTables:
    suggested_levels: dict[str, str | None]
    skills: pd.DataFrame
    activity: pd.DataFrame
    pupils: pd.DataFrame


def class_tables(data: ClassData, today: date) -> ClassTables:
    return ClassTables(
        suggested_levels={
            pupil.id: suggested_level(data.learners[pupil.id], pupil.level, list(levels()))
            for pupil in data.pupils
        },
        skills=skill_grid(data),
        activity=over_time(data.tries, today),
        pupils=pupil_totals(data),
    )


def pupil_totals(data: ClassData) -> pd.DataFrame:
    """One row for each pupil, by id."""
    verdicts, pupils = data.tries["verdict"], data.tries["pupil"]
    counts = pd.DataFrame({name: verdicts.isin(wanted) for name, wanted in COUNTS.items()})
    totals = counts.groupby(pupils, observed=True).sum()
    totals["days"] = data.tries["day"].groupby(pupils, observed=True).nunique()
    return totals.reindex([pupil.id for pupil in data.pupils], fill_value=0)


def skill_grid(data: ClassData) -> pd.DataFrame:
    """For each pupil and skill, the period's counts."""
    cells = [(pupil.id, skill.value) for pupil in data.pupils for skill in HEADINGS]
    counts = data.tries.groupby(["pupil", "skill"], observed=True)[["counted", "success"]].sum()
    grid = counts.reindex(pd.MultiIndex.from_tuples(cells, names=["pupil", "skill"]), fill_value=0)
    return grid.rename(columns={"counted": "answers", "success": "right"}).reset_index()


def missed_facts(tries: pd.DataFrame) -> pd.DataFrame:
    """Facts missed or helped with one time in five or more, by several pupils, the worst first."""
    counted = tries.loc[tries["counted"], ["fact", "pupil", "success"]]
    wrong = counted["pupil"].where(~counted["success"])
    by_fact = wrong.groupby(counted["fact"], observed=True).agg(["count", "nunique", "size"])
    table = by_fact.set_axis(["wrong", "pupils", "answers"], axis=1)
    # Five more answers in the divisor keep 2 out of 5 from outranking 15 out of 40.
    table["rank"] = table["wrong"] / (table["answers"] + 5)
    often = (table["wrong"] * 5 >= table["answers"]) & (table["answers"] >= ENOUGH_ANSWERS)
    return table[often & (table["pupils"] >= 2)].nlargest(4, "rank").reset_index()


def over_time(tries: pd.DataFrame, today: date, by_week: bool = False) -> pd.DataFrame:
    """Counts by day or, over a long period, by week. Days with no answer are there too."""
    last = today.toordinal()
    days = tries["day"].clip(last - 730, last)
    first = min(int(days.min()), last - 6) if len(days) else last - 6
    step = 7 if by_week or last - first > LONGEST_DAILY_CHART else 1
    # Day 1 of the calendar is a Monday, so weeks start on Mondays.
    starts = days - (days - 1) % step
    table = tries.groupby(starts).agg(
        questions=("counted", "size"),
        answers=("counted", "sum"),
        right=("success", "sum"),
        pupils=("pupil", "nunique"),
    )
    timed = tries[tries["success"] & tries["fact"].notna() & (tries["ms"] > 0)]["ms"]
    table["timed"] = timed.groupby(starts).size()
    table["seconds"] = timed.groupby(starts).median() / 1000
    table = table.reindex(range(first - (first - 1) % step, last + 1, step)).fillna(0)
    table["start"] = list(map(date.fromordinal, table.index))
    table["days"] = step
    return table.astype(dict.fromkeys(["questions", "answers", "right", "pupils", "timed"], int))
