"""Choosing which of a class's skills a table shows, since ten columns fit no screen."""

from collections.abc import Sequence

import streamlit as st

from exercises.questions.skills import WRITTEN, Skill
from trainer_app.language.translation import Words

_MOST_AT_ONCE = 6


def chosen_skills(skills: Sequence[Skill], words: Words) -> list[Skill]:
    """All of them while they fit, or else the mental ones or the written ones."""
    if len(skills) <= _MOST_AT_ONCE:
        return list(skills)
    labels = words("skill_columns.mental"), words("skill_columns.written")
    chosen = st.radio(
        words("skill_columns.label"),
        labels,
        horizontal=True,
        label_visibility="collapsed",
        key=f"skill_columns_{words.language}",
    )
    return [skill for skill in skills if (skill in WRITTEN.values()) == (chosen == labels[1])]
