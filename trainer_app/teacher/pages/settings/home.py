"""Play at home: the site's address, each family's page, and the week's link."""

import streamlit as st

from trainer_app.records.links.making import child_link, site_address
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.teacher import widgets
from trainer_app.teacher.homework_link import show_homework_link
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.picker import pick_for_download
from trainer_app.teacher.room import Room


def show_home(room: Room) -> None:
    words, site = room.words, read_settings(room.folder).site
    widgets.text(words("at_home.intro"))
    widgets.heading(words("at_home.site"), words("at_home.site_note"))
    with widgets.explaining(words):
        _address(room, site)
    if not site or not room.pupils:
        return
    if site.startswith("http:"):
        widgets.text(words("at_home.not_https"), "warning")
    widgets.heading(words("at_home.pages"), words("at_home.pages_note"))
    whose = pick_for_download(room, "home")
    with st.container(horizontal=True):
        widgets.download(words("at_home.print"), "families.pdf", True, **whose)
        widgets.download(words("file.notice"), "notice.pdf")
    warn_of_missing_letters(room)
    with st.expander(words("at_home.one_family")):
        _one_family(room, site)
    show_homework_link(room)
    widgets.heading(
        words("at_home.back"), words("hand_in.note", button=words("board.family.hand_in"))
    )
    room.link(words("menu.hand_in"), "pupils", "move_to_inbox", tab="files")


def _address(room: Room, site: str) -> None:
    words = room.words
    with (
        st.form("site", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        typed = st.text_input(words("at_home.address"), site, key=widgets.fresh("address"))
        is_sent = st.form_submit_button(
            words("at_home.save"), type="secondary" if site else "primary"
        )
    if is_sent:
        change_settings(room.folder, site=site_address(typed) if typed.strip() else "")
        widgets.done(words("room.saved"))


def _one_family(room: Room, site: str) -> None:
    words, pupil = room.words, room.pick_pupil()
    widgets.download(words("at_home.print_one"), "families.pdf", pupil=pupil.id)
    link = child_link(room.folder, pupil, site)
    widgets.to_copy(link, words("at_home.child_link", name=pupil.name), "child-link", words)
