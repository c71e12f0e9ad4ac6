"""The first start's last step: how the children will play."""

import streamlit as st

from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher import widgets
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.room import Room
from trainer_app.teacher.steps import show_step
from trainer_app.teacher.tablets import show_tablets


def ways_to_play(room: Room) -> None:
    words = room.words
    show_step("play", words)
    left, right = st.columns(2, border=True)
    with left:
        _on_this_computer(room)
    with right:
        widgets.heading(words("settings_tab.home"), words("ways.home_note"))
        room.link(words("ways.home"), "settings", "home", tab="home")
    with st.container(border=True), widgets.explaining(words):
        _on_tablets(room)
    if st.button(words("ways.finish")):
        room.go("today")


def _on_this_computer(room: Room) -> None:
    words, needs_card = room.words, room.site.set_up is not SetUp.HOME
    widgets.heading(words("ways.here"), words("ways.by_card" if needs_card else "ways.by_name"))
    widgets.sign_out_button(words("ways.play"), is_main=True)


def _on_tablets(room: Room) -> None:
    widgets.heading(room.words("ways.tablets"))
    network = show_tablets(room)
    if room.site.set_up is not SetUp.HOME:
        label = room.words("connect.cards")
        widgets.download(label, "cards.pdf", True, of=room.class_name, network=network)
        warn_of_missing_letters(room)
