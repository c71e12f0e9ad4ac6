"""Small groups of children who share a need."""

import streamlit as st

from exercises.tutor.needs import (
    LARGEST_GROUP,
    SMALLEST_GROUP,
    Group,
    form_groups,
    needs,
    suggested_activity,
    topic_title,
)
from trainer_app.records.school.assignments import assign_to_group
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room
from trainer_app.teacher.saved_groups import show_saved_groups


def show(room: Room) -> None:
    widgets.title(room.words("menu.groups"))
    _groups_by_need(room)
    show_saved_groups(room)


def _groups_by_need(room: Room) -> None:
    words = room.words
    widgets.text(words("group.note", smallest=SMALLEST_GROUP, largest=LARGEST_GROUP), "note")
    needs_of = {pupil: needs(learner) for pupil, learner in room.load(room.pupils).learners.items()}
    groups, alone = form_groups(needs_of)
    if not groups:
        widgets.text(words("group.none", smallest=SMALLEST_GROUP))
    for number, group in enumerate(groups):
        with st.container(border=True):
            _group(room, group, number)
    if alone:
        widgets.heading(words("group.alone"))
        widgets.points([room.need_line(pupil, needs_of[pupil][0]) for pupil in alone])


def _group(room: Room, group: Group, number: int) -> None:
    words, members = room.words, [pupil for pupil, _ in group.members]
    widgets.text(words.of(topic_title(group.topic)), tag="h3")
    who, what = st.columns(2)
    with who:
        widgets.points([room.need_line(pupil, need) for pupil, need in group.members])
    with what:
        widgets.text(words.of(suggested_activity(group.topic)))
    with st.container(horizontal=True):
        aim = {"pupil": members, "topic": group.topic, "seed": room.seed}
        widgets.download(words("print.group_sheets"), "sheets.pdf", True, **aim)
        if st.button(words("group.assign"), key=f"assign_{number}"):
            assign_to_group(room.folder, members, group.topic, room.today)
            widgets.done(words("work.given"))
