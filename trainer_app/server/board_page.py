"""The app's home: one component that fills the screen and talks to its own route."""

import streamlit as st

from trainer_app.server.light_page import files_path

_LOADER = """
export default function (component) {
  const main = import(new URL("FILES/board/hosts/streamlit-component.js", document.baseURI));
  main.then((board) => board.mount(component));
  return () => main.then((board) => board.unmount(component));
}
"""


def board_page() -> None:
    st.set_page_config(page_title="Yams", page_icon="🎲", layout="wide")
    st.components.v2.component("yams_board", js=_LOADER.replace("FILES", files_path()))(key="board")
