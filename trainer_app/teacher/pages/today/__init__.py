"""What to do today, on one screen: the groups to help, the homework, and what needs attention."""

import streamlit as st

from trainer_app.language import formats
from trainer_app.teacher import widgets
from trainer_app.teacher.pages.today.attention import show_attention
from trainer_app.teacher.pages.today.groups import show_all_groups, show_first_groups
from trainer_app.teacher.pages.today.homework import show_homework
from trainer_app.teacher.room import Room
from trainer_app.teacher.ways_to_play import ways_to_play


def show(room: Room) -> None:
    if st.query_params.get("step") == "play":  # In the address, so that a reload stays there.
        ways_to_play(room)
        return
    room.watch()
    st.html(f"<style>{widgets.asset('today.css')}</style>")
    if st.query_params.get("tab") == "groups":
        show_all_groups(room)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="today_title"):
        widgets.title(room.class_title)
        widgets.text(formats.long_day(room.today, room.words), "note")
    data = room.load(room.pupils)
    show_first_groups(room, data)
    with st.container(key="panels"):
        with st.container(border=True, key="homework"), widgets.explaining(room.words):
            show_homework(room)
        with st.container(border=True, key="attention"), widgets.explaining(room.words):
            show_attention(room, data)
