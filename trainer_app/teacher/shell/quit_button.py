"""The way to stop the app, and its version."""

from html import escape

import streamlit as st

from trainer_app import __version__
from trainer_app.language.translation import Words
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.web.hosting import Site


def show_quit_and_version(site: Site, words: Words) -> None:
    if site.set_up is not SetUp.HOSTED:
        with st.popover(words("quit.button"), width="stretch"):
            st.html(
                '<form class="yams" method="post" action="yams/teacher/quit">'
                f"{escape(words('quit.warning'))}"
                f'<button class="yams button main">{escape(words("quit.sure"))}</button></form>'
            )
    widgets.text(f"Yams {__version__}", "note")
