"""The class's report card on paper."""

from exercises.questions.skills import ARITHMETIC
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Document
from trainer_app.records.school.grades import GRADES
from trainer_app.records.school.settings import Settings
from trainer_app.reports.report_card import RULE, ReportCard, period_text


def report_card_pages(card: ReportCard, settings: Settings, words: Words) -> Document:
    classes = dict.fromkeys(line.pupil.class_name for line in card.lines)
    skills = [words(f"skill.{skill}") for skill in ARITHMETIC]
    rule = [
        f"{words('room.lead', text=words(f'grade.{g}'))} {words(f'grade_rule.{g}', **RULE)}"
        for g in GRADES
    ]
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
                (line.pupil.name, line.pupil.level.upper()),
                *(line.texts(one, words) for one in line.assessments),
                (line.decision.comment, ""),
            ]
            for line in card.lines
        ],
        "notes": [" ".join([f"{words('column.right')}.", *rule])],
    }
    return Document(words("card.title"), words.language, settings.paper, [page])
