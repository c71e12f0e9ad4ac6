"""Work: the year's homework, extra assignments, worksheets and the class challenge."""

import streamlit as st

from trainer_app.teacher.components import widgets
from trainer_app.teacher.pages.work import (
    assignments,
    challenge,
    marking,
    projector,
    routine,
    worksheets,
)
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.title(words("menu.work"))
    tabs = {
        "routine": (words("all_year.tab"), routine.show),
        "assignments": (words("work.assignments"), assignments.show),
        "worksheets": (words("menu.worksheets"), worksheets.show),
        "marking": (words("marking.title"), marking.show),
        "challenge": (words("menu.challenge"), challenge.show),
        "projector": (words("projector.tab"), projector.show),
    }
    _, show_tab = tabs[widgets.tabs({name: label for name, (label, _) in tabs.items()})]
    st.html(f"<style>{widgets.asset('work.css')}</style>")
    with st.container(key="work"):
        show_tab(context)
