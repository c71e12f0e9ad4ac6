"""Removing a sitting or giving it to another pupil, and undoing that."""

from collections.abc import Sequence
from datetime import datetime

import streamlit as st

from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.upkeep.sittings import (
    DAYS_TO_UNDO,
    Correction,
    Part,
    correct,
    corrections_of,
    sittings_of,
    undo,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.pages.pupils.removing_pupils import everyone
from trainer_app.teacher.shell.page_context import PageContext

_REMOVE = "-"


def correct_sittings(context: PageContext, pupil: Pupil) -> None:
    words = context.words
    widgets.text(words("sitting.note", days=DAYS_TO_UNDO), "note")
    with widgets.explaining(words):
        _form(context, pupil)
    for correction in corrections_of(context.folder, pupil.id):
        with widgets.explaining(words):
            _undoing(context, pupil, correction)


def _form(context: PageContext, pupil: Pupil) -> None:
    words = context.words
    sittings = {parts[0].start: parts for parts in sittings_of(context.folder, pupil.id)}
    if not sittings:
        widgets.text(words("sitting.none"))
        return
    titles: dict[datetime | None, str] = {
        start: f"{_when(start, words)} · {_answers(own, words)}" for start, own in sittings.items()
    }
    names = {key: name for key, name in everyone(context).items() if key != pupil.id}
    deeds = {key: words("sitting.give_to", name=name) for key, name in names.items()}
    left, right = st.columns(2)
    with left:
        key = widgets.fresh(f"sitting_{pupil.id}")
        start = widgets.select(words("sitting.which"), {None: "–", **titles}, key=key)
    if start is None:
        return
    with right:
        options = {"": "–", _REMOVE: words("sitting.remove"), **deeds}
        deed = widgets.select(words("sitting.what"), options, key=f"{key}_deed")
    parts = _chosen_parts(words, sittings[start], f"{key}_{start.timestamp()}")
    if not deed or not parts:
        return
    heir, what = None if deed == _REMOVE else deed, _size(parts, words)
    if heir:
        loss = words("sitting.given", name=pupil.name, to=names[heir], what=what)
    else:
        loss = words("sitting.removed", name=pupil.name, what=what)
    # A tick holds for what it was given to: the child may still be playing.
    agreed = f"correct_{pupil.id}_{hash((start, deed, loss))}"
    action = words("sitting.give" if heir else "sitting.remove")
    if widgets.confirmed(words("sitting.sure"), action, agreed, [loss, words("sitting.follows")]):
        correct(context.folder, pupil.id, parts, heir)
        widgets.done(words("room.saved"))


def _chosen_parts(words: Words, parts: list[Part], key: str) -> list[Part]:
    """A brother may have taken the tablet over with no pause."""
    if len(parts) == 1:
        return parts
    widgets.text(words("sitting.parts"), "label")
    chosen = []
    for number, part in enumerate(parts, 1):
        hour, minute, what = part.start.hour, f"{part.start:%M}", _answers([part], words)
        title = words("sitting.part", number=number, hour=hour, minute=minute, what=what)
        if st.checkbox(widgets.plain(title), True, f"{key}_{part.game_id}"):
            chosen.append(part)
    return chosen


def _undoing(context: PageContext, pupil: Pupil, correction: Correction) -> None:
    words, rows = context.words, list(correction.work.rows)
    what = words("loss.answers", count=len(rows))
    what = f"{_when(rows[0].time, words)} · {what}" if rows else what
    heir = everyone(context).get(correction.heir or "")
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.text(
            words("sitting.was_given", what=what, to=heir)
            if heir
            else words("sitting.was_removed", what=what)
        )
        if widgets.button(words("sitting.undo"), f"undo_{correction.id}"):
            undo(context.folder, pupil.id, correction.id)
            widgets.done(words("sitting.undone"))


def _when(time: datetime, words: Words) -> str:
    day = formats.full_date(time.date(), words)
    return words("backups.when", day=day, hour=time.hour, minute=f"{time:%M}")


def _answers(parts: Sequence[Part], words: Words) -> str:
    return words("loss.answers", count=sum(len(part.rows) for part in parts))


def _size(parts: Sequence[Part], words: Words) -> str:
    answers, ended = _answers(parts, words), sum(part.has_ended for part in parts)
    return f"{answers}, {words('loss.games', count=ended)}" if ended else answers
