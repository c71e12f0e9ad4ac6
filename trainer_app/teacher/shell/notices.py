"""Above the teacher's pages: what Yams has done by itself to a file, said once."""

from contextlib import suppress

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.answers.log import log_name
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.opening import catch_up
from trainer_app.teacher.components import widgets


def show_notices(folder: Folder, page: str, words: Words, is_active: bool) -> None:
    """They stay through the page's own refreshing, until the teacher replies or leaves it."""
    catch_up(folder)
    if st.session_state.get("notices_on") != page:
        st.session_state.update(notices=[], notices_on=page)
    notices = st.session_state["notices"]
    if is_active:  # A page that refreshes by itself may have nobody in front of it.
        with suppress(StorageError):  # On a full disk they wait.
            notices += take_notices(folder)
    # Always one element, so that the tabs under it keep their place and stay open.
    place = st.empty()
    if notices:
        with place.container():
            names = {log_name(pupil.id): pupil.name for pupil in all_pupils(folder)}
            for notice in notices:
                name = names.get(str(notice.values.get("file")))
                lead = f"{words('room.lead', text=name)} " if name else ""
                widgets.text(lead + words.of(notice), "warning")
            if st.button(words("store.understood"), key="understood"):
                notices.clear()
                st.rerun()
