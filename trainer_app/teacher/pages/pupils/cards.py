"""The children's cards, families' new pages, the notice for parents, and replacing a lost card."""

import streamlit as st

from trainer_app.records.school.access import replace_card
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.new_pages import show_new_pages
from trainer_app.teacher.components.pupil_picker import pick_for_download
from trainer_app.teacher.components.tablet_access import chosen_network
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    show_new_pages(context)
    at = chosen_network()
    is_hosted = context.site.set_up is SetUp.HOSTED
    widgets.text(words("set_up.hosted" if is_hosted else "pupils.cards_note"), "note")
    whose = pick_for_download(context, "cards")
    with st.container(horizontal=True):
        widgets.download(words("connect.cards"), "cards.pdf", True, network=at, **whose)
        widgets.download(words("file.notice"), "notice.pdf")
    warn_of_missing_letters(context)
    context.link(
        words("ways.tablets" if is_hosted else "pupils.to_tablets"),
        "settings",
        "qr_code",
        tab="tablets",
    )
    with st.expander(words("connect.lost")):
        pupil = widgets.select(words("room.pupil"), context.names, key="card_owner")
        if widgets.confirmed(
            words("connect.replace_sure"), words("connect.replace"), f"card_{pupil}"
        ):
            replace_card(context.folder, pupil)
            context.site.code_guesses.forget(pupil)
            widgets.done(words("connect.replaced", name=context.names[pupil]))
        widgets.download(words("connect.one_card"), "cards.pdf", pupil=pupil, network=at)
