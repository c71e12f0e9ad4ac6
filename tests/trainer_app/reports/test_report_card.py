import io
import re

import pytest
from pypdf import PdfReader

from exercises.questions.skills import HEADINGS, Skill
from exercises.tutor.mastery import MasteryState
from trainer_app.language.translation import words_in
from trainer_app.printing.for_families import parents_reports
from trainer_app.records.school.grades import GRADES, LONGEST_COMMENT, Decision, store_decision
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.reports.before_after import Share, has_improved
from trainer_app.reports.exports import ALL_TIME
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import RULE, Assessment, Line, report_card
from trainer_app.reports.topic_tables import LISTED

WORDS = words_in("en")


def test_a_shown_percentage_never_contradicts_its_grade():
    for answers in (20, 100, 128, 199, 201):
        for successes in range(answers + 1):
            one = Assessment(Skill.MENTAL_SUMS, answers, successes, days=2)
            shown = int(re.search(r"(\d+)%", one.evidence(WORDS))[1])
            passed = sum(shown >= RULE[name] for name in ("partly", "reached", "exceeded"))
            assert one.grade == GRADES[passed]


@pytest.mark.parametrize(
    ("seconds", "reason"), [(5.01, "5.1\u00a0s (over 5 s)"), (None, "not timed")]
)
def test_a_time_that_holds_a_grade_back_says_so(seconds, reason):
    one = Assessment(Skill.ADDITION_FACTS, 20, 20, 2, seconds)
    assert (one.grade, one.evidence(WORDS)) == ("reached", f"20/20 · 100% · {reason}")


def test_the_teachers_own_grade_is_shown_with_no_percentage():
    one = Assessment(Skill.MENTAL_SUMS, 20, 12, 2)
    line = Line(Pupil("p", "Léa", "A", "ce1"), [one], Decision({"mental_sums": "reached"}))
    assert line.texts(one, WORDS) == ("reached", "12/20 · teacher’s choice")


@pytest.mark.parametrize(
    ("share", "dots"), [((9, 9), None), ((99, 100), 9), ((1, 100), 1), ((0, 10), 0), ((13, 20), 7)]
)
def test_ten_dots_are_full_or_empty_only_if_all_answers_were(share, dots):
    assert Share(*share).out_of_ten == dots


def test_a_dot_gained_by_rounding_or_luck_is_not_called_progress():
    assert not has_improved(Share(74, 100), Share(76, 100))
    assert not has_improved(Share(1, 5), Share(90, 100))
    assert not has_improved(Share(7, 10), Share(9, 10))
    assert has_improved(Share(60, 100), Share(80, 100))


def test_a_pupil_has_the_columns_of_their_level_and_any_that_the_teacher_has_graded(folder):
    pupils = [add_pupil(folder, Pupil("", name, level=name)) for name in ("cp", "ce1", "ce2", "cm")]

    def card(*shown):
        return report_card(folder, load_class(folder, shown), ALL_TIME)

    assert [len(line.assessments) for line in card(*pupils).lines] == [5, 6, 9, 10]
    assert card(*pupils[:2]).skills[5:] == [Skill.COLUMN_SUBTRACTION]
    store_decision(folder, pupils[0].id, card().term.id, Decision({"remainders": "reached"}))
    line = card(*pupils).lines[0]
    cells = [line.texts(one, WORDS)[0] for one in line.under(HEADINGS[5:8])]
    assert cells == ["", "reached", ""]


def test_the_fullest_report_for_parents_is_one_page(folder):
    report = parents_reports(folder, [add_pupil(folder, Pupil("", "Léa", level="cm"))])
    share, result = {"dots": 9, "counts": "90 / 100"}, ("12", "2 janv.")
    line = {"name": "Fluence", "conditions": "1 min", "results": [result], "rate": result}
    report.pages[0].update(
        skills=[
            {"name": WORDS(f"skill.{one}"), "before": share, "after": share, "praise": "improving"}
            for one in HEADINGS
        ],
        topics=[(WORDS.of(one.name), "90/100", MasteryState.MASTERED) for one in LISTED],
        fluency=[line] * 3,
        comment="mot " * (LONGEST_COMMENT // 4),
    )
    [page] = PdfReader(io.BytesIO(report.pdf())).pages
    assert report.pages[0]["tip"][0][-15:] in " ".join(page.extract_text().split())
