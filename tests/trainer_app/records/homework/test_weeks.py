from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.homework.moved_clock import answer, on
from tests.trainer_app.records.upkeep.traces import join, restore
from trainer_app.records.homework.goals import Goal, set_class_goal, set_own_goal
from trainer_app.records.homework.plans import plan_of, start_plan
from trainer_app.records.homework.receipts import note_received
from trainer_app.records.homework.weeks import State, week_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil, save_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.opening import open_folder

MONDAY = date(2026, 11, 9)
DAY, WEEK = timedelta(1), timedelta(7)


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa", "A"))


def test_a_class_has_20_calculations_on_3_days_from_monday_to_sunday(folder, lea):
    answer(folder, lea, MONDAY - DAY, 20, hour=23)
    answer(folder, lea, MONDAY, 20, hour=0)
    answer(folder, lea, MONDAY + DAY, 19)
    answer(folder, lea, MONDAY + 2 * DAY, 60)
    week = week_of(folder, lea, MONDAY + 3 * DAY)
    assert (week.counts, week.days, week.state) == ((20, 19, 60, 0, 0, 0, 0), 2, State.BEGUN)
    answer(folder, lea, MONDAY + 6 * DAY, 20, hour=23)
    assert week_of(folder, lea, MONDAY).state is State.DONE
    assert week_of(folder, lea, MONDAY + WEEK).state is State.NOT_PLAYED


def test_a_wrong_answer_counts_once_and_a_guess_not_at_all(folder, lea):
    answer(folder, lea, MONDAY, 5, answer=8, correct=0)
    answer(folder, lea, MONDAY, 5, attempt=2)
    answer(folder, lea, MONDAY, 3, ms=600)
    answer(folder, lea, MONDAY + DAY, 30, answer=8, correct=0, ms=400)
    assert week_of(folder, lea, MONDAY).counts[:2] == (8, 0)


def test_a_child_who_only_guessed_is_not_said_to_have_not_played(folder, lea):
    answer(folder, lea, MONDAY, 30, answer=8, correct=0, ms=400)
    assert week_of(folder, lea, MONDAY).state is State.BEGUN


def test_a_marked_sheet_counts_without_its_blank_items(folder, lea, yams, tmp_path):
    printed = yams.json("worksheet", "--data", folder.root, "-o", tmp_path / "sheet.pdf")
    with on(MONDAY):
        marking = "marks", printed["sheets"][0]["code"], "--data", folder.root, "--pupil", lea.id
        tally = yams.json(*marking, "--wrong", "2", "--blank", "3,4")
    assert tally["blank"] == 2
    assert week_of(folder, lea, MONDAY).counts[0] == tally["right"] + 1


def test_a_new_goal_leaves_earlier_weeks_alone_and_a_pupil_s_own_wins(folder, lea):
    set_class_goal(folder, "A", Goal(4, 30), MONDAY + 3 * DAY)
    set_own_goal(folder, [lea.id], Goal(2, 10), MONDAY + WEEK)
    set_own_goal(folder, [lea.id], None, MONDAY + 3 * WEEK)
    goals = [week_of(folder, lea, MONDAY + WEEK * count).goal for count in range(-1, 4)]
    assert goals == [Goal(3, 20), Goal(4, 30), Goal(2, 10), Goal(2, 10), Goal(4, 30)]


def test_a_pupil_s_own_goal_is_paused_while_the_class_has_none(folder, lea, yams):
    set_own_goal(folder, [lea.id], Goal(2, 10), MONDAY)
    set_class_goal(folder, "A", Goal(0, 20), MONDAY + WEEK)
    set_class_goal(folder, "A", Goal(4, 30), MONDAY + 2 * WEEK)
    days = [week_of(folder, lea, MONDAY + WEEK * count).goal.days for count in range(3)]
    assert days == [2, 0, 2]
    command = "homework", "goal", "--data", folder.root, "--pupil", lea.id, "--lang", "en"
    assert "paused" in yams.run(*command, "--days", 1, "--from", MONDAY + WEEK)[1]
    assert "paused" not in yams.run(*command, "--days", 1, "--from", MONDAY + 2 * WEEK)[1]


@pytest.mark.parametrize("goal", [Goal(8, 20), Goal(-1, 20), Goal(3, 0), Goal(3, 10**30)])
def test_a_goal_that_cannot_be_is_refused(folder, lea, goal):
    with pytest.raises(YamsError, match="out_of_range"):
        set_class_goal(folder, "A", goal, MONDAY)


