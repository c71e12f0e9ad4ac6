"""The teachers who share a space, and deleting it."""

from html import escape

import streamlit as st

from trainer_app.language.formats import listed
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.spaces.accounts import Account, accounts_of, remove_account
from trainer_app.records.spaces.directory import Directory, directory_of
from trainer_app.records.spaces.invitations import (
    USUAL_DAYS,
    count_invitations,
    invite,
    withdraw_invitations,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.teacher.sign_in.password_forms import asking_password


def show_colleagues(context: PageContext) -> None:
    words, directory = context.words, directory_of(context.folder)
    accounts = accounts_of(directory, context.folder.space)
    widgets.heading(words("colleagues.title"), words("colleagues.note"))
    widgets.text(listed([account.name for account in accounts], words))
    with widgets.explaining(words):
        _inviting(context, directory)
    if len(accounts) > 1:
        with widgets.explaining(words):
            _removing(context, directory, accounts)
    if context.teacher == accounts[0].id:
        was_refused = st.query_params.get("form") == "delete-space"
        with st.expander(words("colleagues.delete"), expanded=was_refused):
            _deleting(context, accounts)
    else:
        widgets.text(words("colleagues.first", name=accounts[0].name), "note")


def _inviting(context: PageContext, directory: Directory) -> None:
    words, space = context.words, context.folder.space
    if widgets.button(words("colleagues.invite"), "invite", is_main=True):
        path = invite(directory, host=context.teacher)
        st.session_state["invitation"] = f"{context.site.address.public_url}{path}"
        widgets.done("")
    if not (count := count_invitations(directory, space)):
        return
    with st.container(border=True):
        if link := st.session_state.get("invitation"):
            widgets.text(words("colleagues.send", days=USUAL_DAYS))
            widgets.copyable_link(link, words("colleagues.invite"), "invitation-link", words)
        if widgets.button(words("colleagues.withdraw", count=count), "withdraw"):
            withdraw_invitations(directory, space)
            st.session_state.pop("invitation", None)
            widgets.done(words("room.saved"))


def _removing(context: PageContext, directory: Directory, accounts: list[Account]) -> None:
    words, own = context.words, context.teacher
    names = {one.id: one.name for one in accounts[1:] if own == accounts[0].id}
    with st.expander(words("colleagues.remove")):
        options = {"": "–", **names, own: words("colleagues.myself")}
        if not (teacher := widgets.select(words("colleagues.who"), options, key="leaver")):
            return
        name = next(account.name for account in accounts if account.id == teacher)
        warning = words("colleagues.remove_sure", name=name)
        if widgets.confirmed(warning, words("colleagues.remove_now"), f"remove_{hash(teacher)}"):
            remove_account(directory, context.folder, teacher, own)
            widgets.done(words("room.saved"))


def _deleting(context: PageContext, accounts: list[Account]) -> None:
    words = context.words
    pupils = words("space.pupils", count=len(all_pupils(context.folder)))
    names = listed([account.name for account in accounts], words)
    widgets.text(words("colleagues.delete_goes", pupils=pupils, names=names), "warning")
    widgets.download(words("data.download_backup"), "backup.zip")
    sure = escape(words("colleagues.delete_sure"))
    box = f'<label><input type="checkbox" name="sure" required> {sure}</label>'
    asking_password("delete-space", words("colleagues.delete_now"), words, box)
