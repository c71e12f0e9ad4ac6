"""The class by skill, each pupil's page, and all that is done to the list of pupils."""

import streamlit as st

from trainer_app.teacher.components import widgets
from trainer_app.teacher.pages.pupils import adding, cards, files, grid, saved_groups, settings
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words, pupil_id = context.words, st.query_params.get("pupil", "")
    if pupil_id in context.names and not st.query_params.get("tab"):
        from trainer_app.teacher.pages.pupils import one_pupil  # Altair is slow to load.

        one_pupil.show(context, pupil_id)
        return
    tabs = {
        "grid": (words("pupils.grid"), grid.show),
        "add": (words("pupils.add"), adding.add_pupils),
        "settings": (words("pupils.settings"), settings.show),
        "groups": (words("pupils.groups"), saved_groups.show),
        "cards": (words("pupils.cards"), cards.show),
        "files": (words("pupils.files"), files.show),
    }
    widgets.title(words("menu.pupils"))
    _, draw = tabs[widgets.tabs({tab: label for tab, (label, _) in tabs.items()})]
    draw(context)
