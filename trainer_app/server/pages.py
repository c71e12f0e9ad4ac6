"""The Streamlit script: which page is at which address."""

import streamlit as st

from trainer_app.hosting import Site
from trainer_app.pupil.page import board_page


def show_pages(site: Site) -> None:
    board = st.Page(board_page, title="Yams", url_path="play", default=True)
    st.navigation([board], position="hidden").run()
