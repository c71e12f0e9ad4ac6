"""The class's grades with their evidence, or one pupil's, to change and comment on."""

from dataclasses import asdict
from textwrap import shorten

import streamlit as st

from exercises.questions.skills import Skill
from trainer_app.language.translation import Words
from trainer_app.records.school.grades import (
    CHOICES,
    GRADES,
    LONGEST_COMMENT,
    NOT_ASSESSED,
)
from trainer_app.reports.report_card import (
    RULE,
    Assessment,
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
    with st.expander(words("card.rule")):
        widgets.text(words("card.note"))
        if has_grades(words):
            leads = {one: words("room.lead", text=words(f"grade.{one}")) for one in GRADES}
            widgets.points([(leads[one], words(f"grade_rule.{one}", **RULE)) for one in GRADES])
            widgets.text(words("card.rule_note", **RULE))
        widgets.text(words("card.mental_rule"))
        context.say_what_is_left_out(data)


def _show_class(context: PageContext, card: ReportCard) -> None:
    words, query = context.words, {"of": context.class_name, **period_query(context)}
    widgets.heading(card.title(words), period_text(context.period, words))
    with st.container(horizontal=True):
        widgets.download(words("card.print"), "grades.pdf", True, **query)
        widgets.download(words("card.export"), "grades.xlsx", **query)
    comments = [line.decision.comment for line in card.lines]
    warn_of_missing_letters(context, [context.class_name, *context.names.values(), *comments])
    skills = chosen_skills(card.skills, words)
    header = [words("column.first_name"), *(column_title(skill, words) for skill in skills)]
    rows = [_row(context, line, skills) for line in card.lines]
    widgets.text(words("card.choose"), "note")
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
            is_known = one.answers >= RULE["least"]
            order, tone = (share, "") if is_known else (-1, "faint")
        elif grade in GRADES:
            order, tone = GRADES.index(grade) + share, grade
        else:
            order, tone = -1, "faint"
        cells.append(Cell(name, order, tone=tone, details=evidence))
    return cells


def _edit(context: PageContext, card: ReportCard, line: Line) -> None:
    words, pupil = context.words, line.pupil
    scope = f"{card.title(words)} · {period_text(context.period, words)}"
    widgets.heading(context.names[pupil.id], scope)
    with st.container(horizontal=True):
        context.link(words("card.back"), "reports", "arrow_back")
        context.link(words("card.pupils_page"), "pupils", "person", pupil=pupil.id)
        for following in card.lines[card.lines.index(line) + 1 :][:1]:
            label = words("card.next", name=context.names[following.pupil.id])
            context.link(label, "reports", "arrow_forward", pupil=following.pupil.id)
    data = {
        "pupil": pupil.id,
        "term": card.term.id,
        "stored": asdict(line.decision),
        "skills": [_skill(line, one, words) for one in line.assessments],
        "limit": LONGEST_COMMENT,
        "labels": _labels(words),
    }
    widgets.component("grades", data, f"grades_{pupil.id}_{hash(scope)}")


def _skill(line: Line, one: Assessment, words: Words) -> dict[str, object]:
    options = []
    if has_grades(words):
        suggested = words("card.suggested", grade=words(f"grade.{one.grade or NOT_ASSESSED}"))
        options = [("", suggested if one.grade else words("room.too_few"))]
        options += [(grade, words(f"grade.{grade}")) for grade in CHOICES]
    return {
        "id": one.skill.value,
        "name": column_title(one.skill, words),
        "options": options,
        "figure": one.figure(words),
        "evidence": line.evidence(one, words),
    }


def _labels(words: Words) -> dict[str, str]:
    return {
        "comment": words("card.comment_label"),
        "automatic": words("card.automatic"),
        "saving": words("card.saving"),
        "saved": words("card.saved"),
        "offline": words("card.offline"),
        "keepMine": words("card.keep_mine"),
        "keepTheirs": words("card.keep_theirs"),
    }
