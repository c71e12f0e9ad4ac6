from datetime import date, timedelta

import pytest

from exercises.play.fluency import checks_for
from exercises.topics.catalogue import topics_at
from exercises.topics.syllabus import SYLLABUS
from trainer_app.content import levels
from trainer_app.records.games.work_done import work_of
from trainer_app.records.links.contents import read_link
from trainer_app.records.links.making import homework_link
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.sequences import (
    SCHOOL_PERIODS,
    assign_weeks,
    first_mondays,
    ready_weeks,
    usual_period,
)
from trainer_app.records.storage import times


@pytest.mark.parametrize("level", levels().values(), ids=list(levels()))
def test_a_year_covers_the_levels_new_topics_and_asks_nothing_beyond_it(level):
    weeks = [week for period in SCHOOL_PERIODS for week in ready_weeks(level.id, period)]
    asked = {task.topic for week in weeks for task in week}
    checks = {"first_check", *(check.id for check in checks_for(level.switches))}
    assert len(weeks) == 30
    assert asked <= {"", *checks, *(topic.id for topic in topics_at(level, level.switches))}
    assert asked >= {*checks, *(topic.id for topic in SYLLABUS if topic.since == level.number)}


def test_the_period_offered_is_the_one_under_way_or_next_after_a_holiday():
    days = [(8, 28), (10, 1), (11, 20), (12, 28), (1, 10), (3, 15), (6, 1)]
    assert [usual_period(date(2026, *day)) for day in days] == [1, 1, 2, 3, 3, 4, 5]


def test_a_week_is_offered_until_its_friday():
    monday = date(2026, 9, 7)
    firsts = [first_mondays(monday + timedelta(day))[0].day for day in range(7)]
    assert firsts == [7, 7, 7, 7, 14, 14, 14]


def test_a_period_for_four_levels_is_set_once_and_fits_in_one_link(folder):
    today = times.now().date()
    plans = [
        (
            [
                add_pupil(folder, Pupil("", f"{level} {name}", level=level)).id
                for name in "abcdefgh"
            ],
            ready_weeks(level, 2),
        )
        for level in levels()
    ]
    monday = first_mondays(today)[1]
    assert [assign_weeks(folder, plans, monday, today) for _ in range(2)] == [24, 0]
    assert work_of(folder, plans[0][0][0]) == []
    link = read_link(homework_link(folder, "", "https://school.example/"))
    assert [(one.tasks, one.starts) for one in link.work] == [
        (one.tasks, one.starts) for one in all_assignments(folder)
    ]


def test_two_tasks_on_one_topic_add_up(folder, known):
    known("p")
    assign(folder, ["p"], [Task(2, "add_9"), Task(1, "add_9")], times.now().date())
    assert all_assignments(folder)[0].tasks == [Task(3, "add_9")]
