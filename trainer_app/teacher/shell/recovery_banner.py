"""A new recovery code stays above the pages until the teacher has put it away."""

import streamlit as st

from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_recovery_code(context: PageContext) -> None:
    words, codes = context.words, context.site.recovery_codes
    place = st.empty()  # Always one element, so that the tabs under it keep their place.
    if not codes or not (code := codes.get(context.teacher)):
        return
    with place.container(border=True, horizontal=True, vertical_alignment="center"):
        widgets.text(words("recovery.yours", code=code), "recovery")
        widgets.link_button(words("recovery.print"), "yams/teacher/recovery-code")
        if st.button(words("recovery.put_away")):
            codes.pop(context.teacher, None)
            st.rerun()
