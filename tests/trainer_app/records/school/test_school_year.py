import json
from datetime import date

import pytest

from exercises.messages import YamsError
from trainer_app.records.school.school_year import period_start, periods
from trainer_app.records.school.settings import Settings, change_settings, read_settings


@pytest.mark.parametrize(
    ("period", "today", "start"),
    [
        ("year", "2027-09-01", "2026-09-02"),
        ("year", "2027-09-02", "2027-09-02"),
        ("year", "2028-02-29", "2027-09-02"),
        ("term", "2027-09-20", "2027-09-02"),
        ("week", "2027-09-20", "2027-09-14"),
        ("all", "2027-09-20", "None"),
    ],
)
def test_only_the_whole_history_reaches_before_the_years_first_day(period, today, start):
    settings = Settings(first_day="09-02")
    assert str(period_start(period, settings, date.fromisoformat(today))) == start


@pytest.mark.parametrize(
    ("name", "value"), [("first_day", "02-29"), ("first_day", 9), ("moved_up", 3)]
)
def test_a_day_that_is_none_is_never_stored_and_is_damage_if_found(folder, name, value):
    with pytest.raises(YamsError):
        change_settings(folder, paper="letter", **{name: value})
    assert read_settings(folder) == Settings()
    folder.add("settings", [(name, json.dumps(value))])
    with pytest.raises(YamsError, match="store_damaged"):
        read_settings(folder)


def test_the_terms_that_have_begun_follow_each_other_with_no_gap():
    settings = Settings(first_day="09-01", terms=("12-01", "03-15"))
    for today, count in ((date(2026, 9, 1), 1), (date(2027, 3, 14), 2), (date(2027, 8, 31), 3)):
        terms = [one for one in periods(settings, today).values() if one.term]
        starts = [date(2026, 9, 1), date(2026, 12, 1), date(2027, 3, 15)][:count]
        ends = [*[date(2026, 11, 30), date(2027, 3, 14)][: count - 1], None]
        assert [(term.first, term.last) for term in terms] == list(zip(starts, ends, strict=True))
