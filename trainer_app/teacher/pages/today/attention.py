"""What needs attention: families' files, children who have not played, facts often missed."""

from collections.abc import Mapping
from datetime import timedelta

import streamlit as st

from exercises.messages import Maths, in_a_row
from trainer_app.language import formats
from trainer_app.records.games.marked_sheets import unfinished_sheets
from trainer_app.records.homework.holidays import holidays_in
from trainer_app.records.homework.receipts import comes_by_file
from trainer_app.records.intake.waiting_files import count_waiting
from trainer_app.records.school.batches import batches_among
from trainer_app.records.school.old_pages import needing_a_page
from trainer_app.records.school.settings import read_settings
from trainer_app.reports.class_tables import ABSENT_AFTER_DAYS, missed_facts
from trainer_app.reports.frames import ClassData
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.add_files import add_files_button
from trainer_app.teacher.shell.page_context import PageContext

MOST_NAMED = 4


def silent_pupils(context: PageContext, data: ClassData) -> dict[str, str]:
    """For each pupil with no recent answer, a few words that say since when."""
    words, by_file, played = context.words, comes_by_file(context.folder), data.last_played
    lately = words("today.none_lately" if by_file else "today.absent", days=ABSENT_AFTER_DAYS)
    never = words("today.none_yet" if by_file else "today.never")
    week_ago = context.today - timedelta(ABSENT_AFTER_DAYS)
    return {
        pupil: lately if pupil in played else never
        for pupil in context.names
        if pupil not in played or played[pupil] < week_ago
    }


def show_attention(context: PageContext, data: ClassData, silent: Mapping[str, str]) -> None:
    words = context.words
    widgets.heading(words("today.attention"))
    if comes_by_file(context.folder):
        add_files_button(context)
    files = count_waiting(context.folder)
    if files:
        context.link(words("today.files", number=files), "pupils", "move_to_inbox", tab="files")
    batches = batches_among(context.folder, context.names)
    printed = [sheet for batch in batches for sheet in batch.sheets]
    if begun := len(unfinished_sheets(context.folder, printed)):
        context.link(words("today.unfinished", number=begun), "work", "edit", tab="marking")
    if pages := len(needing_a_page(context.folder, context.pupils)):
        context.link(words("new_pages.needed", count=pages), "pupils", "qr_code", tab="cards")
    if lacks_holidays := not holidays_in(read_settings(context.folder), context.today):
        context.link(words("today.pick_holidays"), "work", "event")
    lists = dict[str, list[str]]()
    for pupil, note in silent.items():
        lead = words("room.lead", text=note[0].upper() + note[1:])
        lists.setdefault(lead, []).append(context.names[pupil])
    facts = missed_facts(data.tries).to_dict("records")
    if lists:
        widgets.points([(lead, _first_few(context, names)) for lead, names in lists.items()])
    elif not (files or begun or pages or facts or lacks_holidays):
        widgets.text(words("today.all_well"), "note")
    if any(len(names) > MOST_NAMED for names in lists.values()):
        with st.popover(words("today.all_names"), type="tertiary"):
            widgets.points([(lead, formats.listed(names, words)) for lead, names in lists.items()])
    if facts:
        shown = in_a_row(row["fact"] for row in facts)
        with st.popover(words("today.missed", facts=shown), type="tertiary"):
            for row in facts:
                counts = {name: row[name] for name in ("wrong", "answers", "pupils")}
                widgets.points([(words.of(Maths(row["fact"])), words("today.fact", **counts))])


def _first_few(context: PageContext, names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        named = names[: MOST_NAMED - 1]
        names = [*named, context.words("today.others", number=len(names) - len(named))]
    return formats.listed(names, context.words)
