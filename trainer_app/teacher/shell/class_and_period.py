"""The class and the period that the pages show. Both are in the address, to survive a reload."""

from contextlib import suppress
from datetime import date

import streamlit as st

from trainer_app.language import formats
from trainer_app.language.formats import term_name
from trainer_app.language.translation import Words
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period, periods, term_starts
from trainer_app.records.school.settings import Settings
from trainer_app.teacher.components import widgets
from trainer_app.teacher.shell.menu import SCOPE

_USUAL_PERIOD = "month"


def kept_query() -> dict[str, str]:
    """What a link to another page carries along."""
    return {name: st.query_params[name] for name in SCOPE if name in st.query_params}


def choose_class(pupils: list[Pupil], words: Words) -> str:
    """The address names the class by one of its pupils' ids, which a rename does not change."""
    state, class_of = st.session_state, {pupil.id: pupil.class_name for pupil in pupils}
    classes = sorted(set(class_of.values()), key=lambda name: (not name, name))
    last = state.get("class")
    if last not in classes:
        last = class_of.get(st.query_params.get("class", ""))
    titles = {name: name or words("room.no_class") for name in classes}
    chosen = state["class"] = (
        widgets.select(words("column.class"), titles, last, widgets.fresh("class"))
        if any(classes)
        else ""
    )
    member = next((pupil.id for pupil in pupils if pupil.class_name == chosen), "")
    _keep("class", member if len(classes) > 1 else "")
    return chosen


def choose_period(settings: Settings, today: date, words: Words) -> Period:
    offered, terms = periods(settings, today), len(term_starts(settings, today))
    names = {
        name: term_name(one.term, terms, words) if one.term else words(f"period.{name}")
        for name, one in offered.items()
    }
    last = st.session_state.get("period") or st.query_params.get("period")
    name = st.session_state["period"] = widgets.select(
        words("room.period"), names, last if last in names else _USUAL_PERIOD, "period_box"
    )
    _keep("period", "" if name == _USUAL_PERIOD else name)
    period = offered[name]
    if name == "dates":
        ends = (
            _choose_day("from", words("terms.from"), period.first or today, words),
            _choose_day("to", words("terms.to"), today, words),
        )
        period = Period(name, min(ends), max(ends))
    else:
        _keep("from", "")
        _keep("to", "")
    widgets.text(_span(period, words), "note")
    return period


def _choose_day(name: str, label: str, usual: date, words: Words) -> date:
    last = st.session_state.get(f"period_{name}", usual)
    with suppress(ValueError):
        last = date.fromisoformat(st.query_params.get(name, ""))
    day = st.session_state[f"period_{name}"] = widgets.day(label, last, name, words)
    _keep(name, day.isoformat())
    return day


def _span(period: Period, words: Words) -> str:
    if not period.first:
        return ""
    first = formats.full_date(period.first, words)
    if not period.last:
        return words("year.since", day=first)
    return words("terms.span", first=first, last=formats.full_date(period.last, words))


def _keep(name: str, value: str) -> None:
    if not value:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:
        st.query_params[name] = value
