"""The children's cards, the notice for parents, and replacing a lost card."""

import streamlit as st

from trainer_app.records.school.access import replace_card
from trainer_app.teacher import widgets
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.room import Room
from trainer_app.teacher.tablets import chosen_network


def show(room: Room) -> None:
    words = room.words
    at = chosen_network()
    widgets.text(words("pupils.cards_note"), "note")
    whose = pick_for_download(room, "cards")
    with st.container(horizontal=True):
        widgets.download(words("connect.cards"), "cards.pdf", True, network=at, **whose)
        widgets.download(words("file.notice"), "notice.pdf")
    warn_of_missing_letters(room)
    room.link(words("pupils.to_tablets"), "settings", "qr_code", tab="tablets")
    with st.expander(words("connect.lost")):
        pupil = widgets.select(words("room.pupil"), room.names, key="card_owner")
        if widgets.confirmed(
            words("connect.replace_sure"), words("connect.replace"), f"card_{pupil}"
        ):
            replace_card(room.folder, pupil)
            room.site.code_guesses.forget(pupil)
            widgets.done(words("connect.replaced", name=room.names[pupil]))
        widgets.download(words("connect.one_card"), "cards.pdf", pupil=pupil, network=at)
