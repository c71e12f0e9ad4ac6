import random
from datetime import date, datetime, time, timedelta

import pytest

from exercises.messages import YamsError
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.games.finished_games import add_records
from trainer_app.records.games.work_done import DAYS_SHOWN_LATE, status_of, this_week, work_of
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.assignments import (
    Task,
    all_assignments,
    assign,
    assignments_among,
    assignments_of,
    change_work,
    last_week,
    receive_work,
    repeat,
    repeat_last_week,
    withdraw,
)
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

MONDAY = date(2026, 3, 2)
SITE = "https://example.org/"


def day(number):
    return MONDAY + timedelta(number)


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    def go_to(number):
        noon = datetime.combine(day(number), time(12)).astimezone()
        monkeypatch.setattr(times, "now", lambda: noon)
        return day(number)

    go_to(0)
    return go_to


@pytest.fixture(autouse=True)
def classmates(known):
    known("a", "b", "p2", "elsewhere", "new")


def days_of(folder):
    return [(work.starts, work.due) for work in all_assignments(folder)]


@pytest.mark.parametrize("is_at_home", [False, True])
def test_a_child_sees_work_from_its_first_day_then_as_late(table, go_to, tmp_path, is_at_home):
    folder, pupil = table.folder, table.pupil
    assign(folder, [pupil.id], [Task(2)], day(4), day(2))
    if is_at_home:
        school, folder = folder, Folder(tmp_path / "home")
        open_link(folder, child_link(school, pupil, SITE))
        open_link(folder, homework_link(school, "", SITE))
    seen = {}
    for number in (1, 2, 4, 8, 12):
        go_to(number)
        seen[number] = [task["due"] for task in Sitting(folder, pupil).send("home")["work"]]
    assert seen == {1: [], 2: ["pour vendredi"], 4: ["pour aujourd’hui"], 8: ["en retard"], 12: []}


def test_a_game_counts_from_the_first_day_and_after_the_last_it_is_late(table, go_to):
    folder, pupil = table.folder, table.pupil.id
    assign(folder, [pupil, "p2"], [Task(1)], day(4), day(2))
    [work] = all_assignments(folder)
    table.finish()
    assert this_week(folder, [pupil], day(0)) == []
    status = status_of(folder, work, go_to(4))
    assert (status.not_done, status.is_late) == ([pupil, "p2"], False)
    go_to(7)
    table.start()
    table.finish()
    [status] = this_week(folder, [pupil, "p2"], day(7))
    assert (status.done_late, status.not_done, status.is_late) == ([pupil], ["p2"], True)
    assert this_week(folder, [pupil], day(7)) == []


def test_the_same_work_for_the_same_day_is_never_set_twice(folder):
    given = [assign(folder, ids, [Task(2)], day(4)) for ids in (["a"], ["a"], ["a", "b"])]
    assert given == [1, 0, 1]
    assert sorted(work.pupils for work in all_assignments(folder)) == [["a"], ["b"]]


@pytest.mark.parametrize(("today", "due"), [(4, 11), (7, 11), (10, 11), (21, 25)])
def test_last_weeks_work_is_set_again_once_for_the_same_weekday(folder, go_to, today, due):
    assign(folder, ["a"], [Task(5)], day(-3))
    assign(folder, ["a", "elsewhere"], [Task(2), Task(1, "table_4")], day(4))
    go_to(today)
    assert [repeat_last_week(folder, ["a"], day(today)) for _ in range(2)] == [1, 0]
    assert last_week(folder, ["a"], day(today)) == []
    *_, first, again = all_assignments(folder)
    assert (again.pupils, again.tasks) == (["a"], first.tasks)
    assert (again.starts, again.due) == (day(today), day(due))


@pytest.mark.parametrize(("due", "later"), [(4, 7), (7, 7), (11, 14)])
def test_work_repeated_before_its_end_follows_it(folder, due, later):
    assign(folder, ["a"], [Task(2)], day(due))
    [work] = all_assignments(folder)
    assert [repeat(folder, work, day(0)) for _ in range(2)] == [1, 0]
    assert days_of(folder) == [(day(0), day(due)), (day(later), day(due + later))]


def test_a_change_keeps_what_was_done_and_spares_another_class(table, go_to):
    folder, pupil = table.folder, table.pupil.id
    assign(folder, [pupil, "elsewhere"], [Task(1)], day(4))
    table.finish()
    [shown] = assignments_among(folder, [pupil])
    go_to(3)
    change_work(folder, shown, [pupil, "new"], [Task(3)], day(8), shown.starts)
    kept, changed = all_assignments(folder)
    assert (kept.pupils, kept.tasks, kept.due) == (["elsewhere"], [Task(1)], day(4))
    assert (changed.pupils, changed.tasks, changed.due) == ([pupil, "new"], [Task(3)], day(8))
    assert status_of(folder, changed, day(3)).begun == {pupil: 1}


