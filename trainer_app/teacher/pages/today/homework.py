"""This week's homework at a glance."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from trainer_app.language import formats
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
    show_played_instead,
    with_progress,
    work_title,
)
from trainer_app.teacher.shell.page_context import PageContext

MOST_LINES = 4


def show_homework(context: PageContext) -> None:
    words, week = context.words, this_week(context.folder, context.names, context.today)
    # Few lines fit: the class's late work matters more than one child's work under way.
    week.sort(key=lambda status: -len(status.work.pupils))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.heading(words("today.homework"))
        is_cut = len(week) > MOST_LINES
        label = words("today.all_work", number=len(week)) if is_cut else words("today.set_work")
        context.link(label, "work", "assignment")
    if week:
        lines = "".join(_line(context, status) for status in week[:MOST_LINES])
        st.html(f'<div class="yams homework">{lines}</div>')
    else:
        widgets.text(words("today.no_work"), "note")
    with st.container(horizontal=True, vertical_alignment="center"):
        if week:
            with st.popover(words("today.who"), key="who"):
                _who_has_not(context, week)
        _same_as_last_week(context)


def _title(context: PageContext, work: Assignment) -> str:
    """Work that is for one whole level of a class with several is named by it."""
    words, title = context.words, work_title(context, work)
    level = next(pupil.level for pupil in context.pupils if pupil.id in work.pupils)
    peers = {pupil.id for pupil in context.pupils if pupil.level == level}
    is_for_level = set(work.pupils) == peers and len(peers) < len(context.pupils)
    return f"{words(f'level.{level}')} · {title}" if is_for_level else title


def _line(context: PageContext, status: WorkStatus) -> str:
    words, title = context.words, escape(_title(context, status.work))
    done, everyone = len(status.done), len(status.work.pupils)
    late = f" <b>{escape(words('today.late'))}</b>" if status.is_late else ""
    return (
        f'<span class="what" title="{title}">{title}</span>'
        f'<span class="bar"><i style="width: {done / everyone:.0%}"></i></span>'
        f"<span>{escape(words('today.done', done=done, all=everyone))}{late}</span>"
    )


def _who_has_not(context: PageContext, week: Sequence[WorkStatus]) -> None:
    words = context.words
    for status in week:
        names = [with_progress(context, status, pupil) for pupil in status.not_done]
        lead = words("room.lead", text=_title(context, status.work))
        widgets.points([(lead, formats.listed(names, words) or words("today.all_done"))])
        show_played_instead(context, status)
    show_last_syncs(context, context.names)


def _same_as_last_week(context: PageContext) -> None:
    """It says what it would set, and for when, before it does."""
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
