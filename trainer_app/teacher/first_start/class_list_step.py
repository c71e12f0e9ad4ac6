"""The first start's second step, on a folder with no pupil."""

import streamlit as st

from trainer_app.demo import fill_with_demo
from trainer_app.teacher.components import widgets
from trainer_app.teacher.first_start.steps import show_step
from trainer_app.teacher.pages.pupils.adding import add_pupils
from trainer_app.teacher.shell.page_context import PageContext


def class_list_step(context: PageContext) -> None:
    words = context.words
    show_step("pupils", words)
    with widgets.explaining(words):
        add_pupils(context)
    widgets.heading(words("welcome.no_list"))
    with st.container(horizontal=True, vertical_alignment="center"):
        wants_demo = widgets.button(words("welcome.demo"), "demo")
        context.link(words("data.restore"), "settings", "history", tab="backups")
        context.link(words("menu.worksheets"), "work", "print", tab="worksheets")
    if wants_demo:
        with st.spinner(words("welcome.playing")):
            fill_with_demo(context.folder, words)
        widgets.done("")
