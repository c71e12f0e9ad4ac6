"""Passing pupils to next year's teacher, and accepting those of last year's."""

from urllib.parse import urlencode

import streamlit as st

from trainer_app.language.formats import listed
from trainer_app.records.school.pupils import MAX_NAME, Pupil
from trainer_app.records.spaces.accounts import get_account
from trainer_app.records.spaces.directory import directory_of
from trainer_app.records.spaces.passing import (
    OFFER_DAYS,
    accept_offer,
    offer_pupils,
    offered_pupils,
    read_offer,
    withdraw_offers,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_pupils
from trainer_app.teacher.shell.menu import path_of
from trainer_app.teacher.shell.page_context import PageContext


def show_passing(context: PageContext) -> None:
    words = context.words
    if key := st.query_params.get("key"):
        with st.container(border=True), widgets.explaining(words):
            _accepting(context, key)
        return
    widgets.heading(words("passing.title"), words("passing.note"))
    with widgets.explaining(words):
        _waiting(context)
        if context.pupils:
            _offering(context)
    widgets.text(words("passing.to_receive"), "note")


def _offering(context: PageContext) -> None:
    words, pupils = context.words, pick_pupils(context, f"passing_{context.class_name}")
    ids, count = [pupil.id for pupil in pupils], len(pupils)
    losses = [words("passing.goes", names=_names(context, pupils)), words("passing.cards_end")]
    action, key = words("passing.offer", count=count), f"offer_{hash(tuple(ids))}"
    if widgets.confirmed(words("passing.sure"), action, key, losses):
        query = urlencode({"tab": "passing", "key": offer_pupils(context.folder, ids)})
        st.session_state["offer"] = (
            f"{context.site.address.public_url}/{path_of('settings')}?{query}"
        )
        widgets.done("")


def _waiting(context: PageContext) -> None:
    words, pupils = context.words, offered_pupils(context.folder)
    if not pupils:
        return
    with st.container(border=True):
        widgets.text(words("passing.waiting", names=_names(context, pupils)))
        if link := st.session_state.get("offer"):
            widgets.text(words("passing.send", days=OFFER_DAYS), "note")
            widgets.copyable_link(link, words("passing.title"), "passing-link", words)
        if widgets.button(words("passing.withdraw"), "withdraw_offers"):
            withdraw_offers(context.folder)
            st.session_state.pop("offer", None)
            widgets.done(words("room.saved"))


def _accepting(context: PageContext, key: str) -> None:
    words, folder = context.words, context.folder
    offer = read_offer(folder, key)
    count, teachers = len(offer.pupils), listed(offer.teachers, words)
    widgets.heading(words("passing.offered", count=count, names=teachers))
    widgets.text(_names(context, offer.pupils))
    class_name = st.text_input(words("passing.class"), offer.pupils[0].class_name, MAX_NAME)
    moves_up = st.checkbox(words("passing.move_up"))
    if widgets.button(words("passing.accept", count=count), "accept_offer", is_main=True):
        own_name = get_account(directory_of(folder), context.teacher).name
        with st.spinner(words("backups.restoring")):
            pupils = accept_offer(folder, key, own_name, class_name, moves_up)
        message = words("passing.arrived", count=len(pupils))
        st.session_state["class"] = pupils[0].class_name
        context.done(message, "pupils", tab="cards")


def _names(context: PageContext, pupils: list[Pupil]) -> str:
    return listed([pupil.name for pupil in pupils], context.words)
