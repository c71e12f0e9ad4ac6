"""Taking in the files that families hand in, and moving those that went to the wrong pupil."""

import streamlit as st

from trainer_app.language.translation import Words
from trainer_app.records.intake.hand_in import name_warning, receiver_of, to_move
from trainer_app.records.intake.hand_in_file import LARGEST_FILE, Delivery
from trainer_app.records.intake.matches import matches_of, move_match, names_differ
from trainer_app.records.intake.waiting_files import (
    drop_waiting,
    waiting_files,
)
from trainer_app.records.intake.zip_files import LARGEST_UNPACKED_MB, MOST_FILES
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.upkeep.losses import moving
from trainer_app.teacher.components import intake_jobs, widgets
from trainer_app.teacher.components.add_files import receive_files, show_not_taken
from trainer_app.teacher.pages.pupils.removing_pupils import everyone
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.text(
        words("hand_in.on_server")
        if context.site.address.public_url
        else words("hand_in.note", button=words("board.family.hand_in")),
        "note",
    )
    take_in_form(context)
    with widgets.explaining(words):
        move_form(context)


def take_in_form(context: PageContext) -> None:
    words, folder = context.words, context.folder
    has_uploads = receive_files(context, words("hand_in.upload"))
    widgets.text(
        words(
            "dropped.limits",
            largest=LARGEST_FILE // 2**20,
            files=MOST_FILES,
            size=LARGEST_UNPACKED_MB,
        ),
        "note",
    )
    waiting = waiting_files(folder)
    if waiting and not has_uploads:
        widgets.text(words("match.waiting", count=len(waiting)), "warning")
    show_not_taken(context)
    if not waiting:
        return
    # Two files of one sender are one question.
    senders: dict[str, list[str]] = {}
    for waiting_id, delivery in waiting.items():
        senders.setdefault(delivery.sender or waiting_id, []).append(waiting_id)
    # The button stands above the list, which a whole class makes long. Questions come first.
    above = st.container()
    in_order = sorted(
        senders.items(), key=lambda one: bool(receiver_of(folder, waiting[one[1][0]]))
    )
    matched = [
        (waiting_id, pupil)
        for sender, own in in_order
        if (pupil := _receiver(context, [waiting[one] for one in own], sender))
        for waiting_id in own
    ]
    label, key = words("hand_in.add", count=len(matched)), widgets.fresh("add_files")
    if above.button(label, key, type="primary", disabled=not matched):
        counts = intake_jobs.add_files(folder, matched)
        added, already_there = map(sum, zip((0, 0), *counts, strict=True))
        widgets.done(words("hand_in.added", added=added, already_there=already_there))
    with st.expander(words("match.clear"), key=widgets.fresh("clearing")):
        losses = [_described([delivery], words) for delivery in waiting.values()]
        # A tick holds for the files that it was given to: another tab may have added one.
        agreed = f"clear_files_{hash(tuple(waiting))}"
        if widgets.confirmed(words("match.clear_sure"), words("match.drop"), agreed, losses):
            drop_waiting(folder, waiting)
            widgets.done(words("room.saved"))


def _fullest(deliveries: list[Delivery]) -> Delivery:
    return max(deliveries, key=lambda one: (bool(one.name), len(one.rows)))


def _described(deliveries: list[Delivery], words: Words) -> str:
    files = " · ".join(
        words("hand_in.file", file=one.file, count=len(one.rows)) for one in deliveries
    )
    name = _fullest(deliveries).name
    return files + words("hand_in.signed", name=name) if name else files


def _receiver(context: PageContext, deliveries: list[Delivery], sender: str) -> str:
    """The pupil's id, or nothing until the teacher has said whose files they are."""
    words, fullest = context.words, _fullest(deliveries)
    what = _described(deliveries, words)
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
        name, count = context.names[match.pupil], match.answers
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
