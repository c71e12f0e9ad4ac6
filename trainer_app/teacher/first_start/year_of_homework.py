"""At the first start: the weekly goal, and one click for the holidays and the year's plan."""

import streamlit as st

from trainer_app.records.homework.goals import class_goal
from trainer_app.records.homework.holidays import PLACES, pick_place, reaches_the_summer
from trainer_app.records.homework.plans import plan_of, start_plan, usual_plan
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def year_of_homework(context: PageContext) -> None:
    words, folder = context.words, context.folder
    goal = class_goal(folder, context.class_name, context.today)
    widgets.heading(" · ".join(filter(None, (words("first_homework.heading"), context.class_name))))
    if goal.days:
        weekly = words("class_week.goal", count=goal.days, questions=goal.questions)
        widgets.text(words("first_homework.goal", goal=weekly))
    if plan_of(folder, context.class_name):
        widgets.text(words("first_homework.runs"), "success")
        if not reaches_the_summer(read_settings(folder), context.today):
            context.link(words("first_homework.dates_missing"), "work", "event", tab="routine")
        return
    widgets.text(words("first_homework.plan"), "note")
    stored = read_settings(folder).holiday_place
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=280):
            places = {"": words("first_homework.no_place"), **PLACES}
            place = widgets.select(words("first_homework.holidays"), places, stored, "place")
        is_wanted = widgets.button(words("first_homework.start"), "start_plan", is_main=True)
    if is_wanted:
        with folder.writing():
            if place != stored:  # Picking a place again would undo her corrections to its dates.
                pick_place(folder, place, context.today)
            start_plan(folder, context.class_name, usual_plan(read_settings(folder)))
        widgets.done("")
