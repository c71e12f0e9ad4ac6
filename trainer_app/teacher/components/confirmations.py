"""The count of the teacher's changes, and the message that confirms the last one."""

import time
from contextvars import ContextVar
from dataclasses import dataclass
from html import escape

import streamlit as st

# A second click or a refresh draws the page again, and must not take the message away.
_KEPT_SECONDS = 4


@dataclass
class Changes:
    count: int = 0
    message: str = ""
    shown_at: float | None = None

    def add(self, message: str) -> None:
        self.count, self.message, self.shown_at = self.count + 1, message, None


_of_this_run: ContextVar[Changes] = ContextVar("changes")


def changes() -> Changes:
    """Streamlit stops a run for a newer click at any use of its session state. Kept apart from
    that, a change that was made is always counted, so the newer click cannot repeat it.
    """
    if _of_this_run.get(None) is None:
        _of_this_run.set(st.session_state.setdefault("changes", Changes()))
    return _of_this_run.get()


def show_confirmation() -> None:
    """It floats in view. Always one element, so that what is under it keeps its place."""
    last, now = changes(), time.monotonic()
    last.shown_at = last.shown_at or now
    message = last.message if now - last.shown_at < _KEPT_SECONDS else ""
    reading_seconds = 6 + len(message) // 10
    st.html(
        f'<p class="yams success done" role="status" data-change="{last.count}" '
        f'style="--stay: {reading_seconds}s">{escape(message)}</p>'
    )
