"""One week of the class's goal: who has done it, who has begun and who has not played."""

from collections.abc import Mapping
from datetime import date

import streamlit as st

from exercises.topics.catalogue import TOPICS
from trainer_app.content import levels
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.homework.goals import class_goal
from trainer_app.records.homework.receipts import comes_by_file
from trainer_app.records.homework.weeks import State, Week, week_of
from trainer_app.records.storage.times import monday_of
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.week_summary import (
    file_note,
    goal_text,
    mondays_so_far,
    told_until,
    week_title,
)
from trainer_app.teacher.shell.page_context import PageContext

# The lines of names, in their order.
STANDINGS = ("done", "begun", "not_played", "not_played_by_then", "nothing_received", "played")


def show_week(context: PageContext, silent: Mapping[str, str]) -> set[str]:
    """The current week notes which pupils are `silent`. Return those whom it names."""
    words, by_file, monday = context.words, comes_by_file(context.folder), _choose_week(context)
    weeks = {pupil.id: week_of(context.folder, pupil, monday, by_file) for pupil in context.pupils}
    widgets.text(_what_is_asked(context, monday, weeks), "note")
    is_now, lines = monday == monday_of(context.today), []
    notes = {pupil: note for pupil, note in silent.items() if is_now and _standing(weeks[pupil])}
    for standing in STANDINGS:
        if own := {pupil: week for pupil, week in weeks.items() if _standing(week) == standing}:
            lead = words(f"week_standing.{standing}", number=len(own))
            lines.append((lead, _names(context, own, notes)))
    if lines:
        widgets.points(lines)
    return set(notes)


def _names(context: PageContext, weeks: dict[str, Week], silent: Mapping[str, str]) -> str:
    """Pupils who have come equally far are named together, the furthest first."""
    words, by_note = context.words, dict[str, list[str]]()
    for pupil_id in sorted(
        weeks, key=lambda one: (-min(weeks[one].days, weeks[one].goal.days), one in silent)
    ):
        note = ", ".join(filter(None, [_note(weeks[pupil_id], words), silent.get(pupil_id)]))
        by_note.setdefault(note, []).append(context.names[pupil_id])
    return " · ".join(
        (f"{note} – " if note else "") + formats.listed(names, words)
        for note, names in by_note.items()
    )


def _choose_week(context: PageContext) -> date:
    """The chosen week is kept in the address, so that a reload stays there."""
    words, mondays = context.words, mondays_so_far(context)
    places = {str(monday): place for place, monday in enumerate(mondays)}
    last = len(mondays) - 1
    place = places.get(st.query_params.get("week", ""), last)

    def step(label: str, key: str, to_place: int) -> None:
        if 0 <= to_place <= last and st.button(widgets.plain(label), key, type="tertiary"):
            if to_place == last:
                del st.query_params["week"]
            else:
                st.query_params["week"] = str(mondays[to_place])
            st.rerun()

    with st.container(horizontal=True, vertical_alignment="center", key="week_title"):
        is_now = place == last
        widgets.heading(words("today.homework") if is_now else week_title(mondays[place], words))
        step(words("class_week.before"), "week_before", place - 1)
        step(words("class_week.after"), "week_after", place + 1)
    return mondays[place]


def _what_is_asked(context: PageContext, monday: date, weeks: dict[str, Week]) -> str:
    words = context.words
    if any(week.is_holiday for week in weeks.values()):
        return words("class_week.holidays")
    goal = goal_text(class_goal(context.folder, context.class_name, monday), words)
    topics = {pupil.level: topic for pupil in context.pupils if (topic := weeks[pupil.id].topic)}
    named = (
        f"{words('room.lead', text=words(f'level.{level}'))} {words.of(TOPICS[topics[level]].name)}"
        for level in levels()
        if level in topics
    )
    return " · ".join([goal[0].upper() + goal[1:], *named])


def _standing(week: Week) -> str:
    """Empty for a pupil of whom nothing is asked, and who has not played."""
    if not week.asks_for_work:
        return "played" if week.has_played else ""
    is_partly_known = week.state is State.NOT_PLAYED and told_until(week)
    return "not_played_by_then" if is_partly_known else week.state


def _note(week: Week, words: Words) -> str:
    if week.is_done or not week.asks_for_work:
        return ""
    days = words("class_week.days", count=week.days, goal=week.goal.days) if week.has_played else ""
    return ", ".join(filter(None, [days, file_note(told_until(week), words)]))
