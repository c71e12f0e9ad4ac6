"""What work to set, for whom and when: one form, for new work and for a change."""

from calendar import FRIDAY
from datetime import date, timedelta
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from exercises.topics.catalogue import MIXED, TOPICS
from trainer_app.language import formats
from trainer_app.records.school.assignments import CHECKS, Assignment, Task
from trainer_app.teacher import widgets
from trainer_app.teacher.picker import pick_among, pick_pupils
from trainer_app.teacher.room import Room

USUAL_GAMES = 2
MOST_OFFERED = 5
DAYS_OFFERED = 29
FEW_PUPILS = 8


class Wanted(NamedTuple):
    pupils: list[str]
    tasks: list[Task]
    due: date
    starts: date


def new_work(room: Room) -> Wanted:
    """The form keeps its choices: emptied, a slow second click would set other work for all."""
    key = f"who_{room.class_name}"
    tasks = choose_tasks(room, [Task(USUAL_GAMES)], key)
    due, starts = _days(room, None, room.today, key)
    with folded_names(room):
        pupils = pick_pupils(room, key)
    return Wanted([pupil.id for pupil in pupils], tasks, due, starts)


def changed_work(room: Room, work: Assignment) -> Wanted:
    key = widgets.fresh(f"change_{work.id}")
    tasks = choose_tasks(room, work.tasks, key)
    due, starts = _days(room, work.due, work.starts, key)
    with folded_names(room):
        pupils = pick_among(room, room.pupils, room.words("work.for_whom"), key, work.pupils)
    return Wanted([pupil.id for pupil in pupils], tasks, due, starts)


def folded_names(room: Room) -> DeltaGenerator:
    """The names of a whole class would push the button under them out of view."""
    return st.expander(room.words("work.pupils"), expanded=len(room.pupils) <= FEW_PUPILS)


def choose_tasks(room: Room, tasks: list[Task], key: str) -> list[Task]:
    """Rounds always have a topic, and a topic is asked only with rounds: neither is dropped."""
    words = room.words
    games = sum(task.count for task in tasks if not task.topic)
    check = next((task.topic for task in tasks if task.topic in CHECKS), "")
    rounds = [task for task in tasks if task.topic in TOPICS] or [Task(0, MIXED)]
    checks = {"": words("work.no_check")} | {one: words(f"check_name.{one}") for one in CHECKS}
    with st.container(horizontal=True):
        games = _count(words("work.games"), games, f"{key}_games")
        check = widgets.select(words("work.check"), checks, check, f"{key}_check")
    rounds = [_rounds(room, task, f"{key}_{place}") for place, task in enumerate(rounds)]
    return [*([Task(1, check)] if check else []), Task(games), *rounds]


def _rounds(room: Room, task: Task, key: str) -> Task:
    words = room.words
    with st.container(horizontal=True):
        count = _count(words("work.rounds"), task.count, f"{key}_rounds")
        if not count:
            return Task(0, task.topic)
        names = {name: words.of(topic.name) for name, topic in TOPICS.items()}
        return Task(count, widgets.select(words("work.topic"), names, task.topic, f"{key}_topic"))


def _count(label: str, usual: int, key: str) -> int:
    offered = sorted({*range(MOST_OFFERED + 1), usual})
    return widgets.select(label, {count: str(count) for count in offered}, usual, key)


def _days(room: Room, due: date | None, starts: date, key: str) -> tuple[date, date]:
    words = room.words

    def day(label: str, first: date, usual: date, key: str) -> date:
        days = sorted({usual, *(first + timedelta(number) for number in range(DAYS_OFFERED))})
        return widgets.select(label, {d: formats.long_day(d, words) for d in days}, usual, key)

    with st.container(horizontal=True):
        starts = day(words("work.starts"), room.today, starts, f"{key}_starts")
        if due is None or due < starts:
            due = starts + timedelta((FRIDAY - starts.weekday()) % 7 or 7)
        first = max(starts, room.today)
        return day(words("work.due"), first, due, f"{key}_due"), starts
