"""Play at home: the site's address, each family's page, and the class's link."""

import streamlit as st

from trainer_app.records.links.making import child_link, site_address
from trainer_app.records.school.family_site import known_site, published_site
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.homework_link import show_homework_link
from trainer_app.teacher.components.new_pages import show_new_pages
from trainer_app.teacher.components.pupil_picker import pick_for_download
from trainer_app.teacher.components.widgets import DRAFT
from trainer_app.teacher.shell.page_context import PageContext


def show_home(context: PageContext) -> None:
    words, site = context.words, read_settings(context.folder).site
    widgets.text(words("at_home.intro"))
    with st.expander(words("at_home.site"), expanded=not site), widgets.explaining(words):
        _address(context, site)
    if not site or not context.pupils:
        return
    if site.startswith("http:"):
        widgets.text(words("at_home.not_https"), "warning")
    widgets.heading(words("at_home.pages"), words("at_home.pages_note"))
    show_new_pages(context)
    whose = pick_for_download(context, "home")
    with st.container(horizontal=True):
        widgets.download(words("at_home.print"), "families.pdf", True, **whose)
        widgets.download(words("file.notice"), "notice.pdf")
    warn_of_missing_letters(context)
    with st.expander(words("at_home.one_family")):
        _one_family(context, site)
    show_homework_link(context)
    widgets.heading(
        words("at_home.back"), words("hand_in.note", button=words("board.family.hand_in"))
    )
    context.link(words("menu.hand_in"), "pupils", "move_to_inbox", tab="files")


def _address(context: PageContext, site: str) -> None:
    words = context.words
    if published_site():
        widgets.text(words("two_ways.offered"), "note")
    else:
        widgets.text(f"{words('at_home.site_note')} {words('two_ways.any_server')}", "note")
    known = known_site(context.folder)
    # Once a colleague has changed the address, the field starts again from theirs.
    key = widgets.fresh(f"address_{hash(known)}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(words("at_home.address"), known, key=key, persist_state=DRAFT)
        is_sent = widgets.button(words("at_home.save"), "save_address", not site)
    if is_sent:
        change_settings(context.folder, site=site_address(typed) if typed.strip() else "")
        widgets.done(words("room.saved"))
    if typed != known:
        widgets.text(words("settings.unsaved"), "warning")


def _one_family(context: PageContext, site: str) -> None:
    words, pupil = context.words, context.pick_pupil()
    widgets.download(words("at_home.print_one"), "families.pdf", pupil=pupil.id)
    link = child_link(context.folder, pupil, site)
    widgets.copyable_link(link, words("at_home.child_link", name=pupil.name), "child-link", words)
