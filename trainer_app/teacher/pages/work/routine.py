"""The homework that a teacher sets once: the weekly goal, the holidays and the year's plan."""

import streamlit as st

from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.homework_link import show_homework_link
from trainer_app.teacher.pages.work.holiday_dates import show_holidays
from trainer_app.teacher.pages.work.weekly_goal import show_goal
from trainer_app.teacher.pages.work.year_plan import show_plan
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    for column, part in zip(st.columns(2, gap="medium"), (show_goal, show_holidays), strict=True):
        with column, widgets.explaining(context.words):
            part(context)
    with st.container():  # Always one element, so that the plan keeps its place.
        show_homework_link(context)
    with widgets.explaining(context.words):
        show_plan(context)
