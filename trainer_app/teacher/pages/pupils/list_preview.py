"""What a class list would change, line by line, and the button that stores it."""

from collections.abc import Sequence

import streamlit as st

from trainer_app.content import DEFAULT_LEVEL
from trainer_app.demo import clear_demo
from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.rosters.enrolment import Change, Plan, carry_out
from trainer_app.rosters.lines import ListLine
from trainer_app.rosters.review import review
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names
from trainer_app.teacher.pages.pupils.list_table import choices_made, show_lines
from trainer_app.teacher.shell.page_context import PageContext


def preview_and_store(context: PageContext, lines: Sequence[ListLine], class_name: str) -> None:
    words, is_demo = context.words, read_settings(context.folder).simulated
    existing, level = [] if is_demo else all_pupils(context.folder), DEFAULT_LEVEL
    # A choice must not outlive its line, nor follow the teacher into another class of the file.
    is_of_the_file = any(line.entry and line.entry.class_name for line in lines if line.is_pupil)
    key = widgets.fresh(f"lines_{hash((*lines, is_of_the_file and class_name))}")
    choices = choices_made(key)
    found = review(lines, class_name, choices, existing)
    plan = found.plan(words.language, level)
    with st.container():  # The table keeps its place, and so its cursor, when this comes or goes.
        if any(not (child.known or child.entry.level) for child in plan.children):
            label = words("list.usual_level")
            level = widgets.select(label, level_names(words), level, widgets.fresh("usual_level"))
        widgets.text(words("preview.how"), "note")
    if level != DEFAULT_LEVEL:
        plan = found.plan(words.language, level)
    show_lines(words, lines, found, plan, key)
    waiting = len(found.problems) + sum(bool(child.maybe) for child in plan.children)
    with st.container():
        may_be_listed = any(one.is_taken is False for one in choices.values()) or any(
            line.why for at, line in enumerate(lines) if at not in found.taken
        )
        _unlisted(words, plan, may_be_listed)
        taken = len(plan.children) + len(found.problems)
        left = sum(not line.is_header for line in lines) - taken
        ignored = words("preview.left", count=left) if left else ""
        widgets.text(f"{words('preview.taken', count=taken)} {ignored}".strip())
        if waiting:
            widgets.text(words("preview.waiting", count=waiting), "warning")
    action, outcome = _action(words, plan)
    is_ready = bool(plan.children) and not waiting
    if is_demo and is_ready:
        is_wanted = widgets.confirmed(words("list.clears_demo"), action, "add")
    else:
        is_wanted = st.button(action, widgets.fresh("add"), type="primary", disabled=not is_ready)
    if is_wanted and is_ready:
        with context.folder.writing():
            clear_demo(context.folder)
            carry_out(context.folder, plan)
        st.session_state["class"] = plan.children[0].pupil.class_name
        if existing:
            widgets.done(outcome)
        context.done(outcome, "today", step="play")


def _unlisted(words: Words, plan: Plan, may_be_listed: bool) -> None:
    """With `may_be_listed`, a line that is left out may be theirs."""

    def state(pupil_id: str) -> str:
        if pupil_id in plan.elsewhere:
            return words("preview.elsewhere", name=plan.elsewhere[pupil_id])
        return words("preview.gone_or_left_out" if may_be_listed else f"change.{Change.UNLISTED}")

    if plan.unlisted:
        rows = [
            [p.name, words(f"level.{p.level}"), p.class_name, state(p.id)] for p in plan.unlisted
        ]
        titles = ("column.first_name", "column.level", "column.class", "preview.state")
        widgets.heading(words("preview.unlisted"), words("reconcile.nobody_removed"))
        widgets.table(list(map(words, titles)), rows, "unlisted")


def _action(words: Words, plan: Plan) -> tuple[str, str]:
    """The button's label, and what is said once it is pressed."""
    new, changed = len(plan.newcomers), len(plan.changed)
    added = words("list.added", count=new)
    if new and not changed and plan.is_certain:
        return words("list.add", count=new), added
    return words("reconcile.apply"), f"{added} {words('reconcile.updated', count=changed)}"
