"""The Streamlit script: which page is at which address."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from trainer_app.server.board_page import board_page
from trainer_app.teacher.shell.menu import MENU, MOVED, path_of
from trainer_app.web.hosting import COOKIE, Site
from trainer_app.web.sites import Sites


def show_pages(sites: Sites) -> None:
    site = _site_of_page(sites)
    pages: dict[str, StreamlitPage] = {}

    def teacher_page(name: str) -> None:
        # Loads pandas, which no child waits for.
        from trainer_app.teacher.shell.frame import show_page

        show_page(site, name, pages)

    for name in (*MENU, *MOVED):
        pages[name] = st.Page(partial(teacher_page, name), title="Yams", url_path=path_of(name))
    board = st.Page(board_page, title="Yams", url_path="home", default=True)
    st.navigation([board, *pages.values()], position="hidden").run()


def apologise(sites: Sites, _: Exception) -> bool:
    """In place of Streamlit's English error. The details are in the terminal."""
    st.warning(_site_of_page(sites).words("error.unexpected"))
    return True


def _site_of_page(sites: Sites) -> Site:
    cookie = st.context.cookies.get(COOKIE, "")
    # A tab that connects again keeps its state, though someone else may have signed in since.
    if st.session_state.setdefault("cookie", cookie) != cookie:
        st.session_state.clear()
        st.session_state["cookie"] = cookie
    return sites.of(cookie)
