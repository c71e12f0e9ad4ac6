"""The field where the teacher drops what families send, and the account of what became of it."""

import streamlit as st

from exercises.messages import Message
from trainer_app.records.intake.hand_in_file import LARGEST_FILE
from trainer_app.records.intake.waiting_files import Taken, count_waiting
from trainer_app.teacher.components import intake_jobs, widgets
from trainer_app.teacher.components.confirmations import changes
from trainer_app.teacher.components.file_picker import let_go, pick_files
from trainer_app.teacher.shell.page_context import PageContext

_NOT_TAKEN, _TAKEN = "files_not_taken", "files_taken"
_MOST_IN_VIEW = 3


def add_files_button(context: PageContext) -> None:
    """Dropping is the whole step. Only a file whose pupil is in doubt waits, in Pupils."""
    words = context.words
    # An account is shown until the teacher's next change, which may be an erasure.
    accounts: dict[int, list[Taken]] = st.session_state.setdefault(_TAKEN, {})
    with st.container(key="add_files"):
        if receive_files(context, words("dropped.button")):
            taken = accounts.setdefault(changes().count + 1, [])
            taken += intake_jobs.add_known_files(context.folder)
            added = sum(one.added for one in taken)
            already_there = sum(one.already_there for one in taken)
            outcome = words("hand_in.added", added=added, already_there=already_there)
            if waiting := count_waiting(context.folder):
                outcome = f"{outcome} {words('dropped.waiting', count=waiting)}"
            widgets.done(outcome if taken or waiting else "")
        if taken := accounts.get(changes().count, []):
            with st.popover(words("dropped.account", count=len(taken)), type="tertiary"):
                for one in taken:
                    widgets.text(words.of(one.line))
        show_not_taken(context)


def receive_files(context: PageContext, label: str) -> bool:
    """Returns whether the field holds files. Their work then waits in the store."""
    uploads = pick_files(context, label, "files", LARGEST_FILE // 2**20, True)
    # Each is read once: a class's workbook takes many seconds.
    not_taken = _not_taken()
    for upload in uploads:
        if upload.id not in not_taken:
            not_taken[upload.id] = intake_jobs.receive(context.folder, upload)
            let_go(upload)
    return bool(uploads)


def show_not_taken(context: PageContext) -> None:
    """Each file that was refused or left out is named, until the teacher has read why."""
    words, not_taken = context.words, _not_taken()
    lines = [words.of(one) for own in not_taken.values() for one in own]
    for line in lines[:_MOST_IN_VIEW]:
        widgets.text(line, "warning")
    if more := lines[_MOST_IN_VIEW:]:
        with st.expander(words("dropped.more", count=len(more))):
            for line in more:
                widgets.text(line)
    if lines and st.button(words("store.understood"), key="refusals_read"):
        not_taken.update({file_id: [] for file_id in not_taken})
        st.rerun()


def _not_taken() -> dict[str, list[Message]]:
    """By the id of the upload."""
    found: dict[str, list[Message]] = st.session_state.setdefault(_NOT_TAKEN, {})
    return found
