"""How the children get in: the address to project, their cards, and a notice for parents."""

from html import escape

import streamlit as st

from trainer_app.printing.cards import qr_code
from trainer_app.records.school.access import replace_card
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words, set_up = room.words, room.site.set_up
    widgets.title(words("menu.connect"))
    widgets.text(words(f"set_up.{set_up}"))
    urls = dict(enumerate(room.site.address.pupils_urls()))
    at = widgets.select(words("connect.network"), urls) if len(urls) > 1 else 0
    if set_up is not SetUp.HOME:
        picture = qr_code(urls[at] + "/play").png_data_uri(scale=12)
        st.html(
            f'<div class="yams address"><img alt="{escape(words("connect.qr"))}" src="{picture}">'
            f"<p>{escape(urls[at])}/play</p></div>"
        )
    with st.container(horizontal=True):
        widgets.download(words("connect.cards"), "cards.pdf", True, of=room.class_name, network=at)
        widgets.download(words("file.notice"), "notice.pdf")
    with st.expander(words("connect.lost")):
        pupil = widgets.select(words("room.pupil"), room.names, key="card_owner")
        if widgets.confirmed(
            words("connect.replace_sure"), words("connect.replace"), f"card_{pupil}"
        ):
            replace_card(room.folder, pupil)
            room.site.code_guesses.forget(pupil)
            widgets.done(words("connect.replaced", name=room.names[pupil]))
        widgets.download(words("connect.one_card"), "cards.pdf", pupil=pupil, network=at)
