"""The class's report card on paper."""

from exercises.questions.skills import Skill
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Document, Page
from trainer_app.records.school.grades import GRADES
from trainer_app.records.school.settings import Settings
from trainer_app.reports.headings import COMMON
from trainer_app.reports.report_card import (
    RULE,
    Line,
    ReportCard,
    column_title,
    has_grades,
    period_text,
)


def report_card_pages(card: ReportCard, settings: Settings, words: Words) -> Document:
    classes = dict.fromkeys(line.pupil.class_name for line in card.lines)
    skills = [column_title(skill, words) for skill in COMMON]
    rule = [
        f"{words('room.lead', text=words(f'grade.{g}'))} {words(f'grade_rule.{g}', **RULE)}"
        for g in GRADES
    ]
    notes = [" ".join([f"{words('column.right')}.", *rule]), words("card.mental_rule", **RULE)]
    has_comments = any(line.decision.comment for line in card.lines)
    page = {
        "page": "table",
        "is_wide": True,
        "title": " · ".join(filter(None, [words("card.title"), *classes])),
        "subtitle": f"{card.title(words)} · {period_text(card.period, words)}",
        "mark": words("board.simulated") if settings.simulated else "",
        "header": [words("column.first_name"), *skills, words("card.comment")],
        "widths": [3, *[3] * len(skills), 6 if has_comments else 3],
        "rows": [
            [
                (line.pupil.name, words(f"level.{line.pupil.level}")),
                *(line.texts(one, words) for one in line.under(COMMON)),
                (line.decision.comment, ""),
            ]
            for line in card.lines
        ],
        "notes": notes if has_grades(words) else [words("card.figures")],
    }
    by_topic = {
        **page,
        "header": [words("column.first_name"), words("by_topic.title")],
        "widths": [1, 8],
        "rows": [
            [(line.pupil.name, words(f"level.{line.pupil.level}")), (_topics(line, words), "")]
            for line in card.lines
        ],
        "notes": [f"{words('column.right')}."],
    }
    later = [skill for skill in card.skills if skill not in COMMON]
    further = [{**page, **_further_columns(card, later, words)}] if later else []
    pages = [page, *further, by_topic]
    return Document(words("card.title"), words.language, settings.paper, pages)


def _further_columns(card: ReportCard, skills: list[Skill], words: Words) -> Page:
    """They would not fit beside the first five. Only the pupils who have them get a row."""
    return {
        "header": [words("column.first_name"), *(column_title(skill, words) for skill in skills)],
        "widths": [3, *[4] * len(skills)],
        "rows": [
            [
                (line.pupil.name, words(f"level.{line.pupil.level}")),
                *(line.texts(one, words) for one in line.under(skills)),
            ]
            for line in card.lines
            if any(line.under(skills))
        ],
    }


def _topics(line: Line, words: Words) -> str:
    return " · ".join(
        f"{words('room.lead', text=one.topic.name)}\u00a0{one.counts}"
        for one in line.topics
        if one.answers and not one.topic.skills
    )
