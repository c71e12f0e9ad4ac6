"""The first start's last step: how the children will play."""

import streamlit as st

from trainer_app.records.school.family_site import known_site
from trainer_app.records.school.set_up import SetUp
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.enrolled_tablets import show_enrolled_tablets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.tablet_access import show_tablets
from trainer_app.teacher.first_start.steps import show_step
from trainer_app.teacher.first_start.year_of_homework import year_of_homework
from trainer_app.teacher.shell.page_context import PageContext


def ways_to_play(context: PageContext) -> None:
    words = context.words
    show_step("play", words)
    # It comes first, as a family's page carries the holidays and the plan.
    with st.container(border=True), widgets.explaining(words):
        year_of_homework(context)
    if context.site.set_up is SetUp.HOSTED:
        _with_cards(context)
    else:
        _with_no_server(context)
    if st.button(words("ways.finish")):
        context.go("today")


def _with_cards(context: PageContext) -> None:
    words = context.words
    with st.container(border=True):
        widgets.heading(words("ways.cards"), words("set_up.hosted"))
        with st.container(horizontal=True):
            widgets.download(words("connect.cards"), "cards.pdf", True, of=context.class_name)
            widgets.download(words("file.notice"), "notice.pdf")
        warn_of_missing_letters(context)
    with st.container(border=True):
        widgets.heading(words("ways.tablets"))
        show_enrolled_tablets(context)


def _with_no_server(context: PageContext) -> None:
    words = context.words
    widgets.heading(words("two_ways.heading"))
    left, right = st.columns(2, border=True)
    with left:
        _by_file(context)
    with right:
        widgets.text(words("two_ways.server"), tag="h3")
        widgets.text(words("two_ways.server_note"))
        widgets.text(words("two_ways.server_how"), "note")
        widgets.download(words("two_ways.backup"), "backup.zip")
    with st.container(border=True):
        _on_this_computer(context)
    with st.container(border=True), widgets.explaining(words):
        _on_tablets(context)


def _by_file(context: PageContext) -> None:
    """With no site to send families to, homework starts on paper."""
    words = context.words
    widgets.text(words("two_ways.laptop"), tag="h3")
    widgets.text(words("two_ways.laptop_note"))
    if known_site(context.folder):
        widgets.download(words("at_home.print"), "families.pdf", True, of=context.class_name)
        warn_of_missing_letters(context)
        context.link(words("two_ways.more"), "settings", "home", tab="home")
    else:
        widgets.text(words("two_ways.no_site"), "note")
        context.link(words("two_ways.paper"), "work", "print", tab="worksheets")
        context.link(words("two_ways.has_site"), "settings", "home", tab="home")


def _on_this_computer(context: PageContext) -> None:
    words, needs_card = context.words, context.site.set_up is not SetUp.HOME
    widgets.heading(words("ways.here"), words("ways.by_card" if needs_card else "ways.by_name"))
    widgets.sign_out_button(words("ways.play"))


def _on_tablets(context: PageContext) -> None:
    widgets.heading(context.words("ways.tablets"))
    network = show_tablets(context)
    if context.site.set_up is not SetUp.HOME:
        label = context.words("connect.cards")
        widgets.download(label, "cards.pdf", True, of=context.class_name, network=network)
        warn_of_missing_letters(context)
