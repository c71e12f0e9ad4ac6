"""Picking pupils: the whole class, a level or a saved group at one click, or name by name."""

from collections.abc import Sequence

import streamlit as st

from trainer_app.records.school.groups import groups_among
from trainer_app.records.school.pupils import Pupil
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names
from trainer_app.teacher.shell.page_context import PageContext, names_of


def pick_pupils(context: PageContext, key: str) -> list[Pupil]:
    """With nobody picked, the whole class."""
    return (
        pick_among(context, context.pupils, context.words("room.for_whom"), key) or context.pupils
    )


def pick_for_download(context: PageContext, key: str) -> dict[str, object]:
    """Folded away, since it is nearly always the whole class. Returns the download's query."""
    with st.expander(context.words("print.some_pupils")):
        pupils = pick_pupils(context, f"{key}_{context.class_name}")
    return (
        {"of": context.class_name}
        if pupils == context.pupils
        else {"pupil": [p.id for p in pupils]}
    )


def pick_among(
    context: PageContext,
    pupils: Sequence[Pupil],
    label: str,
    key: str,
    default: Sequence[str] = (),
    persist_state: widgets.Lifetime = None,
) -> list[Pupil]:
    """Only those who are picked, so perhaps nobody."""
    st.session_state.setdefault(key, list(default))
    widgets.text(label, "label")
    with st.container(horizontal=True, gap="small", key=f"shortcuts_{key}"):
        for name, (title, members) in _shortcuts(context, pupils).items():
            if st.button(widgets.plain(title), key=f"{key}_{name}", type="tertiary"):
                st.session_state[key] = members
    names = names_of(pupils)
    picked = st.pills(
        widgets.plain(label),
        list(names),
        selection_mode="multi",
        format_func=lambda pupil_id: widgets.plain(names[pupil_id]),
        key=key,
        label_visibility="collapsed",
        persist_state=persist_state,
    )
    return [pupil for pupil in pupils if pupil.id in picked]


def _shortcuts(context: PageContext, pupils: Sequence[Pupil]) -> dict[str, tuple[str, list[str]]]:
    words, everyone = context.words, [pupil.id for pupil in pupils]
    sets = {"all": (words("picker.all"), everyone)}
    for level, name in level_names(words).items():
        members = [pupil.id for pupil in pupils if pupil.level == level]
        if members and members != everyone:
            sets[level] = words("picker.level", level=name), members
    with widgets.explaining(words):
        for group in groups_among(context.folder, everyone):
            sets[group.id] = group.name, list(group.pupils)
    counted = {key: (f"{title} ({len(ids)})", ids) for key, (title, ids) in sets.items()}
    return counted | {"none": (words("picker.none"), [])}
