"""A new year on one page: who leaves, who moves up, an archive, and one button."""

from collections import defaultdict

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.school.pupils import MAX_NAME, Pupil, all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.upkeep.losses import erasure_losses
from trainer_app.records.upkeep.new_year import (
    NewYear,
    begin_new_year,
    plan_new_year,
    recent_new_year,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_among
from trainer_app.teacher.shell.page_context import PageContext


def new_year_form(context: PageContext) -> None:
    words, pupils = context.words, all_pupils(context.folder)
    widgets.text(words("menu.new_year"), "part", "h2")
    if last := recent_new_year(read_settings(context.folder), context.today):
        widgets.text(words("year.already", day=formats.full_date(last, words)), "warning")
    widgets.heading(words("year.who"), words("year.who_note"))
    plan = _plan(context, pupils)
    widgets.heading(words("year.archive"), words("year.archive_note"))
    with st.container(horizontal=True):
        widgets.download(words("year.download"), "backup.zip", True)
    widgets.heading(words("year.check"))
    _moves(context, pupils, plan)
    _confirm(context, plan)


def _plan(context: PageContext, pupils: list[Pupil]) -> NewYear:
    words, leavers, keeping_level, class_names = context.words, set[str](), set[str](), {}
    for name in sorted({pupil.class_name for pupil in pupils}):
        own, key = [p for p in pupils if p.class_name == name], widgets.fresh(name)
        title = f"{name or words('room.no_class')} ({len(own)})"
        with st.expander(widgets.plain(title), expanded=name == context.class_name):
            leavers |= {
                p.id for p in pick_among(context, own, words("year.leaving"), f"leave_{key}")
            }
            kept = pick_among(context, own, words("year.keeping"), f"keep_{key}")
            keeping_level |= {pupil.id for pupil in kept}
            class_names[name] = st.text_input(words("year.class"), name, MAX_NAME, f"next_{key}")
    return plan_new_year(pupils, leavers, keeping_level, class_names)


def _moves(context: PageContext, pupils: list[Pupil], plan: NewYear) -> None:
    words, before = context.words, {pupil.id: pupil for pupil in pupils}

    def place(pupil: Pupil) -> str:
        level = words(f"level.{pupil.level}")
        return f"{level} ({pupil.class_name})" if pupil.class_name else level

    moves = defaultdict(list)
    for pupil in plan.staying:
        moves[f"{place(before[pupil.id])} → {place(pupil)}"].append(pupil.name)
    lines = sorted(moves.items())
    if plan.leaving:
        lines.append((words("year.erased"), [pupil.name for pupil in plan.leaving]))
    widgets.points([(words("room.lead", text=lead), ", ".join(names)) for lead, names in lines])


def _confirm(context: PageContext, plan: NewYear) -> None:
    words, leavers = context.words, [pupil.id for pupil in plan.leaving]
    losses = list(map(words.of, erasure_losses(context.folder, leavers))) if leavers else []
    warning = words("year.sure_erasing", count=len(leavers)) if leavers else words("year.sure")
    # A tick holds for one plan: another tab may have moved everyone up since.
    agreed = hash((*leavers, *((p.id, p.level, p.class_name) for p in plan.staying)))
    if widgets.confirmed(warning, words("year.begin"), f"new_year_{agreed}", losses):
        begin_new_year(context.folder, plan, context.today)
        if own := [p.class_name for p in plan.staying if p.id in context.names]:
            st.session_state["class"] = own[0]
        context.done(words("year.begun"), "pupils", tab="add")
