from dataclasses import replace
from datetime import date

import pytest

from exercises.messages import YamsError
from trainer_app.records.school.grades import (
    Decision,
    all_decisions,
    change_comment,
    change_grades,
    decision_of,
    store_decision,
    term_of,
)
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, editing_pupils
from trainer_app.records.school.school_year import Period, set_year
from trainer_app.records.school.settings import Settings, change_settings, read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.losses import erasure_losses
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup

TERM, BLANK = "2026-1", Decision()
GOOD = Decision({"mental_sums": "reached"}, "Bravo.")


@pytest.fixture
def lea(folder):
    pupil_id = add_pupil(folder, Pupil("", "Léa", "A", "ce1")).id
    store_decision(folder, pupil_id, TERM, GOOD)
    return pupil_id


def test_grades_outlast_a_rename_and_a_new_year_and_stay_in_their_term(folder, lea):
    with editing_pupils(folder) as pupils:
        pupils[lea] = replace(pupils[lea], name="Léna")
    begin_new_year(folder, plan_new_year(all_pupils(folder), [], [], {}), date(2027, 8, 30))
    assert decision_of(folder, lea, TERM) == GOOD
    assert decision_of(folder, lea, "2027-1") == BLANK


@pytest.mark.parametrize(
    ("last", "term"),
    [(None, "2026-2"), (date(2026, 11, 30), "2026-1"), (date(2026, 7, 1), "2025-3")],
)
def test_a_period_has_the_grades_of_the_term_in_which_it_ends(last, term):
    assert term_of(Period("dates", None, last), Settings(), date(2027, 1, 5)).id == term


def test_a_second_tab_changes_only_what_was_changed_in_it(folder, lea):
    change_grades(folder, lea, TERM, {"complements": "exceeded"})
    both = Decision({"mental_sums": "reached", "complements": "exceeded"}, "Bravo.")
    assert decision_of(folder, lea, TERM) == both
    with pytest.raises(YamsError, match="comment_changed"):
        change_comment(folder, lea, TERM, "Courage.", [""])
    assert decision_of(folder, lea, TERM) == both
    change_grades(folder, lea, TERM, dict.fromkeys(both.grades, ""))
    change_comment(folder, lea, TERM, "", ["Bravo. \n"])
    assert all_decisions(folder) == {}


def test_a_merge_keeps_both_comments_and_the_kept_pupils_grade(folder, lea):
    twin = add_pupil(folder, Pupil("", "Lea", "A", "ce1")).id
    own = Decision({"mental_sums": "not_reached", "complements": "exceeded"}, "Courage.")
    store_decision(folder, twin, TERM, own)
    merge_pupils(folder, lea, twin)
    joined = Decision({"mental_sums": "reached", "complements": "exceeded"}, "Bravo. Courage.")
    assert decision_of(folder, lea, TERM) == joined
    assert list(all_decisions(folder)) == [lea]


def test_a_restore_brings_grades_back_and_an_erasure_reaches_kept_backups(folder, lea):
    add_pupil(folder, Pupil("", "Tom", "A", "ce1"))
    backup = make_backup(folder)
    store_decision(folder, lea, TERM, Decision({}, "Autre."))
    restore_backup(folder, read_backup(backup, "backup.zip"))
    assert decision_of(folder, lea, TERM) == GOOD
    assert "card.lost" in [loss.key for loss in erasure_losses(folder, [lea])]
    erase_pupils(folder, [lea])
    assert all_decisions(folder) == {}
    kept = read_backup(next(folder.root.glob("backups/*.zip")), "kept.zip")
    assert all_decisions(kept.records) == {}
    restore_backup(folder, read_backup(backup, "backup.zip"))
    assert all_decisions(folder) == {}


def test_a_comment_that_is_too_long_is_refused_and_changes_nothing(folder, lea):
    with pytest.raises(YamsError, match="comment_long"):
        change_comment(folder, lea, TERM, "a" * 501, [GOOD.comment])
    assert decision_of(folder, lea, TERM) == GOOD


def test_the_check_finds_a_grade_that_is_none(folder, lea):
    folder.run("UPDATE grades SET grades = ?", '{"a": []}')
    assert [problem.key for problem in find_problems(folder)] == ["error.store_damaged"]


def january_term(folder):
    term = term_of(Period("all"), read_settings(folder), date(2027, 1, 5))
    return term.id, term.count


def test_a_german_year_has_two_terms_and_a_comment_keeps_them(folder, tmp_path):
    other = Folder(tmp_path / "other")
    for one in (folder, other):
        change_settings(one, language="de")
        pupil = add_pupil(one, Pupil("", "Jo"))
        assert january_term(one) == ("2026-1", 2)
    change_comment(other, pupil.id, "2026-1", "Gut.")
    change_settings(other, language="fr")
    join_backup(folder, read_backup(make_backup(other), "backup.zip"))
    assert decision_of(folder, pupil.id, "2026-1").comment == "Gut."
    assert january_term(folder) == january_term(other) == ("2026-1", 2)


def test_german_does_not_move_the_grades_that_were_stored_for_three_terms(folder, lea):
    change_settings(folder, language="de")
    change_comment(folder, lea, "2026-2", "Gut.")
    assert january_term(folder) == ("2026-2", 3)


def test_german_keeps_the_terms_that_the_teacher_chose(folder):
    set_year(folder, [date(2001, 8, 1), date(2001, 12, 1), date(2001, 3, 15)])
    change_settings(folder, language="de")
    assert january_term(folder) == ("2026-2", 3)
