"""The school's holidays: pick a zone or a state, then correct its dates or enter others."""

from dataclasses import replace
from html import escape

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.homework.holidays import (
    PLACES,
    Holiday,
    holidays_in,
    pick_place,
    reaches_the_summer,
    set_holidays,
)
from trainer_app.records.school.settings import Settings, read_settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.homework_link import confirm_change
from trainer_app.teacher.shell.page_context import PageContext


def show_holidays(context: PageContext) -> None:
    words, settings = context.words, read_settings(context.folder)
    holidays = holidays_in(settings, context.today)
    widgets.heading(words("all_year.holidays"), words("all_year.holidays_note"))
    with st.container():
        _place(context, settings, holidays)
    with st.container():
        if holidays:
            dates = "".join(f"<li>{escape(_dates(context, one))}</li>" for one in holidays)
            st.html(f'<ul class="yams holidays">{dates}</ul>')
        if holidays and settings.holiday_place:
            # For years that are not announced yet, the package works French dates out by rule.
            widgets.text(words("all_year.check_dates"), "note")
        if not holidays:
            said = "all_year.not_known" if settings.holiday_place else "all_year.no_holidays"
            widgets.text(words(said), "warning" if settings.holiday_place else "note")
        elif not reaches_the_summer(settings, context.today):
            last = formats.full_date(max(one.last for one in holidays), words)
            widgets.text(words("all_year.known_until", day=last), "warning")
    with st.expander(words("all_year.correct")), widgets.explaining(words):
        widgets.text(words("all_year.holidays_rule"), "note")
        _correct(context, holidays)


def _dates(context: PageContext, holiday: Holiday) -> str:
    return formats.days_between(*holiday, context.words)


def _place(context: PageContext, settings: Settings, holidays: list[Holiday]) -> None:
    """Dates that the teacher has typed are replaced only once she has agreed."""
    words, stored = context.words, settings.holiday_place
    places = {"": words("all_year.other_place"), **PLACES}
    place = widgets.select(
        words("all_year.place"), places, stored, widgets.fresh(f"place_{stored}")
    )
    if place == stored:
        return
    typed = set(holidays) - set(holidays_in(replace(settings, holidays={}), context.today))
    losses = [_dates(context, one) for one in sorted(typed)]
    sure, action = words("all_year.replace_sure"), words("all_year.replace_dates")
    if not typed or widgets.confirmed(sure, action, "replace_dates", losses):
        pick_place(context.folder, place, context.today)
        confirm_change(context)


def _correct(context: PageContext, holidays: list[Holiday]) -> None:
    words = context.words
    options = {None: words("all_year.new_holiday")} | {h: _dates(context, h) for h in holidays}
    chosen = widgets.select(words("all_year.which"), options, key=widgets.fresh("holiday"))
    key = widgets.fresh(f"holiday_{hash(chosen)}")
    with st.container(horizontal=True):
        first = chosen.first if chosen else context.today
        first = widgets.day(words("all_year.first_day"), first, f"{key}_first", words)
        # A new holiday's last day follows its first, so that its month need not be picked twice.
        last, last_key = (chosen.last, key) if chosen else (first, f"{key}_{first}")
        last = widgets.day(words("all_year.last_day"), last, f"{last_key}_last", words)
    with st.container(horizontal=True):
        is_saved = widgets.button(words("work.save"), "save_holiday", True)
        is_removed = chosen and widgets.button(words("all_year.remove"), "remove_holiday")
    if is_saved or is_removed:
        others = [one for one in holidays if one != chosen]
        wanted = [*others, Holiday(first, last)] if is_saved else others
        set_holidays(context.folder, wanted, context.today)
        confirm_change(context)
