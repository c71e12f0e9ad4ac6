"""Setting work, and seeing who has done it."""

from datetime import timedelta

import streamlit as st

from exercises.tutor.drills import TOPICS
from trainer_app.language import formats
from trainer_app.records.games.work_done import done_by, is_current, is_done
from trainer_app.records.school.assignments import (
    Assignment,
    Task,
    all_assignments,
    assign,
    task_text,
    withdraw,
)
from trainer_app.records.school.school_year import year_start
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher import widgets
from trainer_app.teacher.homework_link import show_homework_link
from trainer_app.teacher.picker import pick_pupils
from trainer_app.teacher.room import Room

FRIDAY = 4


def show(room: Room) -> None:
    widgets.title(room.words("menu.work"))
    with st.container(border=True), widgets.explaining(room.words):
        _new_work(room)
    show_homework_link(room)
    first_day = year_start(read_settings(room.folder), room.today)
    for assignment in reversed(all_assignments(room.folder)):
        is_shown = room.period == "all" or assignment.due >= first_day or is_current(assignment)
        if is_shown and set(assignment.pupils) & set(room.names):
            with st.container(border=True):
                _progress(room, assignment)


def _new_work(room: Room) -> None:
    words = room.words
    pupils = [pupil.id for pupil in pick_pupils(room, widgets.fresh(f"who_{room.class_name}"))]
    days = [room.today + timedelta(ahead) for ahead in range(29)]
    topics = {
        "": words("work.none"),
        **{name: words.of(topic.name) for name, topic in TOPICS.items()},
    }
    columns = st.columns([2, 3, 2, 3])
    with columns[0]:
        games = widgets.select(words("work.games"), {n: str(n) for n in range(6)}, 2)
    with columns[1]:
        topic = widgets.select(words("board.practice"), topics)
    with columns[2]:
        rounds = widgets.select(words("work.rounds"), {n: str(n) for n in range(1, 6)})
    with columns[3]:
        friday = next(day for day in days[1:] if day.weekday() == FRIDAY)
        due = widgets.select(
            words("work.due"), {d: formats.long_day(d, words) for d in days}, friday
        )
    if st.button(words("work.give", count=len(pupils)), type="primary"):
        assign(room.folder, pupils, [Task(games), Task(rounds if topic else 0, topic)], due)
        widgets.done(words("work.given"))


def _progress(room: Room, assignment: Assignment) -> None:
    words = room.words
    what = formats.listed([words.of(task_text(task)) for task in assignment.tasks], words)
    widgets.text(
        words("work.title", what=what, day=formats.long_day(assignment.due, words)), tag="h3"
    )
    states: dict[str, list[str]] = {"work.done": [], "work.begun": [], "work.not_begun": []}
    whole = sum(task.count for task in assignment.tasks)
    for pupil, name in room.names.items():
        if pupil in assignment.pupils:
            done = done_by(room.folder, assignment, pupil)
            if is_done(assignment, done):
                states["work.done"].append(name)
            elif any(done):
                states["work.begun"].append(f"{name} ({sum(done)}/{whole})")
            else:
                states["work.not_begun"].append(name)
    widgets.points(
        [
            (words(key, number=len(names)), formats.listed(names, words))
            for key, names in states.items()
            if names
        ]
    )
    with st.expander(words("work.withdraw")):
        count = sum(map(len, states.values()))
        losses = [
            words("withdraw.pupils", count=count),
            words("withdraw.progress", done=len(states["work.done"]), all=count),
        ]
        if widgets.confirmed(words("withdraw.sure"), words("withdraw.do"), assignment.id, losses):
            withdraw(room.folder, assignment.id, room.names)
            widgets.done(words("room.saved"))
