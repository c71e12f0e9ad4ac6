"""Marking a batch of printed sheets. The component stores each tap by itself, with no rerun."""

from collections import Counter
from datetime import datetime

import streamlit as st

from exercises.messages import YamsError
from exercises.worksheets.kinds import has_items
from trainer_app.content import pips
from trainer_app.language import formats
from trainer_app.printing.worksheets import title_of
from trainer_app.records.games.marked_sheets import unfinished_sheets
from trainer_app.records.school.batches import Batch, batches_among, remember_batch
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_pupils
from trainer_app.teacher.routes.marking import recipe_of, sheet_view
from trainer_app.teacher.shell.page_context import PageContext

_BATCHES_SHOWN = 60
LABELS = (
    *("right", "wrong", "blank", "example", "wrote", "rest_blank", "all_right", "save", "skip"),
    *("unmark", "unmark_sure", "count", "saving", "unsaved", "offline", "retry", "how"),
    *("is_right", "finished", "changed", "unfinished"),
)


def show(context: PageContext) -> None:
    words = context.words
    with widgets.explaining(words):
        batches = batches_among(context.folder, [pupil.id for pupil in context.pupils])[
            :_BATCHES_SHOWN
        ]
        if batches:
            _mark(context, _choose(context, batches))
        else:
            widgets.text(words("marking.none"))
    if context.pupils:
        with st.expander(words("marking.by_code")), widgets.explaining(words):
            _add_by_code(context)


def _choose(context: PageContext, batches: list[Batch]) -> Batch:
    """The latest batch opens first, unless the teacher has since begun a sheet of another."""
    words, names = context.words, {batch.id: _name(context, batch) for batch in batches}
    begun = unfinished_sheets(context.folder, [one for batch in batches for one in batch.sheets])

    def last_used(batch: Batch) -> datetime:
        return max(batch.time, *(begun.get(sheet, batch.time) for sheet in batch.sheets))

    latest = max(batches, key=last_used)
    chosen_id = widgets.select(words("marking.batch"), names, latest.id, "batch")
    chosen = next(batch for batch in batches if batch.id == chosen_id)
    elsewhere = [
        f"{context.names[sheet[0]]} ({names[batch.id]})"
        for batch in batches
        for sheet in batch.sheets
        if sheet in begun and sheet not in chosen.sheets
    ]
    # Always one element, so that the sheet under it is not drawn anew.
    with st.container():
        if elsewhere:
            widgets.text(words("marking.elsewhere", sheets=", ".join(elsewhere)), "warning")
    return chosen


def _name(context: PageContext, batch: Batch) -> str:
    words = context.words
    try:
        titles = {title_of(recipe_of(context.folder, code), words) for _, code in batch.sheets}
    except YamsError:  # Its house rules are gone, which opening it explains.
        titles = set()
    parts = [
        f"{formats.short_day(batch.time.date(), words)} {batch.time:%H:%M}",
        titles.pop() if len(titles) == 1 else words("marking.varied"),
        context.names[batch.sheets[0][0]]
        if len({pupil for pupil, _ in batch.sheets}) == 1
        else words("marking.sheets", count=len(batch.sheets)),
    ]
    return " · ".join(parts)


def _sheets(context: PageContext, batch: Batch) -> list[dict[str, object]]:
    """A pupil's several sheets are labelled with their place and title: "Léa · 2. Problèmes"."""
    counts, seen, sheets = Counter(pupil for pupil, _ in batch.sheets), Counter[str](), []
    for pupil, code in batch.sheets:
        name, view = context.names[pupil], sheet_view(context.folder, pupil, code, context.words)
        seen[pupil] += 1
        label = f"{name} · {seen[pupil]}. {view['title']}" if counts[pupil] > 1 else name
        sheets.append({"name": name, "label": label, **view})
    return sheets


def _mark(context: PageContext, batch: Batch) -> None:
    words = context.words
    data = {
        "sheets": _sheets(context, batch),
        "labels": {label: words(f"marking.label.{label}") for label in LABELS},
        "pips": pips(),
    }
    widgets.component("marking", data, f"marking_{batch.id}")


def _add_by_code(context: PageContext) -> None:
    """Make a batch of a sheet that was printed with no name, or on another computer."""
    code = st.text_input(
        context.words("marking.code"), max_chars=40, key=widgets.fresh("sheet_code")
    )
    pupils = pick_pupils(context, f"marking_{context.class_name}")
    if widgets.button(context.words("marking.open"), "open_code"):
        recipe = recipe_of(context.folder, code)
        if not has_items(recipe.kind):
            raise YamsError("error.nothing_to_mark")
        remember_batch(context.folder, [(pupil.id, recipe.code) for pupil in pupils])
        widgets.done(context.words("marking.sheets", count=len(pupils)))
