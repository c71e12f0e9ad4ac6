"""The tables of one pupil's page."""

from dataclasses import dataclass

import pandas as pd

from exercises.questions.skills import HEADINGS, Skill
from exercises.tutor.diagnosis import MISTAKES
from exercises.tutor.facts import TABLES, fact
from exercises.tutor.habits import Habit, habits
from exercises.tutor.learner import Learner
from exercises.tutor.needs import needs
from trainer_app.reports.frames import Mistake


@dataclass(frozen=True)
class RecurringMistake:
    name: str
    times: int
    # None if it recurs no more than luck or slips would make it.
    habit: Habit | None
    examples: list[Mistake]


def mastered_skills(learner: Learner) -> list[Skill]:
    """A skill is not praised just above a need that lies in it."""
    troubled = {need.skill for need in needs(learner)}
    return [one for one in HEADINGS if learner.mastery.has_mastered(one) and one not in troubled]


def fact_grid(learner: Learner, skill: Skill) -> pd.DataFrame:
    rows = []
    for first in TABLES:
        for second in TABLES:
            one = fact(skill, first, second)
            own, state = learner.mastery.estimate(one), learner.mastery.state(one)
            rows.append((first, second, str(one), state.value, own.right, own.answers))
    columns = ["first", "second", "fact", "state", "right", "answers"]
    return pd.DataFrame(rows, columns=columns)


def recurring_mistakes(mistakes: list[Mistake], learner: Learner) -> list[RecurringMistake]:
    """The named mistakes made three times or more, habits first, with their latest examples."""
    own_habits = {habit.mistake: habit for habit in habits(learner)}
    found = [
        RecurringMistake(name, len(made), own_habits.get(name), made[-3:])
        for name, _ in MISTAKES
        if len(made := [mistake for mistake in mistakes if mistake.error == name]) >= 3
    ]
    return sorted(found, key=lambda mistake: (not mistake.habit, -mistake.times))[:4]
