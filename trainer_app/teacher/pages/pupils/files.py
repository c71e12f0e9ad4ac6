"""Taking in the files that families hand in, and moving those that went to the wrong pupil."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from exercises.messages import Message, YamsError
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.storage.long_jobs import steps
from trainer_app.records.upkeep.delivery import Delivery
from trainer_app.records.upkeep.hand_in import (
    name_warning,
    read_deliveries,
    receiver_of,
    take_in,
    to_move,
)
from trainer_app.records.upkeep.losses import moving
from trainer_app.records.upkeep.matches import matches_of, move_match, names_differ
from trainer_app.records.upkeep.waiting_files import waiting_files
from trainer_app.teacher.components import widgets
from trainer_app.teacher.pages.pupils.removing_pupils import everyone
from trainer_app.teacher.shell.page_context import PageContext

_READ = "hand_in_read"


def show(context: PageContext) -> None:
    words = context.words
    widgets.text(words("hand_in.note", button=words("board.family.hand_in")), "note")
    take_in_form(context)
    with widgets.explaining(words):
        move_form(context)


def take_in_form(context: PageContext) -> None:
    words = context.words
    left, key = waiting_files(context.folder), widgets.fresh("files")
    if key not in st.session_state:  # The box is new, after a reload or a visit to another page.
        left.deliveries += [one for one in left.uploaded if one not in left.deliveries]
    uploads = st.file_uploader(words("hand_in.upload"), accept_multiple_files=True, key=key)
    deliveries, refused = list(left.deliveries), list(left.refused)
    has_left_overs = bool(deliveries or refused)
    if deliveries:
        widgets.text(words("match.waiting", count=len(deliveries)), "warning")
    # Each is read once: a class's workbook takes many seconds.
    earlier = st.session_state.get(_READ, {})
    read = {one.file_id: earlier.get(one.file_id) or _read(one) for one in uploads}
    st.session_state[_READ] = read
    left.uploaded = [delivery for found, _ in read.values() for delivery in found]
    deliveries += [one for one in left.uploaded if one not in left.deliveries]
    refused += [refusal for _, refusals in read.values() for refusal in refusals]
    for refusal in refused:
        widgets.text(words.of(refusal), "warning")
    # Two files of one sender are one question.
    senders: dict[str, list[Delivery]] = {}
    for number, delivery in enumerate(deliveries):
        senders.setdefault(delivery.sender or str(number), []).append(delivery)
    choices = [(own, _receiver(context, own, sender)) for sender, own in senders.items()]
    matched = [(delivery, pupil) for own, pupil in choices for delivery in own if pupil]
    with st.container(horizontal=True):
        if deliveries and st.button(
            words("hand_in.add", count=len(matched)),
            widgets.fresh("add_files"),
            type="primary",
            disabled=not matched,
        ):
            _add(
                context,
                matched,
                [one for own, pupil in choices for one in own if not pupil],
                refused,
            )
        if has_left_overs and st.button(words("match.clear")):
            left.deliveries, left.refused = [], []
            st.rerun()


def _read(upload: UploadedFile) -> tuple[list[Delivery], list[Message]]:
    try:
        return read_deliveries(upload.getvalue(), upload.name), []
    except YamsError as error:
        return [], [error.message]


def _add(
    context: PageContext,
    matched: list[tuple[Delivery, str]],
    waiting: list[Delivery],
    refused: list[Message],
) -> None:
    counts = [(0, 0)]
    for delivery, pupil in steps("job.adding", matched):
        try:
            counts.append(take_in(context.folder, delivery, pupil))
        except YamsError as error:
            waiting.append(delivery)
            refused.append(error.message)
    left = waiting_files(context.folder)
    left.deliveries, left.refused, left.uploaded = waiting, refused, []
    added, already_there = map(sum, zip(*counts, strict=True))
    widgets.done(context.words("hand_in.added", added=added, already_there=already_there))


def _receiver(context: PageContext, deliveries: list[Delivery], sender: str) -> str:
    """The pupil's id, or nothing until the teacher has said whose files they are."""
    words, fullest = context.words, max(deliveries, key=lambda one: (bool(one.name), len(one.rows)))
    what = " · ".join(
        words("hand_in.file", file=one.file, count=len(one.rows)) for one in deliveries
    )
    what += words("hand_in.signed", name=fullest.name) if fullest.name else ""
    known = receiver_of(context.folder, fullest)
    chosen = known.id if known else ""
    with st.container(border=True):
        if known:
            widgets.text(f"{what} → {known.name}")
        if not known or st.checkbox(words("match.other"), key=widgets.fresh(f"other_{sender}")):
            question = words("hand_in.whose") if known else f"{what}. {words('hand_in.whose')}"
            options = {"": "–", **everyone(context)}
            chosen = widgets.select(question, options, key=widgets.fresh(f"sender_{sender}"))
        if chosen:
            pupil = get_pupil(context.folder, chosen)
            widgets.problems(name_warning(fullest, pupil), words)
            for match in to_move(context.folder, fullest, chosen):
                widgets.text(words.of(moving(context.folder, match, chosen)), "warning")
    return chosen


def move_form(context: PageContext) -> None:
    words = context.words
    found = {
        (match.pupil, match.sender): match
        for pupil in context.pupils
        for match in matches_of(context.folder, pupil.id)
    }
    if not found:
        return
    widgets.heading(words("match.heading"), words("match.note"))
    labels = {}
    for key, match in found.items():
        name, count = context.names[match.pupil], len(match.row_ids)
        signed = match.name or words("match.unsigned")
        labels[key] = f"{words('hand_in.file', file=signed, count=count)} → {name}"
        if names_differ(match.name, name):
            widgets.text(words("match.went_to", signed=signed, name=name), "warning")
    left, right = st.columns(2)
    with left:
        options = {("", ""): "–", **labels}
        picked = found.get(
            widgets.select(words("match.which"), options, key=widgets.fresh("match"))
        )
    if not picked:
        return
    others = {key: name for key, name in everyone(context).items() if key != picked.pupil}
    with right:
        heir = widgets.select(words("match.to"), {"": "–", **others}, key=widgets.fresh("heir"))
    if heir and widgets.confirmed(
        words("match.sure", name=others[heir]),
        words("match.move"),
        f"move_{picked.pupil}_{picked.sender}_{heir}",
        [words.of(moving(context.folder, picked, heir))],
    ):
        move_match(context.folder, picked, heir)
        widgets.done(words("room.saved"))
