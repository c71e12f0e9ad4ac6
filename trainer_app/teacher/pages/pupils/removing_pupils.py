"""Erasing pupils, and merging two who are the same child."""

import streamlit as st

from trainer_app.demo import clear_demo
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.losses import erasure_losses, merge_losses
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_among
from trainer_app.teacher.shell.page_context import PageContext


def everyone(context: PageContext) -> dict[str, str]:
    """Names by id: this class's pupils, then the others with their class."""
    elsewhere = {
        pupil.id: f"{pupil.name} · {pupil.class_name or context.words('room.no_class')}"
        for pupil in all_pupils(context.folder)
        if pupil.id not in context.names
    }
    return {**context.names, **elsewhere}


def merge_form(context: PageContext) -> None:
    words = context.words
    widgets.text(words("settings.merge_note"), "note")
    left, right = st.columns(2)
    with left:
        kept = widgets.select(words("settings.kept"), context.names, key=widgets.fresh("kept"))
    others = {key: name for key, name in everyone(context).items() if key != kept}
    with right:
        absorbed = widgets.select(
            words("settings.absorbed"), {"": "–", **others}, key=widgets.fresh(f"absorbed_{kept}")
        )
    if absorbed:
        warning = words("settings.merge_sure", kept=context.names[kept], absorbed=others[absorbed])
        losses = [words.of(loss) for loss in merge_losses(context.folder, kept, absorbed)]
        if widgets.confirmed(warning, words("settings.merge"), f"merge_{kept}_{absorbed}", losses):
            merge_pupils(context.folder, kept, absorbed)
            widgets.done(words("room.saved"))


def erase_form(context: PageContext) -> None:
    words = context.words
    widgets.text(words("data.erase_note"), "note")
    if read_settings(context.folder).simulated and st.button(words("data.clear_demo")):
        clear_demo(context.folder)
        widgets.done(words("data.erased"))
    key = widgets.fresh(f"erase_{context.class_name}")
    pupil_ids = [
        pupil.id for pupil in pick_among(context, context.pupils, words("data.erase_whom"), key)
    ]
    if not pupil_ids:
        return
    who = ", ".join(context.names[one] for one in pupil_ids)
    if len(pupil_ids) == len(context.pupils) > 1:
        who = words("data.whole_class", name=context.class_title)
    if widgets.confirmed(
        words("data.erase_sure", who=who),
        words("data.erase"),
        f"erase_{'-'.join(pupil_ids)}",
        [words.of(loss) for loss in erasure_losses(context.folder, pupil_ids)],
    ):
        erase_pupils(context.folder, pupil_ids)
        widgets.done(words("data.erased"))
