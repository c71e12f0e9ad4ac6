"""The ready sequence of each level in the class: read it, change it, and assign it at one click."""

from datetime import date

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.school.assignments import WEEK, task_for_adults
from trainer_app.records.school.sequences import (
    SCHOOL_PERIODS,
    Week,
    assign_weeks,
    first_mondays,
    ready_weeks,
    usual_period,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names
from trainer_app.teacher.components.pupil_picker import pick_pupils
from trainer_app.teacher.components.work_summary import confirm_work, show_left_out
from trainer_app.teacher.pages.work.form import choose_tasks, folded_names
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.text(words("sequence.note"), "note")
    top = st.container(horizontal=True, vertical_alignment="bottom")
    with top:
        periods = {one: words("sequence.period", number=one) for one in SCHOOL_PERIODS}
        period = widgets.select(
            words("sequence.which"), periods, usual_period(context.today), "which"
        )
        mondays = {day: formats.long_day(day, words) for day in first_mondays(context.today)}
        monday = widgets.select(words("sequence.first_week"), mondays, key="first_week")
    refusal = st.container()
    with folded_names(context):
        pupils = pick_pupils(context, f"sequence_{context.class_name}")
    plans = []
    for level, name in level_names(words).items():
        if ids := [pupil.id for pupil in pupils if pupil.level == level]:
            widgets.heading(f"{name} · {words('today.pupils', count=len(ids))}")
            plans.append((ids, _weeks(context, level, period, monday)))
    given = [(ids, tasks) for ids, weeks in plans for tasks in weeks]
    with refusal:
        show_left_out(context, given)
    with top:
        is_given = widgets.button(words("work.give", count=len(pupils)), "give_sequence", True)
    if is_given:
        with refusal, widgets.explaining(words):
            count = assign_weeks(context.folder, plans, monday, context.today)
            said = words("sequence.given" if count else "sequence.already")
            confirm_work(context, said, given, "work")


def _weeks(context: PageContext, level: str, period: int, monday: date) -> list[Week]:
    words, weeks = context.words, []
    with st.container(border=True, gap=None):
        for number, ready in enumerate(ready_weeks(level, period)):
            row = st.container(horizontal=True, vertical_alignment="center")
            line = row.container()
            key = f"week_{level}_{period}_{number}"
            with row, st.popover(words("sequence.change"), type="tertiary", key=key):
                tasks = [task for task in choose_tasks(context, ready, key) if task.count]
            what = " · ".join(words.of(task_for_adults(task)) for task in tasks)
            day = words("room.lead", text=formats.short_day(monday + WEEK * number, words))
            with line:
                widgets.points([(day, what or words("sequence.free"))])
            weeks.append(tasks)
    return weeks
