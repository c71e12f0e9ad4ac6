from datetime import timedelta

import pytest

from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import finish, pass_stages
from tests.trainer_app.teacher.pages.test_groups_and_years import button
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times


@pytest.fixture
def ids(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    return [add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom")]


def choose(page, label, place):
    """In the last form of the page."""
    [*_, box] = (box for box in page.selectbox if box.label == label)
    box.set_value(place).run()


@pytest.mark.usefixtures("ids")
def test_rounds_are_set_with_no_topic_chosen_from_a_later_day_and_only_once(folder):
    page = opened(folder, "work", tab="assignments")
    choose(page, "Entraînements", 3)
    choose(page, "À partir du", 10)
    for _ in range(2):
        button(page, "Donner à 2 élèves").click().run()
    [work] = all_assignments(folder)
    assert work.tasks == [Task(2), Task(3, "mixed")]
    assert times.now().date() + timedelta(10) == work.starts < work.due
    assert "ont déjà ce travail" in shown(page)


def test_late_work_names_its_pupils_and_is_changed_then_repeated(folder, ids):
    today = times.now().date()
    assign(folder, ids, [Task(1, "table_4")], today - timedelta(4), today - timedelta(8))
    [before] = all_assignments(folder)
    page = opened(folder, "work", tab="assignments")
    assert "En retard (2)\xa0:</b> Léa et Tom" in shown(page)
    button(page, "Modifier ou retirer").click().run()
    choose(page, "Parties entières", 1)
    button(page, "Enregistrer").click().run()
    next(one for one in page.button if one.label.startswith("Redonner")).click().run()
    changed, again = all_assignments(folder)
    assert (changed.id, changed.since, changed.due) == (before.id, before.since, before.due)
    assert changed.tasks == again.tasks == [Task(1), Task(1, "table_4")]
    assert (again.pupils, again.due) == (ids, today + timedelta(3))


def test_a_pupil_who_owes_games_and_played_only_short_ones_is_explained(folder, ids):
    today = times.now().date()
    assign(folder, ids[:1], [Task(2)], today, today - timedelta(1))
    assign(folder, ids[1:], [Task(1, "table_4")], today, today - timedelta(1))
    for pupil in all_pupils(folder):
        child = Sitting(folder, pupil)
        pass_stages(child, ["first_steps"])
        child.send("daily")
        finish(child)
    for page in ("work", "today"):
        text = shown(opened(folder, page, tab="assignments"))
        assert "Cela concerne Léa\xa0(1)." in text
        assert text.count("ne comptent pas comme") == 1
