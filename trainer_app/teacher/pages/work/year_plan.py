"""The year's plan on one page: start it, move or replace a week, and stop it."""

from datetime import date
from html import escape
from itertools import groupby

import streamlit as st

from exercises.topics.catalogue import TOPICS
from trainer_app.content import levels
from trainer_app.records.homework.calendar import Calendar, calendar_of
from trainer_app.records.homework.plans import (
    Plan,
    move_week,
    plan_of,
    replace_week,
    reset_plan,
    shipped_plans,
    start_plan,
    stop_plan,
    topics_to_plan,
    usual_plan,
)
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.times import monday_of
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.homework_link import confirm_change
from trainer_app.teacher.components.week_summary import weeks_text
from trainer_app.teacher.shell.page_context import PageContext


def show_plan(context: PageContext) -> None:
    words, plan = context.words, plan_of(context.folder, context.class_name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.heading(words("all_year.plan"), words("all_year.plan_note"))
        if plan and widgets.button(words("all_year.stop"), "stop_plan"):
            stop_plan(context.folder, context.class_name)
            confirm_change(context, words("all_year.stopped"))
    if not plan:
        _start(context)
        return
    calendar = calendar_of(read_settings(context.folder), context.today)
    own = [level for level in levels() if any(pupil.level == level for pupil in context.pupils)]
    with st.container(horizontal=True, vertical_alignment="bottom", key="change_week"):
        chosen = _change_a_week(context, plan, calendar, own)
    st.html(_table(context, plan, calendar, own, chosen))
    if plan.changes:
        with st.expander(words("all_year.reset")):
            sure = words("all_year.reset_sure", count=sum(map(len, plan.changes.values())))
            if widgets.confirmed(sure, words("all_year.reset"), "reset_plan"):
                reset_plan(context.folder, context.class_name)
                confirm_change(context)


def _start(context: PageContext) -> None:
    words, usual = context.words, usual_plan(read_settings(context.folder))
    plans = {name: words(f"shipped_plan.{name}") for name in shipped_plans()}
    with st.container(horizontal=True, vertical_alignment="bottom", width=560):
        shipped = widgets.select(words("all_year.shipped"), plans, usual, f"shipped_{usual}")
        if widgets.button(words("all_year.start"), "start_plan", True):
            start_plan(context.folder, context.class_name, shipped)
            confirm_change(context)


def _change_a_week(
    context: PageContext, plan: Plan, calendar: Calendar, own: list[str]
) -> tuple[int, str] | None:
    """Returns the chosen week's number and level. Weeks that are over stay as they were."""
    words, folder = context.words, context.folder
    weeks = {
        number: weeks_text(monday, monday, words)
        for monday in calendar.mondays
        if monday >= monday_of(context.today) and (number := calendar.number_of(monday)) is not None
    }
    if not weeks or not own:
        return None
    week = widgets.select(words("all_year.change_week"), weeks, key="planned_week")
    names = {level: words(f"level.{level}") for level in own}
    level = widgets.select(words("all_year.level"), names, key="planned") if own[1:] else own[0]
    stored = plan.topic(level, week)
    key = widgets.fresh(f"week_{hash((context.class_name, week, level, stored))}")
    offered = filter(None, [*topics_to_plan(level), stored])
    topics = {topic: _topic_name(context, topic) for topic in offered}
    topic = widgets.select(words("all_year.topic"), topics, stored, f"{key}_topic")
    to_week = widgets.select(words("all_year.move_to"), weeks | {week: "–"}, week, f"{key}_move")
    if stored and topic != stored:
        replace_week(folder, context.class_name, level, week, topic)
        confirm_change(context)
    if to_week != week:
        move_week(folder, context.class_name, level, week, to_week)
        confirm_change(context, words("all_year.moved", week=weeks[to_week]))
    return week, level


def _topic_name(context: PageContext, topic: str) -> str:
    return context.words.of(TOPICS[topic].name) if topic else ""


def _table(
    context: PageContext,
    plan: Plan,
    calendar: Calendar,
    own: list[str],
    chosen: tuple[int, str] | None,
) -> str:
    """A row for each school week, and one for each holiday between them."""
    words, this_monday, rows = context.words, monday_of(context.today), []

    def add_row(first: date, last: date, cells: str) -> None:
        when = "past" if last < this_monday else "now" if first <= this_monday else ""
        mark = f" <b>{escape(words('all_year.now'))}</b>" if when == "now" else ""
        dates = escape(weeks_text(first, last, words))
        rows.append(f'<tr class="{when}"><th scope="row">{dates}{mark}</th>{cells}</tr>')

    for number, run in groupby(calendar.mondays, calendar.number_of):
        mondays = list(run)
        if number is not None:
            cells = "".join(
                f'<td class="{"chosen" if (number, level) == chosen else ""}">'
                f"{escape(_topic_name(context, plan.topic(level, number)))}</td>"
                for level in own
            )
            add_row(mondays[0], mondays[0], cells)
        elif free := list(filter(calendar.is_holiday, mondays)):
            name = escape(words("all_year.holidays"))
            add_row(free[0], free[-1], f'<td class="holiday" colspan="{len(own)}">{name}</td>')
    titles = [words("all_year.week"), *(words(f"level.{level}") for level in own)]
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in titles)
    return f'<table class="yams plan"><tr>{head}</tr>{"".join(rows)}</table>'
