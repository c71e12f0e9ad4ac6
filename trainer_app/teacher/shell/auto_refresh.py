"""A page left on screen follows the children's answers, and closes when the teacher has gone."""

from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from trainer_app.records.school import access
from trainer_app.records.storage.folder import Folder, signature

# Not less: while a class plays, each look draws the page again.
WATCH_SECONDS = 10


def watch_files(paths: Iterable[Path]) -> None:
    """Draw this page again when one of them changes."""
    st.session_state["watched"] = {path: signature(path) for path in paths}


def begin_run() -> bool:
    """Return whether the teacher asked for this run: a refresh must not put idleness off."""
    st.session_state.pop("watched", None)
    return not st.session_state.pop("is_refresh", False)


def refresh_if_changed(folder: Folder, cookie: str) -> None:
    watched = st.session_state.get("watched", {})
    has_changed = any(signature(path) != seen for path, seen in watched.items())
    if has_changed or not access.is_teacher(folder, cookie):
        st.session_state["is_refresh"] = True
        st.rerun()


keep_refreshing = st.fragment(refresh_if_changed, run_every=WATCH_SECONDS)
