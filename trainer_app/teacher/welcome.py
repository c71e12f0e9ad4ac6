"""The first start's second step, on a folder with no pupil."""

import streamlit as st

from trainer_app.records.upkeep.demo import fill_with_demo
from trainer_app.teacher import widgets
from trainer_app.teacher.pages.pupils.adding import add_pupils
from trainer_app.teacher.room import Room
from trainer_app.teacher.steps import show_step


def welcome(room: Room) -> None:
    words = room.words
    show_step("pupils", words)
    with widgets.explaining(words):
        add_pupils(room)
    widgets.heading(words("welcome.no_list"))
    with st.container(horizontal=True, vertical_alignment="center"):
        wants_demo = widgets.button(words("welcome.demo"), "demo")
        room.link(words("data.restore"), "settings", "history", tab="backups")
        room.link(words("menu.worksheets"), "work", "print", tab="worksheets")
    if wants_demo:
        with st.spinner(words("welcome.playing")):
            fill_with_demo(room.folder, words)
        widgets.done("")
