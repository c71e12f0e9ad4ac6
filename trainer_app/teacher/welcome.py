"""The dashboard of a folder with no pupil."""

import streamlit as st

from trainer_app.records.upkeep.demo import fill_with_demo
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def welcome(room: Room) -> None:
    words = room.words
    widgets.title(words("welcome.title"))
    widgets.text(words("welcome.text"))
    with st.container(horizontal=True):
        if st.button(words("welcome.add"), type="primary"):
            st.switch_page(room.pages["class_list"])
        wants_demo = st.button(words("welcome.demo"))
    if wants_demo:
        with st.spinner(words("welcome.playing")):
            fill_with_demo(room.folder, words)
        widgets.done("")
