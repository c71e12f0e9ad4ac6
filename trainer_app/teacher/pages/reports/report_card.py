"""The class's grades with their evidence, or one pupil's, to change and comment on."""

from textwrap import shorten

import streamlit as st

from exercises.questions.skills import Skill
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
    has_grades,
    period_text,
    report_card,
)
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.font_warning import warn_of_missing_letters
from trainer_app.teacher.components.skill_columns import chosen_skills
from trainer_app.teacher.components.topic_tables import show_pupils_topics
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.routes.downloads import period_query
from trainer_app.teacher.shell.page_context import PageContext


def show(context: PageContext) -> None:
    words, data = context.words, context.load(context.pupils)
    card = report_card(context.folder, data, context.period)
    opened = [line for line in card.lines if line.pupil.id == st.query_params.get("pupil")]
    if opened:
        _edit(context, card, opened[0])
    else:
        _show_class(context, card)
    if not has_grades(words):
        widgets.text(words("card.figures"), "note")
        context.say_what_is_left_out(data)
        return
    with st.expander(words("card.rule")):
        widgets.text(f"{words('card.note')} {words('card.rule_note', **RULE)}")
        widgets.text(words("card.mental_rule", **RULE))
        widgets.points(
            [
                (words("room.lead", text=words(f"grade.{g}")), words(f"grade_rule.{g}", **RULE))
                for g in GRADES
            ]
        )
        context.say_what_is_left_out(data)


def _show_class(context: PageContext, card: ReportCard) -> None:
    words, query = context.words, {"of": context.class_name, **period_query(context)}
    note = f"{period_text(context.period, words)}. {words('card.choose')}"
    widgets.heading(card.title(words), note)
    with st.container(horizontal=True):
        widgets.download(words("card.print"), "grades.pdf", True, **query)
        widgets.download(words("card.export"), "grades.xlsx", **query)
    comments = [line.decision.comment for line in card.lines]
    warn_of_missing_letters(context, [context.class_name, *context.names.values(), *comments])
    skills = chosen_skills(card.skills, words)
    header = [words("column.first_name"), *(column_title(skill, words) for skill in skills)]
    rows = [_row(context, line, skills) for line in card.lines]
    if opened := widgets.table(header, rows, "card", list(context.names)):
        context.go("reports", pupil=opened)


def _row(context: PageContext, line: Line, skills: list[Skill]) -> list[Cell]:
    comment = shorten(line.decision.comment, 24, placeholder="…")
    cells = [Cell(context.names[line.pupil.id], note=comment)]
    for one in line.under(skills):
        if one is None:
            cells.append(Cell("", -1))
            continue
        grade, share = line.grade(one), one.successes / (one.answers + 1)
        name, evidence = line.texts(one, context.words)
        if not has_grades(context.words):
            cells.append(Cell(name, share, evidence))
        elif grade in GRADES:
            cells.append(Cell(name, GRADES.index(grade) + share, evidence, grade))
        else:
            cells.append(Cell(name or evidence, -1, name and evidence, "faint"))
    return cells


def _edit(context: PageContext, card: ReportCard, line: Line) -> None:
    words, pupil = context.words, line.pupil
    name, following = context.names[pupil.id], card.lines[card.lines.index(line) + 1 :]
    note = f"{card.title(words)} · {period_text(context.period, words)}"
    widgets.heading(name, note)
    # The key owes nothing to the session, so that what is typed outlives a lost connection.
    key = f"grades_{pupil.id}_{card.term.id}"
    before = widgets.as_first_drawn(line.decision, f"{key}_comment")
    with st.form(key):
        after = _fields(context, line, before, key)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_saved, goes_on = st.form_submit_button(words("card.save"), type="primary"), False
            if following:
                label = words("card.save_next", name=context.names[following[0].pupil.id])
                goes_on = st.form_submit_button(widgets.plain(label))
            if st.form_submit_button(words("card.back"), type="tertiary"):
                context.go("reports")
        if is_saved or goes_on:
            # A colleague's comment is replaced only by a teacher who has been shown it.
            seen = st.session_state.get(f"{key}_seen", before.comment)
            st.session_state[f"{key}_seen"] = line.decision.comment
            with widgets.explaining(words):
                decide(context.folder, pupil.id, card.term.id, before, after, seen)
                query = {"pupil": following[0].pupil.id} if goes_on else {}
                context.done(words("card.saved", name=name), "reports", **query)
    context.link(words("card.pupils_page"), "pupils", "person", pupil=pupil.id)
    widgets.heading(words("by_topic.title"))
    show_pupils_topics(context, line.topics)


def _fields(context: PageContext, line: Line, before: Decision, key: str) -> Decision:
    words, grades = context.words, before.grades
    if has_grades(words):
        grades = _grade_fields(context, line, before, key)
    else:
        results = [
            (one.skill, " – ".join(filter(None, line.texts(one, words))))
            for one in line.assessments
        ]
        widgets.points([(column_title(skill, words), text) for skill, text in results])
    label = words("card.comment_label", limit=LONGEST_COMMENT)
    return Decision(grades, st.text_area(label, before.comment, key=f"{key}_comment"))


def _grade_fields(context: PageContext, line: Line, before: Decision, key: str) -> dict[str, str]:
    words, grades = context.words, {}
    with st.container(horizontal=True):
        for one in line.assessments:
            suggested = words(f"grade.{one.grade or NOT_ASSESSED}")
            options = {"": words("card.suggested", grade=suggested)}
            options |= {grade: words(f"grade.{grade}") for grade in CHOICES}
            with st.container(width=290, gap=None):
                label, chosen = column_title(one.skill, words), before.grades.get(one.skill)
                if grade := widgets.select(label, options, chosen, f"{key}_{one.skill}"):
                    grades[one.skill.value] = grade
                widgets.text(line.evidence(one, words), "note")
    return grades
