"""The class by skill, in one grid that sorts and opens a pupil."""

import streamlit as st

from exercises.questions.skills import Skill
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import MasteryState
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.records.school.pupils import Pupil
from trainer_app.reports.class_tables import ENOUGH_ANSWERS, ClassTables, class_tables
from trainer_app.reports.frames import ClassData
from trainer_app.reports.headings import headings_of, in_order
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.mastery_states import STATES, state_legend
from trainer_app.teacher.components.skill_columns import chosen_skills
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.shell.page_context import PageContext

# One click on a skill brings the fragile to the top, and leaves those with no verdict last.
_ORDER = (
    MasteryState.FRAGILE,
    MasteryState.IN_PROGRESS,
    MasteryState.MASTERED,
    MasteryState.UNSEEN,
)


def show(context: PageContext) -> None:
    words = context.words
    context.refresh_on_play()
    data = context.load(context.pupils)
    tables = class_tables(data, min(context.period.last or context.today, context.today))
    state_legend(words)
    _grid(context, data, tables)
    widgets.text(words("overview.skills_note"), "note")
    details = st.expander(words("pupils.details"), key="details", on_change="rerun")
    if details.open:
        with details:
            _counts(context, data, tables)
            _activity(context, data, tables)


def _grid(context: PageContext, data: ClassData, tables: ClassTables) -> None:
    words, rows = context.words, list[list[str | int | Cell]]()
    counts = {(row["pupil"], row["skill"]): row for row in tables.skills.to_dict("records")}
    asked = [Skill(skill) for (_, skill), row in counts.items() if row["answers"]]
    offered = [skill for pupil in context.pupils for skill in headings_of(pupil)]
    shown = chosen_skills(in_order([*asked, *offered]), words)
    for pupil, totals in zip(context.pupils, tables.pupils.to_dict("records"), strict=True):
        own = [(skill, counts[pupil.id, skill]) for skill in shown]
        learner = data.learners[pupil.id]
        rows.append(
            [
                context.names[pupil.id],
                _level(context, pupil, tables.suggested_levels.get(pupil.id)),
                *(_skill(learner, skill, row["right"], row["answers"]) for skill, row in own),
                _share(context, totals["successes"], totals["counted"]),
                _last_day(context, data, pupil),
            ]
        )
    skills = [f"skill.{skill}" for skill in shown]
    titles = ("column.first_name", "column.level", *skills, "column.share", "column.last")
    if opened := widgets.table(list(map(words, titles)), rows, "pupils", list(context.names)):
        context.open_pupil(opened)


def _level(context: PageContext, pupil: Pupil, suggested: str | None) -> Cell:
    words = context.words
    note = words("pupils.maybe_level", level=words(f"level.{suggested}")) if suggested else ""
    return Cell(words(f"level.{pupil.level}"), list(levels()).index(pupil.level), note)


def _skill(learner: Learner, skill: Skill, right: int, answers: int) -> Cell:
    state = learner.mastery.state(skill)
    text = f"{STATES[state][1]} {right}/{answers}" if answers else STATES[state][1]
    order = _ORDER.index(state) + learner.mastery.chance(skill)
    return Cell(text.strip() or "–", order, tone=state)


def _share(context: PageContext, right: int, asked: int) -> Cell:
    if asked < ENOUGH_ANSWERS:
        return Cell("–", tone="faint")
    return Cell(formats.percent(right, asked, context.words), right / asked)


def _last_day(context: PageContext, data: ClassData, pupil: Pupil) -> Cell:
    if day := data.last_played.get(pupil.id):
        return Cell(formats.short_day(day, context.words), day.toordinal())
    return Cell(context.words("room.never"), 0, tone="faint")


def _counts(context: PageContext, data: ClassData, tables: ClassTables) -> None:
    words = context.words
    widgets.text(words("pupils.counts_note", least=ENOUGH_ANSWERS), "note")
    totals = tables.pupils.assign(left_out=tables.pupils["repeats"] + tables.pupils["guesses"])
    columns = {
        "counted": "column.counted",
        "successes": "column.right",
        "helped": "column.helped",
        "left_out": "column.left_out",
        "days": "column.days",
    }
    rows = [
        [name, *(own[column] for column in columns)]
        for name, own in zip(context.names.values(), totals.to_dict("records"), strict=True)
    ]
    widgets.table(list(map(words, ("column.first_name", *columns.values()))), rows, "counts")
    context.say_what_is_left_out(data)


def _activity(context: PageContext, data: ClassData, tables: ClassTables) -> None:
    from trainer_app.teacher.components import charts  # Altair is slow to load.

    words, is_weekly = context.words, tables.activity["days"].iloc[0] > 1
    title = words("overview.by_week" if is_weekly else "overview.by_day")
    widgets.heading(title, words("overview.activity_note", count=len(data.tries)))
    charts.show(charts.activity(tables.activity, words), title)
