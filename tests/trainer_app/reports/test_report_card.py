import re

import pytest

from exercises.questions.skills import Skill
from trainer_app.language.translation import words_in
from trainer_app.records.school.grades import GRADES, Decision
from trainer_app.records.school.pupils import Pupil
from trainer_app.reports.before_after import Share, has_improved
from trainer_app.reports.report_card import RULE, Assessment, Line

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
