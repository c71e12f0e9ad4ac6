"""How the children get in: the address to project, their cards, and a notice for parents."""

import streamlit as st

from trainer_app.records.school.access import replace_card
from trainer_app.teacher import widgets
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.room import Room
from trainer_app.teacher.tablets import show_tablets


def show(room: Room) -> None:
    words = room.words
    widgets.title(words("menu.connect"))
    at = show_tablets(room)
    whose = pick_for_download(room, "cards")
    with st.container(horizontal=True):
        widgets.download(words("connect.cards"), "cards.pdf", True, network=at, **whose)
        widgets.download(words("file.notice"), "notice.pdf")
    warn_of_missing_letters(room)
    with st.expander(words("connect.lost")):
        pupil = widgets.select(words("room.pupil"), room.names, key="card_owner")
        if widgets.confirmed(
            words("connect.replace_sure"), words("connect.replace"), f"card_{pupil}"
        ):
            replace_card(room.folder, pupil)
            room.site.code_guesses.forget(pupil)
            widgets.done(words("connect.replaced", name=room.names[pupil]))
        widgets.download(words("connect.one_card"), "cards.pdf", pupil=pupil, network=at)
