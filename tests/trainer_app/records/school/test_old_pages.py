from dataclasses import replace
from datetime import date

import pytest

from trainer_app.records.school.old_pages import needing_a_page, note_pages_given
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, moved_up, save_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup


@pytest.fixture
def pupils(folder):
    change_settings(folder, site="https://example.org/")
    return [add_pupil(folder, Pupil("", name, level="cp")) for name in ("Ana", "Léa", "Tom")]


def needing(folder):
    return [pupil.name for pupil in needing_a_page(folder, all_pupils(folder))]


def test_a_new_name_or_level_needs_a_page_until_it_is_given_or_undone(folder, pupils):
    ana, lea, tom = pupils
    save_pupil(folder, replace(ana, language="de"))
    lea = save_pupil(folder, replace(lea, name="Léa M."))
    save_pupil(folder, moved_up(tom, "ce1", "B"))
    assert needing(folder) == ["Léa M.", "Tom"]
    save_pupil(folder, replace(lea, level="ce2"))
    note_pages_given(folder, [lea])
    assert needing(folder) == ["Léa M.", "Tom"]
    save_pupil(folder, tom)
    note_pages_given(folder, all_pupils(folder)[:2])
    assert needing(folder) == []


def test_a_merge_needs_a_page_also_after_a_restore_and_an_erasure_leaves_no_name(folder, pupils):
    ana, lea, tom = pupils
    merge_pupils(folder, ana.id, lea.id)
    save_pupil(folder, replace(tom, name="Tim"))
    restore_backup(folder, read_backup(make_backup(folder), "backup.zip"))
    assert needing(folder) == ["Ana", "Tim"]
    erase_pupils(folder, [tom.id])
    assert folder.column("SELECT pupil FROM old_pages") == [ana.id]


def test_a_change_made_before_there_is_a_site_needs_no_page(folder, pupils):
    change_settings(folder, site="")
    save_pupil(folder, replace(pupils[0], level="cm"))
    change_settings(folder, site="https://example.org/")
    assert needing(folder) == []


def test_a_new_year_needs_a_page_with_its_holidays_even_at_the_same_level(folder, pupils):
    plan = plan_new_year(pupils, [pupils[0].id], [pupils[1].id], {})
    begin_new_year(folder, plan, date(2026, 8, 25))
    assert needing(folder) == ["Léa", "Tom"]
