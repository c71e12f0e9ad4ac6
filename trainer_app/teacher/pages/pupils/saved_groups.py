"""Making, changing and deleting the groups that every picker of pupils offers."""

import streamlit as st

from trainer_app.records.school.groups import (
    Group,
    add_group,
    change_group,
    dissolve_group,
    groups_among,
)
from trainer_app.records.school.pupils import MAX_NAME
from trainer_app.teacher import widgets
from trainer_app.teacher.picker import pick_among
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words = room.words
    widgets.text(words("saved.note"), "note")
    with widgets.explaining(words):
        for group in groups_among(room.folder, room.names):
            title = widgets.plain(f"{group.name} ({len(group.pupils)})")
            with st.expander(title), widgets.explaining(words):
                _change(room, group)
        with st.expander(words("saved.new")), widgets.explaining(words):
            _add(room)


def _name_and_members(room: Room, group: Group) -> tuple[str, list[str]]:
    words, key = room.words, widgets.fresh(f"group_{group.id}_{room.class_name}")
    name = st.text_input(words("saved.name"), group.name, MAX_NAME, f"name_{key}")
    members = pick_among(room, room.pupils, words("saved.members"), key, group.pupils)
    return name, [pupil.id for pupil in members]


def _add(room: Room) -> None:
    name, members = _name_and_members(room, Group("", "", ()))
    if widgets.button(room.words("saved.add"), "add_group", is_main=True):
        add_group(room.folder, name, members)
        widgets.done(room.words("room.saved"))


def _change(room: Room, group: Group) -> None:
    words = room.words
    name, members = _name_and_members(room, group)
    if widgets.button(words("saved.change"), f"change_{group.id}"):
        change_group(room.folder, group.id, name, members, room.names)
        widgets.done(words("room.saved"))
    warning = words("saved.delete_sure", name=group.name, count=len(group.pupils))
    if widgets.confirmed(warning, words("saved.delete"), f"delete_{group.id}"):
        dissolve_group(room.folder, group.id, room.names)
        widgets.done(words("room.saved"))
