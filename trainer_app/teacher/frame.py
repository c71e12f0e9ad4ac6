"""Around every teacher's page: the check of who is there, the menu, the class and the period."""

import json
from html import escape
from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.school import access
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.school_year import PERIODS, Period, period_start
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage import times
from trainer_app.teacher import widgets
from trainer_app.teacher.choices import language_names
from trainer_app.teacher.menu import MENU, MOVED, needs_pupils
from trainer_app.teacher.missing import show_missing
from trainer_app.teacher.progress import showing_progress
from trainer_app.teacher.quit_button import show_quit_and_version
from trainer_app.teacher.room import Room
from trainer_app.teacher.sign_in import sign_in_form
from trainer_app.teacher.welcome import welcome
from trainer_app.web.hosting import COOKIE, Site

WATCH_SECONDS = 10


def show_page(site: Site, name: str, pages: dict[str, StreamlitPage]) -> None:
    """No page uses a callback, a dialog or a fragment: those would run without this check."""
    if name in MOVED:
        page, tab = MOVED[name]
        st.switch_page(pages[page], query_params={**st.query_params, "tab": tab})
    words, cookie = site.words, st.context.cookies.get(COOKIE, "")
    _set_up_page(words)
    with widgets.explaining(words):
        if read_settings(site.folder).simulated:
            widgets.text(words("room.simulated"), "simulated")
        if not access.is_teacher(site.folder, cookie, is_active=True):
            st.session_state.clear()
            sign_in_form(site, name, words)
            return
        with st.sidebar:
            room = _menu(site, words, pages)
            _watch(site, cookie)
        # Always one element, so that the tabs under it keep their place and stay open.
        message = st.session_state.pop("done", "")
        widgets.text(message, "success" if message else "")
        show_missing(
            site.folder, all_pupils(site.folder) if name == "settings" else room.pupils, words
        )
        if room.pupils or not needs_pupils(name, st.query_params.get("tab", "")):
            with showing_progress(words):
                import_module("trainer_app.teacher.pages." + name).show(room)
        else:
            welcome(room)


def _set_up_page(words: Words) -> None:
    st.set_page_config(page_title=f"Yams · {words('room.title')}", page_icon="🎲", layout="wide")
    texts = {"choose-file": words("room.choose_file"), "offline": words("room.offline")}
    variables = "".join(f"--{k}: {json.dumps(v, ensure_ascii=False)};" for k, v in texts.items())
    st.html(f"<style>{widgets.asset('room.css')} :root {{{variables}}}</style>")
    script = (
        f"Object.assign(document.documentElement, {{lang: '{words.language}', translate: false}})"
    )
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _menu(site: Site, words: Words, pages: dict[str, StreamlitPage]) -> Room:
    classes = sorted(
        {pupil.class_name for pupil in all_pupils(site.folder)}, key=lambda c: (not c, c)
    )
    titles = {name: name or words("room.no_class") for name in classes or [""]}
    state = st.session_state
    class_name = widgets.select(
        words("column.class"), titles, state.get("class"), widgets.fresh("class")
    )
    periods = {period: words(f"period.{period}") for period in PERIODS}
    period = widgets.select(
        words("room.period"), periods, state.get("period", "month"), "period_box"
    )
    state["class"], state["period"] = class_name, period
    first = period_start(period, read_settings(site.folder), times.now().date())
    room = Room(site, words, pages, class_name, Period(period, first))
    since = room.since and words("year.since", day=formats.full_date(room.since, words))
    widgets.text(since or "", "note")
    for name, icon in MENU.items():
        st.page_link(pages[name], label=words(f"menu.{name}"), icon=f":material/{icon}:")
    names = language_names()
    language = widgets.select(
        words("board.language_choice"), names, words.language, f"in_{words.language}"
    )
    if language != words.language:
        change_settings(site.folder, language=language)
        st.rerun()
    st.html(
        '<form class="yams" method="post" action="yams/teacher/sign-out">'
        f'<button class="yams button">{escape(words("room.sign_out"))}</button></form>'
    )
    show_quit_and_version(site, words)
    return room


@st.fragment(run_every=WATCH_SECONDS)
def _watch(site: Site, cookie: str) -> None:
    """Take the figures off a screen that was left alone, or signed out from another tab."""
    if not access.is_teacher(site.folder, cookie):
        st.rerun()
