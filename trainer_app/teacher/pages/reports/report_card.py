"""The class's grades with their evidence, or one pupil's, to change and comment on."""

from textwrap import shorten

import streamlit as st

from exercises.questions.skills import ARITHMETIC
from trainer_app.records.school.grades import (
    CHOICES,
    GRADES,
    LONGEST_COMMENT,
    NOT_ASSESSED,
    Decision,
    decide,
)
from trainer_app.reports.report_card import (
    RULE,
    Line,
    ReportCard,
    column_title,
    period_text,
    report_card,
)
from trainer_app.teacher import widgets
from trainer_app.teacher.downloads import period_query
from trainer_app.teacher.missing_letters import warn_of_missing_letters
from trainer_app.teacher.room import Room
from trainer_app.teacher.topic_lines import show_pupils_topics
from trainer_app.teacher.widgets import Cell


def show(room: Room) -> None:
    words, data = room.words, room.load(room.pupils)
    card = report_card(room.folder, data, room.period)
    opened = [line for line in card.lines if line.pupil.id == st.query_params.get("pupil")]
    if opened:
        _edit(room, card, opened[0])
    else:
        _show_class(room, card)
    with st.expander(words("card.rule")):
        widgets.text(f"{words('card.note')} {words('card.rule_note', **RULE)}")
        widgets.text(words("card.mental_rule", **RULE))
        widgets.points(
            [
                (words("room.lead", text=words(f"grade.{g}")), words(f"grade_rule.{g}", **RULE))
                for g in GRADES
            ]
        )
        room.say_what_is_left_out(data)


def _show_class(room: Room, card: ReportCard) -> None:
    words, query = room.words, {"of": room.class_name, **period_query(room)}
    note = f"{period_text(room.period, words)}. {words('card.choose')}"
    widgets.heading(card.title(words), note)
    with st.container(horizontal=True):
        widgets.download(words("card.print"), "grades.pdf", True, **query)
        widgets.download(words("card.export"), "grades.xlsx", **query)
    comments = [line.decision.comment for line in card.lines]
    warn_of_missing_letters(room, [room.class_name, *room.names.values(), *comments])
    skills = [column_title(skill, words) for skill in ARITHMETIC]
    header = [words("column.first_name"), *skills]
    rows = [_row(room, line) for line in card.lines]
    if opened := widgets.table(header, rows, "card", list(room.names)):
        room.go("reports", pupil=opened)


def _row(room: Room, line: Line) -> list[Cell]:
    comment = shorten(line.decision.comment, 24, placeholder="…")
    cells = [Cell(room.names[line.pupil.id], note=comment)]
    for one in line.assessments:
        grade = line.grade(one)
        order = GRADES.index(grade) + one.successes / (one.answers + 1) if grade in GRADES else -1
        name, evidence = line.texts(one, room.words)
        cells.append(
            Cell(name or evidence, order, name and evidence, grade if grade in GRADES else "faint")
        )
    return cells


def _edit(room: Room, card: ReportCard, line: Line) -> None:
    words, pupil = room.words, line.pupil
    name, following = room.names[pupil.id], card.lines[card.lines.index(line) + 1 :]
    note = f"{card.title(words)} · {period_text(room.period, words)}"
    widgets.heading(name, note)
    key = widgets.fresh(f"grades_{pupil.id}_{card.term.id}")
    # What the fields started from, whatever another tab has stored since.
    if f"{key}_comment" not in st.session_state:
        st.session_state["grades_before"] = line.decision
    before: Decision = st.session_state["grades_before"]
    with st.form(key):
        after = _fields(room, line, before, key)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_saved, goes_on = st.form_submit_button(words("card.save"), type="primary"), False
            if following:
                label = words("card.save_next", name=room.names[following[0].pupil.id])
                goes_on = st.form_submit_button(widgets.plain(label))
            if st.form_submit_button(words("card.back"), type="tertiary"):
                room.go("reports")
        if is_saved or goes_on:
            with widgets.explaining(words):
                decide(room.folder, pupil.id, card.term.id, before, after)
                query = {"pupil": following[0].pupil.id} if goes_on else {}
                room.done(words("card.saved", name=name), "reports", **query)
    room.link(words("card.pupils_page"), "pupils", "person", pupil=pupil.id)
    widgets.heading(words("by_topic.title"))
    show_pupils_topics(room, line.topics)


def _fields(room: Room, line: Line, before: Decision, key: str) -> Decision:
    words, grades = room.words, {}
    with st.container(horizontal=True):
        for one in line.assessments:
            suggested = words(f"grade.{one.grade or NOT_ASSESSED}")
            options = {"": words("card.suggested", grade=suggested)}
            options |= {grade: words(f"grade.{grade}") for grade in CHOICES}
            with st.container(width=290, gap=None):
                label, chosen = column_title(one.skill, words), before.grades.get(one.skill)
                if grade := widgets.select(label, options, chosen, f"{key}_{one.skill}"):
                    grades[one.skill.value] = grade
                widgets.text(one.evidence(words), "note")
    label = words("card.comment_label", limit=LONGEST_COMMENT)
    return Decision(grades, st.text_area(label, before.comment, key=f"{key}_comment"))
