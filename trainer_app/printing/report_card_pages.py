"""The class's report card on paper."""

from collections.abc import Sequence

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

_MOST_COLUMNS = 6


def report_card_pages(card: ReportCard, settings: Settings, words: Words) -> Document:
    classes = dict.fromkeys(line.pupil.class_name for line in card.lines)
    first = card.skills if len(card.skills) <= _MOST_COLUMNS else COMMON
    skills = [column_title(skill, words) for skill in first]
    rule = [
        f"{words('room.lead', text=words(f'grade.{g}'))} {words(f'grade_rule.{g}', **RULE)}"
        for g in GRADES
    ]
    notes = [words("card.note"), words("card.mental_rule")]
    if has_grades(words):
        notes += [words("card.rule_note", **RULE), " ".join(rule)]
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
                *_cells(line, first, words),
                (line.decision.comment, ""),
            ]
            for line in card.lines
        ],
        "notes": notes,
    }
    by_topic = {
        **page,
        "header": [words("column.first_name"), words("by_topic.heading")],
        "widths": [1, 8],
        "rows": [
            [(line.pupil.name, words(f"level.{line.pupil.level}")), (topics, "")]
            for line in card.lines
            if (topics := _topics(line, words))
        ],
        "notes": [],
    }
    later = [skill for skill in card.skills if skill not in first]
    further = [{**page, **_further_columns(card, later, words)}] if later else []
    pages = [page, *further, *[by_topic] * bool(by_topic["rows"])]
    return Document(words("card.title"), words.language, settings.paper, pages)


def _further_columns(card: ReportCard, skills: list[Skill], words: Words) -> Page:
    """The later skills have a page of their own, with only the pupils whose level has them."""
    return {
        "header": [words("column.first_name"), *(column_title(skill, words) for skill in skills)],
        "widths": [3, *[4] * len(skills)],
        "rows": [
            [
                (line.pupil.name, words(f"level.{line.pupil.level}")),
                *_cells(line, skills, words),
            ]
            for line in card.lines
            if any(line.under(skills))
        ],
    }


def _cells(line: Line, skills: Sequence[Skill], words: Words) -> list[tuple[str, str]]:
    """A missing grade is in small print, so that the others stand out."""
    texts = [line.texts(one, words)[0] for one in line.under(skills)]
    return [("", text) if text == words("room.too_few") else (text, "") for text in texts]


def _topics(line: Line, words: Words) -> str:
    return " · ".join(
        words("by_topic.counts", topic=one.topic.name, right=one.successes, answers=one.answers)
        for one in line.topics
        if one.answers and not one.topic.skills
    )
