"""When the school year begins, and so where the teacher's figures start."""

from dataclasses import dataclass
from datetime import date, timedelta

from trainer_app.records.school.settings import Settings

PERIODS = ("week", "month", "term", "year", "all")
_DAYS = {"week": 7, "month": 30, "term": 90}


@dataclass(frozen=True)
class Period:
    """Both days are in it. With no last day, it runs until now."""

    name: str
    first: date | None = None
    last: date | None = None


def year_start(settings: Settings, today: date) -> date:
    """The latest first day of a year that has come."""
    first = settings.first_day_in(today.year)
    return first if first <= today else settings.first_day_in(today.year - 1)


def period_start(period: str, settings: Settings, today: date) -> date | None:
    """Only "all" reaches into an earlier year. A simulated class's weeks belong to no year."""
    if period == "all":
        return None
    if period == "year":
        return year_start(settings, today)
    start = today - timedelta(_DAYS[period] - 1)
    return start if settings.simulated else max(start, year_start(settings, today))