def test_work_cannot_end_before_it_starts_nor_be_changed_once_withdrawn(folder):
    assign(folder, ["a"], [Task(1)], day(4))
    [work] = all_assignments(folder)
    with pytest.raises(YamsError, match="due_before_start"):
        change_work(folder, work, ["a"], [Task(1)], day(4), day(5))
    withdraw(folder, work.id, ["a"])
    with pytest.raises(YamsError, match="work_gone"):
        change_work(folder, work, ["a"], [Task(2)], day(4), day(0))
    assert all_assignments(folder) == []


def test_work_for_a_pupil_who_was_just_erased_is_refused_whole(folder):
    with pytest.raises(YamsError, match="changed_meanwhile"):
        assign(folder, ["a", "gone"], [Task(1)], day(4))
    assert all_assignments(folder) == []


def play(folders, pupil, number):
    record = {"id": f"g{number:03}", "time": times.now().isoformat(), "mode": "game", "total": 9}
    for folder in folders:
        add_records(folder, pupil, [record | {"complete": True}])


def test_a_game_counts_for_this_weeks_work_and_only_the_next_for_last_weeks(folder, go_to):
    assign(folder, ["a"], [Task(1)], day(4))
    assign(folder, ["a"], [Task(1)], day(11), day(7))
    go_to(8)
    play([folder], "a", 1)
    assert [done for _, done in work_of(folder, "a")] == [[0], [1]]
    assert [status.done for status in this_week(folder, ["a"], day(8))] == [["a"], []]
    play([folder], "a", 2)
    late, in_time = (status_of(folder, work, day(8)) for work in all_assignments(folder))
    assert (late.done_late, in_time.done, in_time.done_late) == (["a"], ["a"], [])


def test_of_two_pieces_of_work_under_way_a_game_counts_for_the_one_due_first(folder):
    for due in (11, 4):
        assign(folder, ["a"], [Task(1)], day(due))
    play([folder], "a", 1)
    assert [(work.due, done) for work, done in work_of(folder, "a")] == [
        (day(4), [1]),
        (day(11), [0]),
    ]


@pytest.mark.parametrize("by_link", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_a_device_counts_as_the_school_does_and_no_game_twice(
    table, go_to, tmp_path, seed, by_link
):
    school, home, pupil = table.folder, Folder(tmp_path / "home"), table.pupil.id
    open_link(home, child_link(school, table.pupil, SITE))
    chance, played = random.Random(seed), 0
    for number in range(45):
        today = go_to(number)
        if chance.random() < 0.25:
            assign(
                school, [pupil], [Task(chance.randint(1, 3))], day(number + chance.randint(1, 9))
            )
        if chance.random() < 0.4:
            played += 1
            play([school, home], pupil, played)
        if by_link:
            open_link(home, homework_link(school, "", SITE))
        else:
            sent = assignments_of(school, pupil, today - timedelta(DAYS_SHOWN_LATE))
            receive_work(home, pupil, sent)
        teachers = {
            (work.since, work.due): status_of(school, work, today).counts[pupil]
            for work in all_assignments(school)
        }
        at_school, at_home = (
            {(work.since, work.due): done for work, done in work_of(folder, pupil)}
            for folder in (school, home)
        )
        assert at_home == at_school == {days: teachers[days] for days in at_school}
        assert sum(map(sum, teachers.values())) <= played


def test_the_first_check_is_not_set_again_with_last_weeks_work(folder, go_to):
    assign(folder, ["a"], [Task(1, "first_check"), Task(2)], day(4))
    assign(folder, ["b"], [Task(1, "first_check")], day(4))
    assert [repeat_last_week(folder, ["a", "b"], go_to(7)) for _ in range(2)] == [1, 0]
    *_, again = all_assignments(folder)
    assert (again.pupils, again.tasks, again.due) == (["a"], [Task(2)], day(11))
    assert last_week(folder, ["a", "b"], day(7)) == []


def test_two_tasks_on_one_topic_add_up(folder):
    assign(folder, ["a"], [Task(2, "add_9"), Task(1, "add_9")], times.now().date())
    assert all_assignments(folder)[0].tasks == [Task(3, "add_9")]