def test_with_files_a_week_is_unknown_until_a_file_tells_of_it(folder, lea):
    def state():
        return week_of(folder, lea, MONDAY, by_file=True).state

    with on(MONDAY + 4 * DAY):
        assert state() is State.NOTHING_RECEIVED
        note_received(folder, lea.id, datetime(2026, 11, 8, 20).astimezone())
        assert state() is State.NOTHING_RECEIVED
        note_received(folder, lea.id, datetime(2031, 1, 1).astimezone())
        assert state() is State.NOT_PLAYED
    assert week_of(folder, lea, MONDAY + WEEK, by_file=True).state is State.NOTHING_RECEIVED


def test_the_goal_and_the_plan_follow_a_renamed_class_into_a_new_year(folder, lea):
    set_class_goal(folder, "A", Goal(4, 30), MONDAY)
    start_plan(folder, "A", "fr")
    begin_new_year(folder, plan_new_year([lea], [], [], {"A": "B"}), date(2027, 8, 20))
    week = week_of(folder, get_pupil(folder, lea.id), date(2027, 9, 8))
    assert (week.goal, week.topic) == (Goal(4, 30), "doubles_halves")


def test_next_year_s_pupils_find_their_class_s_goal_and_a_mover_takes_none_along(folder, lea):
    set_class_goal(folder, "A", Goal(4, 30), MONDAY)
    start_plan(folder, "A", "fr")
    add_pupil(folder, Pupil("", "Tom", "B"))
    lea = save_pupil(folder, replace(lea, class_name="B"))
    assert (week_of(folder, lea, MONDAY).goal, plan_of(folder, "B")) == (Goal(), None)
    assert week_of(folder, add_pupil(folder, Pupil("", "Zoé", "A")), MONDAY).goal == Goal(4, 30)


@pytest.mark.parametrize("bring_back", [restore, join])
def test_a_backup_keeps_goals_and_plans(folder, lea, tmp_path, bring_back):
    tom = add_pupil(folder, Pupil("", "Tom", "A"))
    set_class_goal(folder, "A", Goal(4, 30), MONDAY)
    set_own_goal(folder, [tom.id], Goal(1, 5), MONDAY)
    start_plan(folder, "A", "de")
    bring_back(other := Folder(tmp_path / "other"), make_backup(folder))
    assert [week_of(other, one, MONDAY) for one in all_pupils(other)] == [
        week_of(folder, one, MONDAY) for one in (lea, tom)
    ]


def test_a_merge_adds_up_the_days_and_keeps_the_lighter_goal_until_an_erasure(folder, lea):
    double = add_pupil(folder, Pupil("", "Lea", "A"))
    set_own_goal(folder, [double.id], Goal(1, 10), MONDAY)
    for pupil in (lea, double):
        answer(folder, pupil, MONDAY, 5)
    merge_pupils(folder, lea.id, double.id)
    assert week_of(folder, lea, MONDAY).is_done
    erase_pupils(folder, [lea.id])
    assert folder.rows("SELECT * FROM own_goals") == []


def test_a_store_gains_the_tables_that_it_lacks(folder, lea):
    whole = sorted(folder.column("SELECT name FROM sqlite_schema"))
    for part in ("TRIGGER class_renamed", "TABLE class_goals", "TABLE own_goals", "TABLE plans"):
        folder.run(f"DROP {part}")
    folder.close()
    assert sorted(open_folder(folder.root).column("SELECT name FROM sqlite_schema")) == whole


def test_the_commands_set_a_goal_and_tell_each_pupil_s_week(folder, lea, yams):
    data, tom = ("--data", folder.root), add_pupil(folder, Pupil("", "Tom", "B"))
    for pupil in (lea, tom):
        answer(folder, pupil, MONDAY, 10)
        answer(folder, pupil, MONDAY + DAY, 12)
    wanted = "--days", 2, "--questions", 10, "--from", "2026-11-11"
    assert yams.json("homework", "goal", *data, "--class", "a", *wanted) == {
        "class": "A",
        "from": "2026-11-09",
        "days": 2,
        "questions": 10,
    }
    pupils = yams.json("homework", "status", *data, "--week", "2026-11-15")["pupils"]
    assert [(one["id"], one["days"], one["done"]) for one in pupils] == [
        (lea.id, 2, True),
        (tom.id, 0, False),
    ]
    lines = yams.run("homework", "status", *data, "--week", "2026-11-15")[1]
    assert lines == "Léa: 2/2, done\nTom: 0/3, begun\n"
    assert '"A", "B"' in yams.error("homework", "goal", *data, "--days", 2)
    assert "not a date" in yams.error("homework", "status", *data, "--week", "15/11/2026")


def test_a_goal_that_is_set_for_later_outlasts_one_that_is_set_now(folder, lea):
    with on(MONDAY):
        set_class_goal(folder, "A", Goal(4, 20), MONDAY + 3 * WEEK)
        set_class_goal(folder, "A", Goal(3, 10), MONDAY)
    assert [week_of(folder, lea, MONDAY + n * WEEK).goal for n in (2, 3)] == [(3, 10), (4, 20)]
