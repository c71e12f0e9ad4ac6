"""The child's page: one component that fills the screen and talks to its own route."""

import json
from functools import cache

import streamlit as st

from trainer_app.content import pips
from trainer_app.language.translation import languages, words_in

_LOADER = """
export default function (component) {
  const main = import(new URL("yams/board/main.js", document.baseURI));
  main.then((board) => board.mount(component));
  return () => main.then((board) => board.unmount(component));
}
"""


@cache
def _board_data() -> bytes:
    """As bytes, because a table in a component's data would load pandas."""
    words = {
        language: {
            key: template
            for key, template in words_in(language).templates.items()
            if key.startswith("board.")
        }
        for language in languages()
    }
    return json.dumps({"words": words, "pips": pips()}).encode()


def board_page() -> None:
    st.set_page_config(page_title="Yams", page_icon="🎲", layout="wide")
    st.components.v2.component("yams_board", js=_LOADER)(data=_board_data(), key="board")
