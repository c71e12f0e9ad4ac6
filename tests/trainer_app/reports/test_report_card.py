import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from exercises.questions.skills import HEADINGS, Skill
from trainer_app.language.translation import words_in
from trainer_app.printing.for_families import parents_reports
from trainer_app.printing.report_card_pages import report_card_pages
from trainer_app.records.school.grades import GRADES, LONGEST_COMMENT, Decision, store_decision
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import Settings
from trainer_app.reports.before_after import Share, has_improved
from trainer_app.reports.exports import ALL_TIME
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import RULE, Assessment, Line, report_card

WORDS = words_in("en")


def test_a_shown_percentage_never_contradicts_its_grade():
    for answers in (20, 100, 128, 199, 201):
        for successes in range(answers + 1):
            one = Assessment(Skill.MENTAL_SUMS, answers, successes, days=2)
            shown = int(re.search(r"(\d+)%", one.evidence(WORDS)[0])[1])
            passed = sum(shown >= RULE[name] for name in ("partly", "reached", "exceeded"))
            assert one.grade == GRADES[passed]


@pytest.mark.parametrize(
    ("seconds", "reason"), [(5.01, "5.1\u00a0s. “Exceeded” takes 5 s"), (None, "none was measured")]
)
def test_a_time_that_holds_a_grade_back_says_so(seconds, reason):
    one = Assessment(Skill.ADDITION_FACTS, 20, 20, 2, seconds)
    assert one.grade == "reached"
    assert reason in " ".join(one.evidence(WORDS))


def test_a_cell_holds_the_grade_alone_and_its_evidence_says_what_each_number_counts():
    one = Assessment(Skill.MENTAL_SUMS, 148, 137, 2, others=Share(12, 18))
    line = Line(Pupil("p", "Léa", "A", "ce1"), [one], Decision())
    evidence = (
        "Answers right without help: 137 of 148, or 92%. Leaving out additions: 12 of 18."
        " The suggested grade follows this second, lower result."
    )
    assert line.texts(one, WORDS) == ("partly reached", evidence)
    line.decision.grades["mental_sums"] = "reached"
    assert line.texts(one, WORDS) == ("reached", f"The teacher chose this grade. {evidence}")


@pytest.mark.parametrize(
    ("share", "dots"), [((99, 100), 10), ((1, 100), 1), ((0, 10), 0), ((13, 20), 7)]
)
def test_dots_are_rounded_and_all_empty_only_if_no_answer_was_right(share, dots):
    assert Share(*share).out_of_ten == dots


def test_a_dot_gained_by_rounding_or_luck_is_not_called_progress():
    assert not has_improved(Share(74, 100), Share(76, 100))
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
    first, further = report_card_pages(card(*pupils), Settings(), WORDS).pages
    assert (len(first["header"]), len(further["header"])) == (7, 6)


def test_the_fullest_report_for_parents_is_one_page(folder):
    report = parents_reports(folder, [add_pupil(folder, Pupil("", "Léa", level="cm"))])
    row = {"name": "At first", "days": "2 Jan – 9 Jan", "dots": 9, "figure": "9 of 10"}
    report.pages[0].update(
        sentences=["word " * 30] * 3,
        chart=[row] * 2,
        chart_note=WORDS("report.picture_note"),
        idea=WORDS("home_idea.column_addition"),
    )
    counts = range(0, LONGEST_COMMENT // 5 + 1, 20)
    pages = [{**report.pages[0], "comment": "WWWW " * count} for count in counts]
    printed = PdfReader(io.BytesIO(replace(report, paper="letter", pages=pages).pdf())).pages
    assert [page.extract_text().count("WWWW") for page in printed] == list(counts)
