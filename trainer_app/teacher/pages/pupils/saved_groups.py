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
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_among
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words = context.words
    widgets.text(words("saved.note"), "note")
    with widgets.explaining(words):
        for group in groups_among(context.folder, context.names):
            title = widgets.plain(f"{group.name} ({len(group.pupils)})")
            with st.expander(title), widgets.explaining(words):
                _change(context, group)
        _add(context)


def _key(context: PageContext, group: Group) -> str:
    return widgets.fresh(f"group_{group.id}_{context.class_name}")


def _name_and_members(
    context: PageContext, group: Group, lifetime: widgets.Lifetime = None
) -> tuple[str, list[str]]:
    words, key = context.words, _key(context, group)
    name = st.text_input(
        words("saved.name"), group.name, MAX_NAME, f"name_{key}", persist_state=lifetime
    )
    label = words("saved.members")
    members = pick_among(context, context.pupils, label, key, group.pupils, lifetime)
    return name, [pupil.id for pupil in members]


def _add(context: PageContext) -> None:
    words = context.words
    with st.expander(words("saved.new")), widgets.explaining(words):
        name, members = _name_and_members(context, Group("", "", ()), widgets.DRAFT)
        if widgets.button(words("saved.add"), "add_group", is_main=True):
            add_group(context.folder, name, members)
            widgets.done(words("room.saved"))
    # The reminder stands outside the fold, which is closed when the teacher comes back.
    if name or members:
        widgets.text(words("settings.unsaved"), "warning")


def _change(context: PageContext, group: Group) -> None:
    words, before = context.words, widgets.as_first_drawn(group, f"name_{_key(context, group)}")
    name, members = _name_and_members(context, before)
    if widgets.button(words("saved.change"), f"change_{group.id}"):
        joining = [one for one in members if one not in before.pupils]
        leaving = [one for one in before.pupils if one not in members]
        name = group.name if name == before.name else name
        change_group(context.folder, group.id, name, joining, leaving)
        widgets.done(words("room.saved"))
    warning = words("saved.delete_sure", name=group.name, count=len(group.pupils))
    if widgets.confirmed(warning, words("saved.delete"), f"delete_{group.id}"):
        dissolve_group(context.folder, group.id, context.names)
        widgets.done(words("room.saved"))
