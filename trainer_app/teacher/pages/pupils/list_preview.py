"""What a class list would change, the questions that it raises, and the button that stores it."""

from collections.abc import Sequence

import streamlit as st

from trainer_app.content import DEFAULT_LEVEL
from trainer_app.demo import clear_demo
from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.rosters.enrolment import Change, Child, Plan, carry_out, plan_import
from trainer_app.rosters.entries import Entry
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.option_names import level_names
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.shell.page_context import PageContext

_UNANSWERED = ""


def preview_and_store(
    context: PageContext, entries: list[Entry], whole_list: Sequence[Entry]
) -> None:
    words, is_demo = context.words, read_settings(context.folder).simulated
    existing, level = [] if is_demo else all_pupils(context.folder), DEFAULT_LEVEL
    plan = plan_import(entries, existing, words.language, whole_list=whole_list)
    if any(child.has_default_level for child in plan.children):
        level = widgets.select(words("list.usual_level"), level_names(words), level)
    settled = _ask_who_is_who(words, entries, plan)
    plan = plan_import(entries, existing, words.language, settled, level, whole_list)
    _table(words, plan)
    action, outcome = _action(words, plan)
    if is_demo:
        is_wanted = widgets.confirmed(words("list.clears_demo"), action, "add")
    else:
        is_wanted = st.button(
            action, widgets.fresh("add"), type="primary", disabled=not plan.is_certain
        )
    if is_wanted:
        with context.folder.writing():
            clear_demo(context.folder)
            carry_out(context.folder, plan)
        st.session_state["class"] = plan.children[0].pupil.class_name
        if existing:
            widgets.done(outcome)
        context.done(outcome, "today", step="play")


def _ask_who_is_who(words: Words, entries: list[Entry], plan: Plan) -> dict[int, str | None]:
    settled = {}
    for place, maybe in plan.doubts.items():
        options: dict[str | None, str] = {_UNANSWERED: "–"}
        for pupil in maybe:
            options[pupil.id] = words("reconcile.same_child", pupil=_described(words, pupil))
        options[None] = words("reconcile.another_child")
        question = words("reconcile.who_is", name=entries[place].full_name)
        # An answer must not outlive its line, when another file takes this one's place.
        key = f"who_{place}_{hash(entries[place])}"
        if (answer := widgets.select(question, options, _UNANSWERED, key)) != _UNANSWERED:
            settled[place] = answer
    return settled


def _described(words: Words, pupil: Pupil) -> str:
    return " · ".join(filter(None, (pupil.name, words(f"level.{pupil.level}"), pupil.class_name)))


def _table(words: Words, plan: Plan) -> None:
    def row(pupil: Pupil, state: Cell, note: str = "") -> list[str | Cell]:
        return [pupil.name, Cell(words(f"level.{pupil.level}"), note=note), pupil.class_name, state]

    default = words("reconcile.default_level")
    rows = [row(c.pupil, _state(words, c), default * c.has_default_level) for c in plan.children]
    rows += [row(pupil, Cell(words(f"change.{Change.UNLISTED}"))) for pupil in plan.unlisted]
    titles = ("column.first_name", "column.level", "column.class", "column.state")
    widgets.table(list(map(words, titles)), rows, "preview")
    if plan.unlisted:
        widgets.text(words("reconcile.nobody_removed"), "note")


def _state(words: Words, child: Child) -> Cell:
    note = " / ".join(_described(words, pupil) for pupil in child.maybe)
    if child.known and child.changes != [Change.SAME]:
        note = words("reconcile.before", pupil=_described(words, child.known.pupil))
    return Cell(", ".join(words(f"change.{change}") for change in child.changes), note=note)


def _action(words: Words, plan: Plan) -> tuple[str, str]:
    """The button's label, and what is said once it is pressed."""
    new, changed = len(plan.newcomers), len(plan.changed)
    added = words("list.added", count=new)
    if new and not changed and plan.is_certain:
        return words("list.add", count=new), added
    return words("reconcile.apply"), f"{added} {words('reconcile.updated', count=changed)}"
