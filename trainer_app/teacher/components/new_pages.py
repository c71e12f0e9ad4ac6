"""The families whose page is out of date, and printing only theirs."""

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.school.old_pages import needing_a_page, note_pages_given
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_new_pages(context: PageContext) -> None:
    words, pupils = context.words, needing_a_page(context.folder, context.pupils)
    if not pupils:
        return
    with st.container(border=True):
        widgets.heading(words("new_pages.needed", count=len(pupils)), words("new_pages.why"))
        widgets.text(formats.listed([pupil.name for pupil in pupils], words))
        with st.container(horizontal=True):
            label, ids = words("new_pages.print", count=len(pupils)), [one.id for one in pupils]
            widgets.download(label, "families.pdf", True, pupil=ids)
            if widgets.button(words("new_pages.given"), "pages_given"):
                note_pages_given(context.folder, pupils)
                widgets.done(words("room.saved"))
