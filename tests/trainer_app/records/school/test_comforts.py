from dataclasses import replace
from datetime import date

import pytest

from exercises.play.fluency import CheckTime
from trainer_app.records.links.making import child_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.links.packing import fragment_in, pack, unpack
from trainer_app.records.school.comfort import Comfort, from_initials, initials, read_comforts
from trainer_app.records.school.pupils import (
    Pupil,
    add_pupil,
    all_pupils,
    get_pupil,
    save_pupil,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup

SITE = "https://example.org/some-school/yams/"
LARGE, PLAIN, STILL, DIGITS = Comfort


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa", "A", "cp", comfort=frozenset({LARGE, STILL})))


@pytest.fixture
def home(tmp_path):
    return Folder(tmp_path / "home")


def test_each_comfort_has_a_letter_of_its_own():
    assert [from_initials(initials({one})) for one in Comfort] == [{one} for one in Comfort]


@pytest.mark.parametrize("cell", ["large_text no_motion", " No_Motion,\u00a0LARGE_TEXT\n"])
def test_the_cell_is_read_as_people_type_it(cell):
    assert read_comforts(cell) == {LARGE, STILL}


def test_a_misspelt_comfort_is_named():
    with pytest.raises(ValueError, match="no_moton"):
        read_comforts("large_text no_moton")


def test_a_merge_keeps_what_the_child_needed_under_either_name(folder, lea):
    needs = {"comfort": frozenset({DIGITS}), "check_time": CheckTime.NO_CLOCK}
    merge_pupils(folder, lea.id, add_pupil(folder, Pupil("", "Lea B.", **needs)).id)
    (kept,) = all_pupils(folder)
    assert (kept.comfort, kept.check_time) == ({LARGE, STILL, DIGITS}, CheckTime.NO_CLOCK)


def test_comfort_outlasts_an_import_a_new_year_and_a_restore(folder, lea, home, yams, tmp_path):
    listed = tmp_path / "list.csv"
    listed.write_text("Prénom;Niveau;Classe\nLéa;CE1;A\n", "utf-8")
    yams.json("pupil", "import", listed, "--update", "--data", folder.root)
    begin_new_year(folder, plan_new_year(all_pupils(folder), [], [], {}), date(2027, 8, 20))
    restore_backup(home, read_backup(make_backup(folder), "backup.zip"))
    assert [(one.level, one.comfort) for one in all_pupils(home)] == [("ce2", {LARGE, STILL})]


def test_a_newer_link_changes_only_the_comforts_that_the_school_changed(folder, lea, home):
    old = child_link(folder, lea, SITE)
    open_link(home, old)
    assert get_pupil(home, lea.id).comfort == {LARGE, STILL}
    save_pupil(home, replace(get_pupil(home, lea.id), comfort=frozenset({STILL, PLAIN})))
    open_link(home, child_link(folder, replace(lea, comfort=frozenset({LARGE, DIGITS})), SITE))
    open_link(home, old)
    assert get_pupil(home, lea.id).comfort == {PLAIN, DIGITS}


def test_a_comfort_of_a_later_release_is_passed_over(folder, lea, home):
    table = unpack(fragment_in(child_link(folder, lea, SITE)))
    open_link(home, pack(table | {"comfort": "zd"}))
    assert get_pupil(home, lea.id).comfort == {DIGITS}
