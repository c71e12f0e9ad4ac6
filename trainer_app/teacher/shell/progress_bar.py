"""A bar that says how far a long job is: the page's own, or a download's."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.long_jobs import Step, watching
from trainer_app.teacher.components.widgets import asset


@contextmanager
def showing_progress(words: Words) -> Iterator[None]:
    st.html(f"<style>{asset('progress_bar.css')}</style>")
    st.html(f"<script>{asset('progress_bar.js')}</script>", unsafe_allow_javascript=True)
    place = st.empty()

    def show(step: Step) -> None:
        text, done = escape(words(step.doing, percent=step.percent)), f"--done: {step.percent}%"
        place.html(f'<p class="yams job" role="status" style="{done}">{text}</p>')

    try:
        with watching(show):
            yield
    finally:
        place.empty()
