"""On a hosted server: enrolling a class's tablets, and withdrawing one."""

from html import escape

import streamlit as st

from trainer_app.language.formats import full_date
from trainer_app.printing.cards import qr_code
from trainer_app.records.school import shared_tablets
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext


def show_enrolled_tablets(context: PageContext) -> None:
    words = context.words
    widgets.text(words("enrol.note"))
    with widgets.explaining(words):
        _enrolling(context)
        _withdrawing(context)


def _enrolling(context: PageContext) -> None:
    words, folder, key = context.words, context.folder, st.session_state.get("enrolment", "")
    if shared_tablets.class_to_enrol(folder, key) != context.class_name:
        if widgets.button(words("enrol.begin"), "enrol"):
            st.session_state["enrolment"] = shared_tablets.begin_enrolment(
                folder, context.class_name
            )
            widgets.done("")
        return
    url = f"{context.site.address.public_url}/tablet?key={key}"
    widgets.text(words("enrol.scan", minutes=shared_tablets.ENROLMENT_MINUTES), "note")
    st.html(
        f'<div class="yams address"><img alt="{escape(words("connect.qr"))}" '
        f'src="{qr_code(url).png_data_uri(scale=12)}">'
        f'<p style="font-size: 1.1rem">{escape(url)}</p></div>'
    )
    if widgets.button(words("enrol.finish"), "end_enrolment", is_main=True):
        shared_tablets.end_enrolments(folder)
        widgets.done("")


def _withdrawing(context: PageContext) -> None:
    words = context.words
    for tablet in shared_tablets.all_tablets(context.folder):
        name = words("enrol.tablet", number=tablet.number)
        since = words("enrol.since", day=full_date(tablet.enrolled.date(), words))
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.text(" · ".join(filter(None, (name, tablet.class_name, since))))
            if widgets.button(words("enrol.withdraw", number=tablet.number), f"out_{tablet.id}"):
                shared_tablets.withdraw_tablet(context.folder, tablet.id)
                widgets.done(words("enrol.withdrawn", number=tablet.number))
