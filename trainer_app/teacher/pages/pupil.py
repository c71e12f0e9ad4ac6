"""One pupil: what they need, their curves, their tables, their mistakes and their games."""

import streamlit as st

from exercises.tutor.advice import suggested_level
from exercises.tutor.facts import FACT_SKILLS
from exercises.tutor.needs import needs
from trainer_app.content import levels
from trainer_app.records.school.pupils import Pupil
from trainer_app.reports.class_tables import ENOUGH_ANSWERS, over_time, pupil_totals
from trainer_app.reports.frames import ClassData
from trainer_app.reports.pupil_tables import fact_grid, recurring_mistakes
from trainer_app.teacher import charts, widgets
from trainer_app.teacher.game_replay import games_of, question_text
from trainer_app.teacher.room import Room


def show(room: Room) -> None:
    words = room.words
    top, side = st.columns([2, 1], vertical_alignment="bottom")
    with side:
        pupil = room.pick_pupil()
    with top:
        widgets.title(pupil.name)
    data = room.load([pupil])
    learner = data.learners[pupil.id]
    with st.container(border=True):
        _summary(room, pupil, data)
    _curves(room, data)
    widgets.heading(words("pupil.tables"), words("pupil.tables_note"))
    charts.state_legend(words)
    for column, skill in zip(st.columns(2), FACT_SKILLS, strict=True):
        with column:
            widgets.text(words(f"skill.{skill}"), tag="h3")
            charts.show(charts.fact_map(fact_grid(learner, skill), words), words(f"skill.{skill}"))
    _mistakes(room, pupil, data)
    games_of(room, pupil)


def _summary(room: Room, pupil: Pupil, data: ClassData) -> None:
    words, learner = room.words, data.learners[pupil.id]
    level, totals = words(f"level.{pupil.level}"), pupil_totals(data).to_dict("index")[pupil.id]
    counts = {name: totals[name] for name in ("successes", "counted", "helped")}
    widgets.text(words("pupil.summary", level=level, **counts))
    room.say_what_is_left_out(data)
    # One table and all the tables may be needs on the same evidence.
    evidence = dict.fromkeys(words.of(need.evidence) for need in needs(learner))
    lines = [(words("pupil.need"), text + ".") for text in evidence][:4]
    if suggestion := suggested_level(learner, pupil.level, list(levels())):
        lines.append((words("overview.levels"), words(f"level.{suggestion}") + "."))
    if lines:
        widgets.points(lines)
    with st.container(horizontal=True):
        widgets.download(
            words("print.own_sheet"), "sheets.pdf", True, pupil=pupil.id, seed=room.seed
        )
        widgets.download(words("file.report"), "report.pdf", pupil=pupil.id)
        widgets.download(words("file.pack"), "pack.pdf", pupil=pupil.id, seed=room.seed)
        widgets.download(words("data.answers_csv"), "answers.csv", pupil=pupil.id)
        widgets.download(words("data.workbook"), "all.xlsx", pupil=pupil.id)


def _curves(room: Room, data: ClassData) -> None:
    words = room.words
    table = over_time(data.tries, room.today, by_week=room.period != "week")
    table["percent"] = 100 * table["right"] / table["answers"]
    curves = (
        ("pupil.accuracy", "pupil.accuracy_note", "percent", "answers", "%"),
        ("pupil.speed", "pupil.speed_note", "seconds", "timed", "s"),
    )
    for column, (title, note, value, count, unit) in zip(st.columns(2), curves, strict=True):
        with column:
            widgets.heading(words(title), words(note, least=ENOUGH_ANSWERS))
            if table[count].max() < ENOUGH_ANSWERS:
                widgets.text(words("room.too_few_for_chart", count=int(table[count].sum())))
            else:
                charts.show(charts.trend(table, value, count, unit, words), words(title))


def _mistakes(room: Room, pupil: Pupil, data: ClassData) -> None:
    words, wrong = room.words, data.mistakes[pupil.id]
    widgets.heading(words("pupil.mistakes"), words("pupil.mistakes_note", count=len(wrong)))
    found = recurring_mistakes(wrong, data.learners[pupil.id])
    if not found:
        widgets.text(words("pupil.no_mistakes"))
    header = list(map(words, ("column.dice", "column.question", "column.typed", "column.expected")))
    for mistake in found:
        name = words(f"mistake.{mistake.name}")
        key = "pupil.habit" if mistake.habit else "pupil.maybe_slips"
        widgets.points(
            [(words("room.lead", text=name[0].upper() + name[1:]), words(key, times=mistake.times))]
        )
        rows: list[list[str | int]] = [
            [
                row.dice.strip("[]"),
                question_text(room, row.question, row.box),
                row.typed,
                row.expected,
            ]
            for row in mistake.examples
        ]
        widgets.table(header, rows, f"examples_{mistake.name}")
