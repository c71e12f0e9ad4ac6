"""How a state of mastery looks, in a table or in a chart."""

import streamlit as st

from exercises.tutor.mastery import MasteryState
from trainer_app.language.translation import Words

# Orange against blue, with a sign in each cell, so that no state rests on telling colours apart.
STATES = {
    MasteryState.UNSEEN: ("#ffffff", ""),
    MasteryState.FRAGILE: ("#f6b26b", "▼"),
    MasteryState.IN_PROGRESS: ("#e8f2f8", "◐"),
    MasteryState.MASTERED: ("#9cc7e2", "★"),
}


def state_colours() -> None:
    """Give `table.css` the colour of each state."""
    colours = "".join(f"--{state}: {colour};" for state, (colour, _) in STATES.items())
    st.html(f"<style>:root {{{colours}}}</style>")


def state_legend(words: Words) -> None:
    keys = "".join(
        f'<span style="white-space: nowrap; margin-right: 1em"><span style="padding: 0 .7em; '
        f'border: 1px solid #cfc6b4; background: {colour}"></span> '
        f"&nbsp;{sign} {words(f'state.{state}')}</span> "
        for state, (colour, sign) in STATES.items()
    )
    state_colours()
    st.html(f'<p class="yams note">{keys}</p>')
