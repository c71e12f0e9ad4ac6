"""Taking in the files that families hand in."""

import streamlit as st

from trainer_app.records.upkeep.hand_in import Delivery, read_deliveries, receiver_of, take_in
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words = room.words
    widgets.title(words("menu.hand_in"))
    widgets.text(words("hand_in.note", button=words("board.family.hand_in")), "note")
    uploads = st.file_uploader(
        words("hand_in.upload"), accept_multiple_files=True, key=widgets.fresh("files")
    )
    deliveries: list[Delivery] = []
    for upload in uploads:
        with widgets.explaining(words):
            deliveries += read_deliveries(upload.getvalue(), upload.name)
    matched: list[tuple[Delivery, str]] = []
    answered: dict[str, str] = {}
    for number, delivery in enumerate(deliveries):
        # Two files of one sender are one question.
        sender = delivery.sender or str(number)
        if sender not in answered:
            answered[sender] = _receiver(room, delivery, sender)
        matched += [(delivery, answered[sender])] if answered[sender] else []
    if deliveries and st.button(
        words("hand_in.add", count=len(matched)), type="primary", disabled=not matched
    ):
        counts = [take_in(room.folder, delivery, pupil) for delivery, pupil in matched]
        added, already_there = map(sum, zip(*counts, strict=True))
        widgets.done(words("hand_in.added", added=added, already_there=already_there))


def _receiver(room: Room, delivery: Delivery, sender: str) -> str:
    """The pupil's id, or nothing until the teacher has said whose file it is."""
    words = room.words
    what = words("hand_in.file", file=delivery.file, count=len(delivery.rows))
    if known := receiver_of(room.folder, delivery):
        widgets.text(f"{what} → {known.name}")
        return known.id
    signed = words("hand_in.signed", name=delivery.name) if delivery.name else ""
    question = f"{what}{signed}. {words('hand_in.whose')}"
    return widgets.select(question, {"": "–", **room.names}, key=widgets.fresh(f"sender_{sender}"))
