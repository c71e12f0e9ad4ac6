"""Erasing pupils, and merging two who are the same child."""

import streamlit as st

from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.upkeep.demo import clear_demo
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def merge_form(room: Room) -> None:
    words = room.words
    widgets.heading(words("settings.merge"), words("settings.merge_note"))
    elsewhere = {
        pupil.id: f"{pupil.name} · {pupil.class_name or words('room.no_class')}"
        for pupil in all_pupils(room.folder)
        if pupil.id not in room.names
    }
    left, right = st.columns(2)
    with left:
        kept = widgets.select(words("settings.kept"), room.names, key=widgets.fresh("kept"))
    others = {key: name for key, name in {**room.names, **elsewhere}.items() if key != kept}
    with right:
        absorbed = widgets.select(
            words("settings.absorbed"), {"": "–", **others}, key=widgets.fresh(f"absorbed_{kept}")
        )
    if absorbed:
        warning = words("settings.merge_sure", kept=room.names[kept], absorbed=others[absorbed])
        if widgets.confirmed(warning, words("settings.merge"), f"merge_{kept}_{absorbed}"):
            merge_pupils(room.folder, kept, absorbed)
            widgets.done(words("room.saved"))


def erase_form(room: Room) -> None:
    words = room.words
    widgets.heading(words("data.erase"), words("data.erase_note"))
    if read_settings(room.folder).simulated and st.button(words("data.clear_demo")):
        clear_demo(room.folder)
        widgets.done(words("data.erased"))
    options = {"": "–", "*": words("data.whole_class", name=room.class_title), **room.names}
    chosen = widgets.select(
        words("data.erase_whom"), options, key=widgets.fresh(f"erase_{room.class_name}")
    )
    if chosen and widgets.confirmed(
        words("data.erase_sure", who=options[chosen]),
        words("data.erase"),
        f"erase_{chosen}_{room.class_name}",
    ):
        erase_pupils(room.folder, list(room.names) if chosen == "*" else [chosen])
        widgets.done(words("data.erased"))
