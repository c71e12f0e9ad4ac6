from datetime import timedelta

import pytest

from exercises.questions.calculations import add, multiply, subtract
from exercises.questions.skills import Skill, skill_of
from tests.trainer_app.reports.exporting import sheets_in, written
from trainer_app.language.translation import words_in
from trainer_app.printing.report_card_pages import report_card_pages
from trainer_app.records.answers.history import add_answers
from trainer_app.records.answers.rows import Row
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import Settings
from trainer_app.records.storage import times
from trainer_app.reports.exports import ALL_TIME, write_report_card, write_xlsx
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import report_card
from trainer_app.reports.topic_tables import topic_lines

WORDS = words_in("en")


def pupil_with(folder, right=(), wrong=()):
    """One answer every two hours, up to now."""
    pupil = add_pupil(folder, Pupil("", "Léa", language="en"))
    answers = [*((one, 1) for one in right), *((one, 0) for one in wrong)]
    rows = [
        Row(
            *(f"a{at:03}", times.now() - timedelta(hours=2 * (len(answers) - at)), pupil.id),
            *("g", "practice", "yams", "ce1", "drill", skill_of(one), "", "", one.equation()),
            *(one.answer, one.answer + 1 - is_right, 1, is_right, "", 0, 3000),
        )
        for at, (one, is_right) in enumerate(answers)
    ]
    add_answers(folder, pupil.id, rows)
    return pupil


def card_of(folder, pupil):
    return report_card(folder, load_class(folder, [pupil]), ALL_TIME)


@pytest.mark.parametrize(
    ("right", "wrong", "grade"),
    [
        ([], [], "too few answers"),
        ([multiply(6, 4)] * 20, [], "too few answers"),
        ([subtract(46, 9)] * 9, [], "too few answers"),
        ([subtract(46, 9), multiply(13, 6)] * 5, [], WORDS("grade.exceeded")),
        ([], [subtract(46, 9)] * 10, WORDS("grade.not_reached")),
    ],
)
def test_additions_alone_give_no_grade_for_mental_arithmetic(folder, right, wrong, grade):
    [line] = card_of(folder, pupil_with(folder, [add(46, 9)] * 200 + right, wrong)).lines
    [mental] = (one for one in line.assessments if one.skill is Skill.MENTAL_SUMS)
    assert line.texts(mental, WORDS)[0] == grade


def test_a_topic_has_the_same_counts_on_paper_and_in_both_workbooks(folder):
    pupil = pupil_with(folder, [subtract(46, 9)] * 3, [subtract(52, 9)])
    name = WORDS("syllabus.subtract_9")
    card = card_of(folder, pupil)
    printed = report_card_pages(card, Settings(), WORDS).pages[-1]["rows"][0][1][0]
    assert f"{name}: 3\u00a0of\u00a04" in printed
    for raw in (
        written(write_xlsx, folder, [pupil], WORDS),
        written(write_report_card, card, WORDS),
    ):
        assert [name, 4, 3] in [row[3:6] for row in sheets_in(raw)["By topic"]]


def test_the_lines_are_the_levels_and_those_worked_on_within_the_period(folder):
    pupil = pupil_with(folder, [multiply(6, 4), multiply(40, 3)])

    def counts(since=None):
        lines = topic_lines(load_class(folder, [pupil], since))[pupil.id]
        return {line.topic.id: (line.successes, line.answers) for line in lines}

    assert (counts()["times_tens"], counts()["add_9"]) == ((1, 1), (0, 0))
    assert "times_4_8" not in counts()
    assert set(counts(times.now().date() + timedelta(1)).values()) == {(0, 0)}
