"""When the school year and its terms begin, and the periods that the teacher's figures cover."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from exercises.messages import YamsError
from trainer_app.records.school.settings import COMMON_YEAR, Settings, change_settings, day_in
from trainer_app.records.storage.folder import Folder

PERIODS = ("week", "month", "term", "year", "all", "dates")
MOST_TERMS = 6
_DAYS = {"week": 7, "month": 30, "term": 90}


@dataclass(frozen=True)
class Period:
    """Both days are in it. With no last day, it runs until now."""

    name: str
    first: date | None = None
    last: date | None = None
    # Its number, for one of the school's terms.
    term: int = 0


def year_start(settings: Settings, today: date) -> date:
    """The latest first day of a year that has come."""
    first = settings.first_day_in(today.year)
    return first if first <= today else settings.first_day_in(today.year - 1)


def period_start(period: str, settings: Settings, today: date) -> date | None:
    """Only "all" reaches into an earlier year. A simulated class's weeks belong to no year."""
    if period == "all":
        return None
    if period in ("year", "dates"):
        return year_start(settings, today)
    start = today - timedelta(_DAYS[period] - 1)
    return start if settings.simulated else max(start, year_start(settings, today))


def term_starts(settings: Settings, today: date) -> list[date]:
    """The first day of each of this year's terms, in order."""
    first = year_start(settings, today)
    return sorted({first, *(_next(day, first) for day in settings.terms)})


def periods(settings: Settings, today: date) -> dict[str, Period]:
    """Those to choose from, by name. A term is offered once it has begun."""
    found = [Period(name, period_start(name, settings, today)) for name in PERIODS]
    begun = [start for start in term_starts(settings, today) if start <= today]
    ends = [*(start - timedelta(1) for start in begun[1:]), None]
    terms = [
        Period(f"term{number}", first, last, number)
        for number, (first, last) in enumerate(zip(begun, ends, strict=True), 1)
    ]
    at = PERIODS.index("year")
    return {period.name: period for period in (*found[:at], *terms, *found[at:])}


def even_terms(first: date, count: int) -> list[date]:
    """First days to start from, when the teacher asks for another number of terms."""
    months = (first.month - 1 + 12 * number // count for number in range(1, count))
    return [first, *(date(first.year + month // 12, month % 12 + 1, 1) for month in months)]


def set_year(folder: Folder, starts: Sequence[date]) -> None:
    """Keep the month and day on which each term begins. The first one begins the year."""
    days = [f"{start:%m-%d}" for start in starts]
    placed = [_next(day, day_in(COMMON_YEAR, days[0])) for day in days]
    if placed != sorted(set(placed)):
        raise YamsError("error.terms_order")
    change_settings(folder, first_day=days[0], terms=days[1:])


def _next(month_and_day: str, since: date) -> date:
    day = day_in(since.year, month_and_day)
    return day if day >= since else day_in(since.year + 1, month_and_day)
