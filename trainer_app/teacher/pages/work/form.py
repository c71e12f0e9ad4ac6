"""What work to set, for whom and when: one form, for new work and for a change."""

from calendar import FRIDAY
from datetime import date, timedelta
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from exercises.topics.catalogue import MIXED, TOPICS
from trainer_app.language import formats
from trainer_app.records.school.assignments import CHECKS, Assignment, Task
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.pupil_picker import pick_among, pick_pupils
from trainer_app.teacher.components.work_summary import FEW_PUPILS
from trainer_app.teacher.shell.page_context import PageContext

USUAL_GAMES = 2
MOST_OFFERED = 5
DAYS_OFFERED = 29


class Wanted(NamedTuple):
    pupils: list[str]
    tasks: list[Task]
    due: date
    starts: date


def new_work(context: PageContext) -> Wanted:
    """The form keeps its choices. If it were reset, a second click would assign default work."""
    key = f"who_{context.class_name}"
    tasks = choose_tasks(context, [Task(USUAL_GAMES)], key)
    due, starts = _days(context, None, context.today, key)
    with folded_names(context):
        pupils = pick_pupils(context, key)
    return Wanted([pupil.id for pupil in pupils], tasks, due, starts)


def changed_work(context: PageContext, work: Assignment, key: str) -> Wanted:
    tasks = choose_tasks(context, work.tasks, key)
    due, starts = _days(context, work.due, work.starts, key)
    with folded_names(context):
        pupils = pick_among(
            context, context.pupils, context.words("work.for_whom"), key, work.pupils
        )
    return Wanted([pupil.id for pupil in pupils], tasks, due, starts)


def folded_names(context: PageContext) -> DeltaGenerator:
    """The names of a whole class would push the button under them out of view."""
    return st.expander(context.words("work.pupils"), expanded=len(context.pupils) <= FEW_PUPILS)


def choose_tasks(context: PageContext, tasks: list[Task], key: str) -> list[Task]:
    """Ask for games, a check and rounds of practice. A topic is asked once there are rounds."""
    words = context.words
    games = sum(task.count for task in tasks if not task.topic)
    check = next((task.topic for task in tasks if task.topic in CHECKS), "")
    rounds = [task for task in tasks if task.topic in TOPICS] or [Task(0, MIXED)]
    checks = {"": words("work.no_check")} | {one: words(f"check_name.{one}") for one in CHECKS}
    with st.container(horizontal=True):
        games = _count(words("work.games"), games, f"{key}_games")
        check = widgets.select(words("work.check"), checks, check, f"{key}_check")
    rounds = [_rounds(context, task, f"{key}_{place}") for place, task in enumerate(rounds)]
    return [*([Task(1, check)] if check else []), Task(games), *rounds]


def _rounds(context: PageContext, task: Task, key: str) -> Task:
    words = context.words
    with st.container(horizontal=True):
        count = _count(words("work.rounds"), task.count, f"{key}_rounds")
        if not count:
            return Task(0, task.topic)
        names = {name: words.of(topic.name) for name, topic in TOPICS.items()}
        return Task(count, widgets.select(words("work.topic"), names, task.topic, f"{key}_topic"))


def _count(label: str, usual: int, key: str) -> int:
    offered = sorted({*range(MOST_OFFERED + 1), usual})
    return widgets.select(label, {count: str(count) for count in offered}, usual, key)


def _days(context: PageContext, due: date | None, starts: date, key: str) -> tuple[date, date]:
    words = context.words

    def day(label: str, first: date, usual: date, key: str) -> date:
        days = sorted({usual, *(first + timedelta(number) for number in range(DAYS_OFFERED))})
        return widgets.select(label, {d: formats.long_day(d, words) for d in days}, usual, key)

    with st.container(horizontal=True):
        starts = day(words("work.starts"), context.today, starts, f"{key}_starts")
        if due is None or due < starts:
            due = starts + timedelta((FRIDAY - starts.weekday()) % 7 or 7)
        first = max(starts, context.today)
        return day(words("work.due"), first, due, f"{key}_due"), starts
