import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from exercises.messages import YamsError
from exercises.questions.levels import Switch
from exercises.topics.catalogue import TOPICS
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.records.homework.moved_clock import on
from trainer_app.content import levels
from trainer_app.records.homework import plans
from trainer_app.records.homework.calendar import calendar_of
from trainer_app.records.homework.goals import Goal, set_class_goal, set_own_goal
from trainer_app.records.homework.holidays import (
    PLACES,
    Holiday,
    holidays_in,
    pick_place,
    set_holidays,
)
from trainer_app.records.homework.routines import read_routine, routine_part
from trainer_app.records.homework.weeks import week_of
from trainer_app.records.links.making import EASY_TO_SCAN, child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil, save_pupil
from trainer_app.records.school.settings import Settings, read_settings
from trainer_app.records.storage.folder import Folder

SEPTEMBER = date(2026, 9, 2)
DAY, WEEK = timedelta(1), timedelta(7)
YEAR = [SEPTEMBER + WEEK * count for count in range(47)]
SITE = "https://school.example/yams/"


@pytest.fixture
def lea(folder):
    pick_place(folder, "FR-Zone A", SEPTEMBER)
    plans.start_plan(folder, "A", "fr")
    return add_pupil(folder, Pupil("", "Léa", "A", language="en"))


def topics(folder, pupil):
    return [week_of(folder, pupil, day).topic for day in YEAR]


def test_each_shipped_week_is_a_topic_of_its_level():
    for plan in plans.shipped_plans().values():
        assert plan.keys() == levels().keys()
        for name in levels():
            assert set(plan[name]) <= set(plans.topics_to_plan(name))


def test_every_topic_has_a_week_in_each_plan():
    for plan in plans.shipped_plans().values():
        assert {topic for weeks in plan.values() for topic in weeks} == set(TOPICS)


def test_klasse_2_gets_its_division_facts_unless_it_has_no_times_sign(folder, lea):
    assert "division_facts" not in topics(folder, lea)
    plans.start_plan(folder, "A", "de")
    assert "division_facts" in topics(folder, lea)
    assert "division_facts" not in plans.topics_to_plan("ce1", frozenset())
    without = levels()["ce2"].switches - {Switch.DIVISION}
    assert "division_facts" not in plans.topics_to_plan("ce2", without)


def test_zone_a_has_36_school_weeks_around_its_holidays(folder, lea):
    free = [day - 2 * DAY for day in YEAR if week_of(folder, lea, day).is_holiday]
    assert " ".join(f"{day:%m-%d}" for day in free) == (
        "10-19 10-26 12-21 12-28 02-15 02-22 04-12 04-19 07-05 07-12 07-19"
    )
    assert list(filter(None, topics(folder, lea))) == plans.shipped_plans()["fr"]["ce1"]


@pytest.mark.parametrize("place", PLACES)
def test_every_place_has_a_year_of_35_to_42_weeks_and_the_next_one_too(place):
    for day in (SEPTEMBER, SEPTEMBER + 52 * WEEK):
        calendar = calendar_of(Settings(holiday_place=place), day)
        numbers = [n for one in calendar.mondays if (n := calendar.number_of(one)) is not None]
        assert numbers == list(range(len(numbers)))
        assert 35 <= len(numbers) <= 42


def test_with_no_holidays_none_is_skipped_and_the_plan_begins_in_september():
    calendar = calendar_of(Settings(), SEPTEMBER)
    assert not any(map(calendar.is_holiday, calendar.mondays))
    assert [calendar.number_of(SEPTEMBER + WEEK * n) for n in (-1, 0, 16)] == [None, 0, 16]


def test_the_teacher_s_dates_replace_the_zone_s_for_that_year_alone(folder, lea):
    own = Holiday(date(2026, 9, 9), date(2026, 9, 11))
    set_holidays(folder, [own], SEPTEMBER)
    assert [day for day in YEAR if week_of(folder, lea, day).is_holiday] == [own.first]
    assert len(holidays_in(read_settings(folder), SEPTEMBER + 52 * WEEK)) > 4
    for bad in (Holiday(own.last, own.first), Holiday(date(2025, 9, 9), date(2025, 9, 11))):
        with pytest.raises(YamsError):
            set_holidays(folder, [bad], SEPTEMBER)
    assert holidays_in(read_settings(folder), SEPTEMBER) == [own]


def test_a_week_is_moved_or_replaced_for_one_level_and_a_stop_loses_nothing(folder, lea):
    tom = add_pupil(folder, Pupil("", "Tom", "A", "ce2"))
    (first, second, third, *rest), toms = topics(folder, lea), topics(folder, tom)
    plans.move_week(folder, "A", "ce1", 0, 2)
    plans.replace_week(folder, "A", "ce1", 0, "table_2")
    plans.stop_plan(folder, "A")
    assert not any(topics(folder, lea))
    plans.start_plan(folder, "A", "fr")
    assert second != "table_2"
    assert topics(folder, lea) == ["table_2", third, first, *rest]
    assert topics(folder, tom) == toms


def test_a_pupil_with_no_times_sign_is_given_no_table(folder, lea):
    lea = save_pupil(folder, lea.with_switches({Switch.TIMES_SIGN: False}))
    assert "table_5" not in topics(folder, lea)


def test_the_large_button_offers_the_topic_once_a_day_on_the_goal_s_days(folder, lea):
    set_class_goal(folder, "A", Goal(2, 20), SEPTEMBER)
    child = Sitting(folder, lea)
    for count, is_offered in enumerate([True, True, False]):
        with on(date(2026, 9, 7) + DAY * count):
            home = child.send("home")
            assert home["offersFirstCheck"]
            assert (home["next"]["name"] == "Making 10") is is_offered
            if is_offered:
                child.send("next")
                child.finish_game()
                assert child.send("home")["next"]["name"] != "Making 10"


def test_a_qr_code_carries_the_whole_year_and_a_later_link_the_changes(folder, lea, tmp_path):
    home = Folder(tmp_path / "home", is_shared=False)

    def agrees():
        own = get_pupil(home, lea.id)
        return all(week_of(home, own, day) == week_of(folder, lea, day) for day in YEAR[2:])

    with on(SEPTEMBER):
        set_class_goal(folder, "A", Goal(4, 15), SEPTEMBER)
        open_link(home, page := child_link(folder, lea, SITE))
    assert len(page) <= EASY_TO_SCAN
    assert agrees()
    with on(YEAR[2]):
        plans.move_week(folder, "A", "ce1", 3, 30)
        set_own_goal(folder, [lea.id], Goal(2, 10), YEAR[2])
        assert not agrees()
        open_link(home, homework_link(folder, "A", SITE))
        open_link(home, page)
        assert len(child_link(folder, lea, SITE)) <= EASY_TO_SCAN
    assert agrees()


def test_a_page_printed_in_july_serves_for_the_next_year(folder, lea, tmp_path):
    home = Folder(tmp_path / "home", is_shared=False)
    with on(date(2027, 7, 1)):
        open_link(home, child_link(folder, lea, SITE))
    for day in (one + 52 * WEEK for one in YEAR):
        assert week_of(home, replace(lea, class_name=""), day) == week_of(folder, lea, day)


def test_a_routine_from_a_later_release_is_followed_as_far_as_it_is_known(folder, lea):
    part = json.loads(json.dumps(routine_part(folder, lea, SEPTEMBER)))
    routine = read_routine([*part[:3], "unknown", {"ce1": "~1"}, "more"])
    assert [routine.topic_on(day, lea) for day in YEAR[:3]] == ["", "addition_facts", ""]
    assert routine.goal_on(SEPTEMBER) == Goal()
