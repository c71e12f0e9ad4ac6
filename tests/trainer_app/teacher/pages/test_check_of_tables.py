"""A timed check of the tables never reaches a pupil who has no × sign."""

from dataclasses import replace

import pytest

from exercises.messages import YamsError
from exercises.play.fluency import checks_for
from tests.trainer_app.teacher.using import choose, opened, press, shown
from trainer_app.printing.worksheets import Order, sheets_for
from trainer_app.records.games.work_done import work_of
from trainer_app.records.school import access
from trainer_app.records.school.assignments import (
    Assignment,
    Task,
    all_assignments,
    assign,
    change_work,
    last_week,
    receive_work,
    repeat_last_week,
)
from trainer_app.records.school.pupils import Pupil, add_pupil, save_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.times import WEEK

CHECK, GAME = Task(1, "fluency_multiplication"), Task(1)
NO_SIGN = {"times_sign": False}


@pytest.fixture
def pupils(folder):
    new = Pupil("", "Léa"), Pupil("", "Tom", changed_switches=NO_SIGN), Pupil("", "Zoé", level="cp")
    return [add_pupil(folder, pupil) for pupil in new]


def stored(folder, pupils, due):
    work = [one for one in all_assignments(folder) if one.due == due]
    return [[t for one in work if p.id in one.pupils for t in one.tasks] for p in pupils]


def test_new_and_changed_work_keep_their_other_tasks(folder, pupils):
    ids, today = [pupil.id for pupil in pupils], times.now().date()
    expected = [[CHECK, GAME], [GAME], [GAME]]
    assign(folder, ids, [GAME], today)
    change_work(folder, all_assignments(folder)[0], ids, [CHECK, GAME], today, today)
    assert stored(folder, pupils, today) == expected
    assert [assign(folder, ids, [CHECK, GAME], today + WEEK) for _ in "12"] == [3, 0]
    assert stored(folder, pupils, today + WEEK) == expected
    with pytest.raises(YamsError, match="no_times_sign"):
        assign(folder, ids[1:], [CHECK], today)


def test_a_sign_that_is_taken_away_takes_the_check_from_work_set_and_repeated(folder, pupils):
    lea, today = pupils[0], times.now().date()
    assign(folder, [lea.id], [CHECK, GAME], today)
    save_pupil(folder, replace(lea, changed_switches=NO_SIGN))
    assert [work.tasks for work, _ in work_of(folder, lea.id)] == [[GAME]]
    repeat_last_week(folder, [lea.id], today)
    assert stored(folder, [lea], today + WEEK) == [[GAME]]
    assert not last_week(folder, [lea.id], today)


def test_no_link_parent_or_named_sheet_brings_it(folder, pupils):
    tom, now = pupils[1], times.now()
    receive_work(folder, tom.id, [Assignment("", [], [CHECK], now, now.date())])
    assert work_of(folder, tom.id) == []
    assert CHECK.topic not in [check.id for check in checks_for(tom.switches)]
    sheets = sheets_for(folder, pupils, Order(1, "fluency", topic=CHECK.topic))
    assert [sheet.pupil.name for sheet in sheets] == ["Léa"]


def test_the_teacher_is_told_who_is_left_out(folder, pupils, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    page = opened(folder, "work", tab="assignments")
    assert "signe ×" not in shown(page)
    box = next(one.label for one in page.selectbox if any("Fluence" in o for o in one.options))
    page = choose(page, box, "tables")
    assert "Tom et Zoé." in shown(page).partition("signe ×")[2][:80]
    press(page, "3 élèves")
    assert [work.pupils for work in all_assignments(folder) if CHECK in work.tasks] == [
        [pupils[0].id]
    ]
