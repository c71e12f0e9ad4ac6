"""The days on which the school year and its terms begin, and the time zone of those days."""

from datetime import date

import streamlit as st

from trainer_app.language import formats
from trainer_app.language.formats import term_name
from trainer_app.records.school.school_year import (
    MOST_TERMS,
    even_terms,
    set_year,
    term_starts,
)
from trainer_app.records.school.settings import COMMON_YEAR, change_settings, read_settings
from trainer_app.records.school.time_zone import zone_names
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.widgets import DRAFT
from trainer_app.teacher.shell.page_context import PageContext


def year_dates_form(context: PageContext) -> None:
    words, settings = context.words, read_settings(context.folder)
    stored = term_starts(settings, context.today)
    widgets.heading(words("terms.title"), words("terms.note"))
    this, coming = (
        formats.full_date(one, words)
        for one in (stored[0], settings.first_day_in(stored[0].year + 1))
    )
    counts = {count: str(count) for count in range(1, MOST_TERMS + 1)}
    # Once a colleague has changed the dates, the form starts again from theirs.
    scope = widgets.fresh(f"terms_{hash(tuple(stored))}")
    with st.container(width=220):
        count = widgets.select(words("terms.count"), counts, len(stored), scope, DRAFT)
    if count != len(stored):
        widgets.text(words("terms.count_note"), "note")
    offered = stored if count == len(stored) else even_terms(stored[0], count)
    months = [date(COMMON_YEAR, month, 1) for month in range(1, 13)]
    names = {month: formats.month_name(month.month, words) for month in months}
    starts = []
    with st.container(horizontal=True, gap="medium"):
        for number, start in enumerate(offered, 1):
            term = term_name(number, count, words)
            label = words("terms.start", term=term) if number > 1 else words("terms.first_day")
            key = f"term_{number}_{count}_{scope}"
            starts.append(widgets.day(label, start.replace(COMMON_YEAR), key, words, names, DRAFT))
    widgets.text(words("year.figures", this=this, coming=coming), "note")
    with widgets.explaining(words):
        if widgets.button(words("terms.save"), f"save_{scope}", True):
            set_year(context.folder, starts)
            context.done(words("room.saved"))
    if starts != [start.replace(COMMON_YEAR) for start in stored]:
        widgets.text(words("settings.unsaved"), "warning")


def time_zone_form(context: PageContext) -> None:
    words, stored = context.words, read_settings(context.folder).zone
    widgets.heading(words("zone.title"), words("zone.note"))
    cities = {name: name for name in sorted(zone_names()) if "/" in name or name == stored}
    with st.container(width=360), widgets.explaining(words):
        zone = widgets.select(
            words("zone.title"), {"": words("zone.servers"), **cities}, stored, f"zone_{stored}"
        )
        if zone != stored:
            change_settings(context.folder, zone=zone)
            context.done(words("room.saved"))
