"""The class at a glance: whom to help, and with what."""

from collections import defaultdict

import streamlit as st

from exercises.tutor.needs import topic_title
from trainer_app.language import formats
from trainer_app.reports.class_tables import (
    ABSENT_AFTER_DAYS,
    ENOUGH_ANSWERS,
    ClassTables,
    class_tables,
)
from trainer_app.reports.frames import ClassData
from trainer_app.teacher import charts, widgets
from trainer_app.teacher.room import Room
from trainer_app.teacher.ways_to_play import ways_to_play
from trainer_app.teacher.widgets import Cell

MOST_NAMED = 5


def show(room: Room) -> None:
    if st.query_params.get("step") == "play":  # In the address, so that a reload stays there.
        ways_to_play(room)
        return
    words = room.words
    widgets.title(room.class_title)
    data = room.load(room.pupils)
    tables = class_tables(data, room.today)
    with st.container(border=True):
        _whom_to_help(room, data, tables)
        _headlines(room, tables)

    widgets.heading(words("overview.skills"), words("overview.skills_note"))
    charts.state_legend(words)
    with st.container(key="skills"):
        charts.show(charts.skill_map(tables.skills, room.names, words), words("overview.skills"))
    room.say_what_is_left_out(data)

    is_weekly = tables.activity["days"].iloc[0] > 1
    title = words("overview.by_week" if is_weekly else "overview.by_day")
    widgets.heading(title, words("overview.activity_note", count=len(data.tries)))
    charts.show(charts.activity(tables.activity, words), title)

    widgets.heading(words("export.pupils"), words("overview.table_note", least=ENOUGH_ANSWERS))
    _pupil_table(room, data, tables)


def _whom_to_help(room: Room, data: ClassData, tables: ClassTables) -> None:
    words = room.words
    widgets.text(words("overview.help"), tag="h3")
    if not tables.stuck:
        answers = sum(len(learner.recent) for learner in data.learners.values())
        is_early = answers < 10 * len(room.pupils)
        widgets.text(words("overview.too_early" if is_early else "overview.nobody", count=answers))
        return
    lines = [room.need_line(pupil.id, needs[0]) for pupil, needs in tables.stuck[:MOST_NAMED]]
    others = defaultdict(list)
    for pupil, needs in tables.stuck[MOST_NAMED:]:
        others[needs[0].topic].append(room.names[pupil.id])
    by_topic = [
        words("overview.topic", topic=topic_title(topic), names=formats.listed(names, words))
        for topic, names in others.items()
    ]
    if by_topic:
        lines.append((words("overview.also"), " ".join(by_topic)))
    widgets.points(lines)


def _headlines(room: Room, tables: ClassTables) -> None:
    words, lines = room.words, []
    if tables.absent:
        names = formats.listed([room.names[pupil.id] for pupil in tables.absent], words)
        lines.append((words("overview.absent", days=ABSENT_AFTER_DAYS), names + "."))
    facts = [
        words(
            "overview.fact",
            fact=row["fact"],
            wrong=row["wrong"],
            answers=row["answers"],
            pupils=row["pupils"],
        )
        for row in tables.missed_facts.to_dict("records")
    ]
    if facts:
        lines.append((words("overview.missed"), formats.listed(facts, words) + "."))
    changes = [
        f"{room.names[p.id]} → {words(f'level.{level}')}" for p, level in tables.level_changes
    ]
    if changes:
        lines.append((words("overview.levels"), formats.listed(changes, words) + "."))
    if lines:
        widgets.text(words("overview.class"), tag="h3")
        widgets.points(lines)


def _pupil_table(room: Room, data: ClassData, tables: ClassTables) -> None:
    words, rows = room.words, list[list[str | int | Cell]]()
    for pupil, totals in zip(room.pupils, tables.pupils.to_dict("records"), strict=True):
        asked, right = totals["counted"], totals["successes"]
        share = Cell(words("room.too_few"), tone="faint")
        if asked >= ENOUGH_ANSWERS:
            share = Cell(formats.percent(right, asked, words), right / asked)
        day = data.last_played.get(pupil.id)
        last = (
            Cell(formats.short_day(day, words), day.toordinal())
            if day
            else Cell(words("room.never"), 0, tone="faint")
        )
        level = words(f"level.{pupil.level}")
        counts = [asked, right, share, totals["helped"], totals["repeats"] + totals["guesses"]]
        rows.append([room.names[pupil.id], level, *counts, totals["days"], last])
    titles = (
        "column.first_name",
        "column.level",
        "column.counted",
        "column.right",
        "column.share",
        "column.helped",
        "column.left_out",
        "column.days",
        "column.last",
    )
    if opened := widgets.table(list(map(words, titles)), rows, "pupils", list(room.names)):
        room.open_pupil(opened)
