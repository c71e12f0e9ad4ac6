"""Around every teacher's page: the check of who is there, the menu, the class and the period."""

import json
from importlib import import_module
from types import ModuleType

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from trainer_app.language.translation import Words
from trainer_app.records.school import access
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.confirmations import show_confirmation
from trainer_app.teacher.components.option_names import language_names
from trainer_app.teacher.first_start.class_list_step import class_list_step
from trainer_app.teacher.shell.auto_refresh import begin_run, keep_refreshing
from trainer_app.teacher.shell.class_and_period import choose_class, choose_period
from trainer_app.teacher.shell.menu import MENU, MOVED, needs_pupils
from trainer_app.teacher.shell.notices import show_notices
from trainer_app.teacher.shell.page_context import PageContext
from trainer_app.teacher.shell.progress_bar import showing_progress
from trainer_app.teacher.shell.quit_button import show_quit_and_version
from trainer_app.teacher.shell.recovery_banner import show_recovery_code
from trainer_app.teacher.sign_in.password_forms import sign_in_form
from trainer_app.web.hosting import COOKIE, Site

SIDEBAR_PIXELS = 260


def show_page(site: Site, name: str, pages: dict[str, StreamlitPage]) -> None:
    """No page uses a callback, a dialog or a fragment: those would run without this check."""
    if name in MOVED:
        page, tab = MOVED[name]
        st.switch_page(pages[page], query_params={"tab": tab} if tab else {})
    words, cookie = site.words, st.context.cookies.get(COOKIE, "")
    _set_up_page(words)
    st.session_state["is_hosted"] = site.set_up is SetUp.HOSTED
    with widgets.explaining(words):
        if read_settings(site.folder).simulated:
            widgets.text(words("room.simulated"), "simulated")
        is_active = begin_run()
        if not access.is_teacher(site.folder, cookie, is_active=is_active):
            st.session_state.clear()
            sign_in_form(site, name, words)
            _page(name)  # The page's libraries load while the teacher types her password.
            return
        with st.sidebar:
            context = _sidebar(site, words, pages)
            keep_refreshing(site.folder, cookie)
        with st.container(horizontal=True, key="bar"):  # Shown while the sidebar is closed.
            _menu(context)
        show_confirmation()
        show_recovery_code(context)
        show_notices(site.folder, name, words, is_active)
        if context.pupils or not needs_pupils(name, st.query_params.get("tab", "")):
            with showing_progress(words):
                _page(name).show(context)
        else:
            class_list_step(context)


def _page(name: str) -> ModuleType:
    return import_module("trainer_app.teacher.pages." + name)


def _set_up_page(words: Words) -> None:
    st.set_page_config(
        page_title=f"Yams · {words('room.title')}",
        page_icon="🎲",
        layout="wide",
        initial_sidebar_state=SIDEBAR_PIXELS,
    )
    texts = {
        "choose-file": words("room.choose_file"),
        "offline": words("room.offline"),
        "scope": words("room.scope"),
    }
    variables = "".join(f"--{k}: {json.dumps(v, ensure_ascii=False)};" for k, v in texts.items())
    st.html(f"<style>{widgets.asset('shell.css')} :root {{{variables}}}</style>")
    script = (
        f"Object.assign(document.documentElement, {{lang: '{words.language}', translate: false}})"
    )
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _menu(context: PageContext) -> None:
    for name, icon in MENU.items():
        context.link(context.words(f"menu.{name}"), name, icon)


def _sidebar(site: Site, words: Words, pages: dict[str, StreamlitPage]) -> PageContext:
    menu = st.container(key="menu")
    class_name = choose_class(all_pupils(site.folder), words)
    period = choose_period(read_settings(site.folder), times.now().date(), words)
    context = PageContext(site, words, pages, class_name, period)
    with menu:
        _menu(context)
    with st.container(key="leaving"):
        _language_and_leaving(site, words)
    return context


def _language_and_leaving(site: Site, words: Words) -> None:
    names = language_names()
    language = widgets.select(
        words("board.language_choice"), names, words.language, f"in_{words.language}"
    )
    if language != words.language:
        change_settings(site.folder, language=language)
        st.rerun()
    widgets.sign_out_button(words("account.sign_out" if site.shared.directory else "room.sign_out"))
    show_quit_and_version(site, words)
