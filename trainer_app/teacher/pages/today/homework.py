"""This week's homework at a glance: the class's goal, then any extra work."""

from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st

from trainer_app.records.games.work_done import WorkStatus, this_week
from trainer_app.records.school.assignments import (
    Assignment,
    last_week,
    latest_week,
    next_time,
    repeat_last_week,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.last_syncs import show_last_syncs
from trainer_app.teacher.components.work_summary import (
    confirm_work,
    is_known_late,
    show_played_instead,
    waited_for,
    work_title,
)
from trainer_app.teacher.pages.today.class_week import show_week
from trainer_app.teacher.shell.page_context import PageContext

MOST_LINES = 2


def show_homework(context: PageContext, silent: Mapping[str, str]) -> set[str]:
    """Return the `silent` pupils whom the week's lines name."""
    named = show_week(context, silent)
    words, week = context.words, this_week(context.folder, context.names, context.today)
    # Few lines fit: the class's late work matters more than one child's work under way.
    week.sort(key=lambda status: -len(status.work.pupils))
    if week:
        lines = "".join(_line(context, status) for status in week[:MOST_LINES])
        st.html(f'<div class="yams homework">{lines}</div>')
    with st.container(horizontal=True, vertical_alignment="center"):
        if week:
            with st.popover(words("today.who"), key="who"):
                _who_has_not(context, week)
        _same_as_last_week(context)
        is_cut = len(week) > MOST_LINES
        label = words("today.all_work", number=len(week)) if is_cut else words("today.set_work")
        context.link(label, "work", "assignment", tab="assignments")
    show_last_syncs(context, context.names)
    return named


def _title(context: PageContext, work: Assignment) -> str:
    """In a class with several levels, work for one whole level starts with that level."""
    words, title = context.words, work_title(context, work)
    level = next(pupil.level for pupil in context.pupils if pupil.id in work.pupils)
    peers = {pupil.id for pupil in context.pupils if pupil.level == level}
    is_for_level = set(work.pupils) == peers and len(peers) < len(context.pupils)
    return f"{words(f'level.{level}')} · {title}" if is_for_level else title


def _line(context: PageContext, status: WorkStatus) -> str:
    words, title = context.words, escape(_title(context, status.work))
    done, everyone = len(status.done), len(status.work.pupils)
    late = f" <b>{escape(words('today.late'))}</b>" if is_known_late(context, status) else ""
    return (
        f'<span class="what" title="{title}">{title}</span>'
        f'<span class="bar"><i style="width: {done / everyone:.0%}"></i></span>'
        f"<span>{escape(words('today.done', done=done, all=everyone))}{late}</span>"
    )


def _who_has_not(context: PageContext, week: Sequence[WorkStatus]) -> None:
    words = context.words
    for status in week:
        lead, lines = (
            words("room.lead", text=_title(context, status.work)),
            waited_for(context, status),
        )
        names = " ".join(f"{standing} {who}." for standing, who in lines)
        widgets.points([(lead, names or words("today.all_done"))])
        show_played_instead(context, status)


def _same_as_last_week(context: PageContext) -> None:
    """The button first shows the work that it would assign, with its due dates."""
    words, earlier = context.words, last_week(context.folder, context.names, context.today)
    if not earlier:
        return
    with st.popover(words("today.repeat"), key=widgets.fresh("last_week")):
        for work in earlier:
            count = words("today.pupils", count=len(work.pupils))
            widgets.text(f"{_title(context, next_time(work, context.today))} ({count})")
        if widgets.button(words("today.set_again"), "repeat", is_main=True):
            before = [
                (work.pupils, work.tasks)
                for work in latest_week(context.folder, context.names, context.today)
            ]
            repeat_last_week(context.folder, context.names, context.today)
            confirm_work(context, words("work.given"), before)
