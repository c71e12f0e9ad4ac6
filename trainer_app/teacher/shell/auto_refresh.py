"""A page left on screen follows the children's answers, and closes when the teacher has gone."""

import streamlit as st

from trainer_app.records.school import access
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.changes import stamp_of_class

# Not less: while a class plays, each look draws the page again.
WATCH_SECONDS = 10


def watch_pupils(folder: Folder, pupil_ids: list[str]) -> None:
    """Draw this page again when their work changes."""
    st.session_state["watched"] = pupil_ids, stamp_of_class(folder, pupil_ids)


def begin_run() -> bool:
    """Return whether the teacher asked for this run: a refresh must not put idleness off."""
    st.session_state.pop("watched", None)
    return not st.session_state.pop("is_refresh", False)


def refresh_if_changed(folder: Folder, cookie: str) -> None:
    pupil_ids, seen = st.session_state.get("watched", ([], None))
    try:
        has_changed = seen is not None and stamp_of_class(folder, pupil_ids) != seen
        has_changed = has_changed or not access.is_teacher(folder, cookie)
    except StorageError:  # The whole page then says why.
        has_changed = True
    if has_changed:
        st.session_state["is_refresh"] = True
        st.rerun()


keep_refreshing = st.fragment(refresh_if_changed, run_every=WATCH_SECONDS)
