from dataclasses import replace
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest

from exercises.questions.levels import Switch
from tests.trainer_app.records.sync.world import World
from tests.trainer_app.teacher.using import choose, opened, shown
from trainer_app.content import levels
from trainer_app.projector.address import projection_at, topic_address
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school import access
from trainer_app.records.school.methods import DEPARTURES, methods_of, taught_with
from trainer_app.records.school.pupils import (
    Pupil,
    add_pupil,
    all_pupils,
    choose_methods,
    get_pupil,
    save_pupil,
)
from trainer_app.records.storage import ids
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.restoring import restore_backup

BOTH, USUAL = frozenset(DEPARTURES), frozenset()
SITE = "https://example.org/yams/"


def add(folder, name, class_name="3a"):
    return add_pupil(folder, Pupil("", name, class_name, "ce2"))


def methods(folder):
    return {pupil.name: pupil.methods for pupil in all_pupils(folder)}


def new_year(folder, leavers=(), **class_names):
    plan = plan_new_year(all_pupils(folder), leavers, (), class_names)
    begin_new_year(folder, plan, date(2027, 8, 20))


@pytest.fixture
def mia(folder):
    mia, _ = add(folder, "Mia"), add(folder, "Ben")
    choose_methods(folder, "3a", BOTH)
    return get_pupil(folder, mia.id)


def test_a_newcomer_gets_the_methods_of_their_own_class(folder, mia):
    assert (add(folder, "Ida").methods, add(folder, "Tom", "3b").methods) == (BOTH, USUAL)


def test_the_methods_outlast_other_settings_and_a_change_of_level(folder, mia):
    moved = save_pupil(folder, replace(mia.with_switches({Switch.BONUS: False}), level="cm"))
    assert Switch.TEN_TO_BOTH in moved.switches
    assert levels()["cm"].switches - moved.switches == {Switch.WRITTEN_DIVISION, Switch.BONUS}


def test_a_child_who_changes_class_takes_its_methods(folder, mia):
    add(folder, "Tom", "3b")
    save_pupil(folder, replace(mia, class_name="3b"))
    assert methods(folder) == {"Ben": BOTH, "Mia": USUAL, "Tom": USUAL}


def test_a_class_keeps_its_methods_under_next_years_name(folder, mia):
    add(folder, "Tom", "2a")
    new_year(folder, **{"3a": "4a", "2a": "3a"})
    add(folder, "Ida", "4a")
    assert methods(folder) == {"Ben": BOTH, "Ida": BOTH, "Mia": BOTH, "Tom": USUAL}


def test_a_class_whose_pupils_all_leave_keeps_them_for_the_next_ones(folder, mia):
    new_year(folder, [pupil.id for pupil in all_pupils(folder)])
    add(folder, "Ida")
    assert methods(folder) == {"Ida": BOTH}


def test_a_restore_brings_the_methods_back(folder, mia):
    backup = make_backup(folder)
    choose_methods(folder, "3a", USUAL)
    restore_backup(folder, read_backup(backup, "backup.zip"))
    assert add(folder, "Ida").methods == get_pupil(folder, mia.id).methods == BOTH


def test_home_has_the_methods_of_the_newest_link(folder, mia, tmp_path):
    home, first = Folder(tmp_path / "home"), child_link(folder, mia, SITE)
    open_link(home, first)
    assert methods(home) == {"Mia": BOTH}
    choose_methods(folder, "3a", USUAL)
    for link in (homework_link(folder, "3a", SITE), first):
        open_link(home, link)
        assert methods(home) == {"Mia": USUAL}
    choose_methods(folder, "3a", BOTH)
    open_link(home, child_link(folder, get_pupil(folder, mia.id), SITE))
    assert methods(home) == {"Mia": BOTH}


def test_a_sync_takes_the_methods_to_a_device(tmp_path, monkeypatch):
    monkeypatch.setattr(ids, "_last_ms", 0)
    world = World(tmp_path)
    school, tablet = world.new_school(), world.new_device()
    tablet.scan(school, school.enrol("Mia"))
    for chosen in (BOTH, USUAL):
        school.teacher(choose_methods, "", chosen)
        tablet.sync()
        assert methods(tablet.folder) == {"Mia": chosen}


@pytest.mark.parametrize("chosen", [BOTH, USUAL])
def test_the_projector_subtracts_as_the_class_does(folder, chosen):
    address = topic_address(taught_with(levels()["ce2"], chosen), "column_subtraction")
    projection = projection_at(folder, dict(parse_qsl(urlsplit(address).query)))
    assert projection.activity.asking.question.ten_to_both == bool(chosen)


def test_the_teacher_chooses_for_the_whole_class_in_one_list(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    mia, _ = add(folder, "Mia"), add(folder, "Ben")
    page = opened(folder, "pupils", tab="settings", pupil=mia.id)
    shown(choose(page, "La soustraction", "Par compensation"))
    assert set(methods(folder).values()) == {methods_of(folder, "3a")} == {USUAL | {"ten_to_both"}}
