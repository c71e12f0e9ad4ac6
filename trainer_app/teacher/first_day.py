"""The setting of the school year's first day."""

from calendar import monthrange

import streamlit as st

from trainer_app.language import formats
from trainer_app.records.school.school_year import year_start
from trainer_app.records.school.settings import COMMON_YEAR, change_settings, read_settings
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def first_day_form(room: Room) -> None:
    """Two lists, because Streamlit's calendar speaks English."""
    words, settings = room.words, read_settings(room.folder)
    start = year_start(settings, room.today)
    months = {month: formats.month_name(month, words) for month in range(1, 13)}
    left, right, _ = st.columns([1, 2, 3])
    with right:
        month = widgets.select(words("year.month"), months, start.month, f"month_{start}")
    days = {day: str(day) for day in range(1, monthrange(COMMON_YEAR, month)[1] + 1)}
    with left:
        day = widgets.select(words("year.day"), days, min(start.day, len(days)), f"day_{start}")
    if (month, day) != (start.month, start.day):
        change_settings(room.folder, first_day=f"{month:02}-{day:02}")
        st.rerun()
    this, coming = (
        formats.full_date(one, words) for one in (start, settings.first_day_in(start.year + 1))
    )
    widgets.text(words("year.figures", this=this, coming=coming), "note")
