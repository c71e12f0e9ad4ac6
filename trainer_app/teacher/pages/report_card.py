"""Evidence for the report card, and the grade that it suggests."""

from exercises.questions.skills import ARITHMETIC
from exercises.tutor.facts import FACT_SKILLS
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.reports.report_card import GRADES, RULE, Assessment, assessments
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room
from trainer_app.teacher.widgets import Cell


def show(room: Room) -> None:
    words = room.words
    widgets.title(words("menu.report_card"))
    widgets.text(words("card.note"), "note")
    data = room.load(room.pupils)
    found = assessments(data)
    header = [words("column.first_name"), *(words(f"skill.{skill}") for skill in ARITHMETIC)]
    rows: list[list[str | Cell]] = [
        [name, *(_cell(one, words) for one in found[pupil])] for pupil, name in room.names.items()
    ]
    if opened := widgets.table(header, rows, "card", list(room.names)):
        room.open_pupil(opened)
    room.say_what_is_left_out(data)
    widgets.heading(words("card.rule"), words("card.rule_note", **RULE))
    widgets.points(
        [
            (words("room.lead", text=words(f"grade.{g}")), words(f"grade_rule.{g}", **RULE))
            for g in GRADES
        ]
    )


def _cell(one: Assessment, words: Words) -> Cell:
    if not one.answers:
        return Cell("–", tone="faint")
    counts = f"{one.successes}/{one.answers}"
    if one.grade is None:
        return Cell(counts, note=words("room.too_few"), tone="faint")
    evidence = [counts, formats.percent(one.successes, one.answers, words)]
    if one.skill in FACT_SKILLS and one.seconds:
        evidence.append(formats.seconds(one.seconds, words))
    return Cell(
        " · ".join(evidence), one.successes / one.answers, words(f"grade.{one.grade}"), one.grade
    )
