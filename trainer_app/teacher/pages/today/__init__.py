"""What to do today, on one screen: the groups to help, the homework, and what needs attention."""

import streamlit as st

from trainer_app.language import formats
from trainer_app.teacher.components import widgets
from trainer_app.teacher.first_start.ways_to_play import ways_to_play
from trainer_app.teacher.pages.today.attention import show_attention, silent_pupils
from trainer_app.teacher.pages.today.groups import show_all_groups, show_first_groups
from trainer_app.teacher.pages.today.homework import show_homework
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    if st.query_params.get("step") == "play":  # In the address, so that a reload stays there.
        ways_to_play(context)
        return
    context.refresh_on_play()
    st.html(f"<style>{widgets.asset('today.css')}</style>")
    if st.query_params.get("tab") == "groups":
        show_all_groups(context)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="today_title"):
        widgets.title(context.class_name or context.words("menu.today"))
        widgets.text(formats.long_day(context.today, context.words), "note")
    data = context.load(context.pupils)
    show_first_groups(context, data)
    # A pupil with no recent answer is named once: with the week's goal, or else under Attention.
    silent = silent_pupils(context, data)
    with st.container(key="panels"):
        with st.container(border=True, key="homework"), widgets.explaining(context.words):
            named = show_homework(context, silent)
            silent = {pupil: note for pupil, note in silent.items() if pupil not in named}
        with st.container(border=True, key="attention"), widgets.explaining(context.words):
            show_attention(context, data, silent)
