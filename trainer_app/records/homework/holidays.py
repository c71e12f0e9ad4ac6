"""The school's holidays: those of a French zone or a German state, or the teacher's own dates."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.school.school_year import year_start
from trainer_app.records.school.settings import Settings, change_settings, read_settings
from trainer_app.records.storage.folder import Folder

MOST_HOLIDAYS = 30
DAY = timedelta(1)
# Bavaria's last holidays before August are at Whitsun, which may end in the last days of May.
LAST_WEEKS = timedelta(weeks=10)
# Each place by its id, which is its country and its subdivision in the `holidays` package.
PLACES = {
    **{f"FR-Zone {zone}": f"Zone {zone}" for zone in "ABC"},
    "DE-BW": "Baden-Württemberg",
    "DE-BY": "Bayern",
    "DE-BE": "Berlin",
    "DE-BB": "Brandenburg",
    "DE-HB": "Bremen",
    "DE-HH": "Hamburg",
    "DE-HE": "Hessen",
    "DE-MV": "Mecklenburg-Vorpommern",
    "DE-NI": "Niedersachsen",
    "DE-NW": "Nordrhein-Westfalen",
    "DE-RP": "Rheinland-Pfalz",
    "DE-SL": "Saarland",
    "DE-SN": "Sachsen",
    "DE-ST": "Sachsen-Anhalt",
    "DE-SH": "Schleswig-Holstein",
    "DE-TH": "Thüringen",
}


class Holiday(NamedTuple):
    """`first` and `last` are both days without school."""

    first: date
    last: date


def school_year_of(settings: Settings, day: date) -> tuple[date, date]:
    """The first and the last day of the school year that holds `day`."""
    first = year_start(settings, day)
    return first, settings.first_day_in(first.year + 1) - DAY


def holidays_in(settings: Settings, day: date) -> list[Holiday]:
    """The holidays of the school year that holds `day`. There are none until a teacher picks."""
    first, last = school_year_of(settings, day)
    if (stored := settings.holidays.get(str(first.year))) is not None:
        return [Holiday(*map(date.fromisoformat, one)) for one in stored]
    is_listed = settings.holiday_place in PLACES
    return list(_listed(settings.holiday_place, first, last)) if is_listed else []


def reaches_the_summer(settings: Settings, day: date) -> bool:
    """Whether the known holidays go on until the end of the school year that holds `day`."""
    _, last = school_year_of(settings, day)
    return any(one.last >= last - LAST_WEEKS for one in holidays_in(settings, day))


def pick_place(folder: Folder, place: str, today: date) -> None:
    """The place's dates replace those from this year on. With no place, no dates are left."""
    with folder.writing():
        settings = read_settings(folder)
        first, last = school_year_of(settings, today)
        past = {year: own for year, own in settings.holidays.items() if year < str(first.year)}
        change_settings(folder, holiday_place=place, holidays=past)
        # This year's dates are stored, so that no child's screen waits for the package to load.
        set_holidays(folder, _listed(place, first, last) if place else (), today)


def set_holidays(folder: Folder, holidays: Iterable[Holiday], day: date) -> None:
    """The teacher's own dates for the school year that holds `day`."""
    with folder.writing():
        settings, wanted = read_settings(folder), sorted(set(holidays))
        first, last = school_year_of(settings, day)
        if len(wanted) > MOST_HOLIDAYS:
            raise YamsError("holidays.too_many", limit=MOST_HOLIDAYS)
        if any(one.first > one.last for one in wanted):
            raise YamsError("holidays.ends_first")
        if any(one.last < first or one.first > last for one in wanted):
            raise YamsError("holidays.other_year")
        own = {str(first.year): [list(map(str, one)) for one in wanted]}
        change_settings(folder, holidays={**settings.holidays, **own})


@lru_cache(maxsize=64)
def _listed(place: str, first: date, last: date) -> tuple[Holiday, ...]:
    """The package is large, so the pocket edition goes without it and has no place."""
    from holidays import country_holidays

    country, _, part = place.partition("-")
    days = country_holidays(country, part, {first.year, last.year}, categories=("school",))
    found: list[Holiday] = []
    for day in sorted(day for day in days if first <= day <= last):
        if found and found[-1].last + DAY == day:
            found[-1] = found[-1]._replace(last=day)
        else:
            found.append(Holiday(day, day))
    return tuple(found)
