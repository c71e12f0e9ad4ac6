"""Where the teacher is in the first start: a password, the class list, how the children play."""

from html import escape

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.teacher.components import widgets

STEPS = ("password", "pupils", "play")


def show_step(step: str, words: Words) -> None:
    def item(one: str) -> str:
        current = ' aria-current="step"' if one == step else ""
        return f"<li{current}>{escape(words(f'first_step.{one}'))}</li>"

    widgets.title(words("welcome.title"))
    st.html(f'<ol class="yams steps">{"".join(map(item, STEPS))}</ol>')
