"""The clock, and the time of an answer however a spreadsheet has spelled it again."""

import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, date, datetime, timedelta, tzinfo

from trainer_app.records.storage.ids import correction_ms, seconds_of

WEEK = timedelta(weeks=1)
_SPELLED = re.compile(
    r"(\d{1,4})[/.\- ]+(\d{1,2})[/.\- ]+(\d{1,4})"
    r"(?:[ ,T]+(\d{1,2})[:h.](\d\d)(?:[:.](\d\d))?(?:[.,]\d+)?\s*([AP]M)?)?"
    r"\s*(Z|UTC|[+-]\d\d:?\d\d)?",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_YEARS = range(2000, 2200)
# A computer whose battery is flat may start in 1970, and what it writes must still be read.
_CLOCK_YEARS = range(1969, 2200)
# It gives the time zone of the folder that is being worked on, or None for this computer's.
zone: ContextVar[Callable[[], tzinfo | None]] = ContextVar("zone", default=lambda: None)


class AmbiguousDateError(ValueError):
    """`01/02/2027` with nothing to tell the day from the month."""


def now() -> datetime:
    corrected = datetime.now(UTC) + timedelta(milliseconds=correction_ms.get())
    return corrected.astimezone(zone.get()()).replace(microsecond=0)


def local(time: datetime) -> datetime:
    """In the school's time zone, which is also that of a time with no offset."""
    own = zone.get()()
    return time.replace(tzinfo=time.tzinfo or own).astimezone(own)


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def believable_days() -> range:
    """As ordinals. Any other day is a wrong clock's. Tomorrow is today in another time zone."""
    return range(date(2020, 1, 1).toordinal(), now().toordinal() + 2)


def read_time(cell: str, row_id: str = "", day_first: bool | None = None) -> datetime:
    """A time without an offset is the school's. The row's id settles what the cell cannot."""
    try:
        time = datetime.fromisoformat(cell)
        if time.year in (_CLOCK_YEARS if time.tzinfo else _YEARS):
            return time if time.tzinfo else local(time)
    except ValueError:
        pass
    readings = _readings(cell)
    made = seconds_of(row_id)
    if made is not None and readings:
        return min(readings.values(), key=lambda reading: abs(reading.timestamp() - made))
    if made is not None and re.search(r"\d\d", cell) and not _SPELLED.fullmatch(cell):
        return local(datetime.fromtimestamp(int(made), UTC))
    if not readings:
        raise ValueError(cell)
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if day_first is None:
        raise AmbiguousDateError(cell)
    return readings[day_first]


def is_day_first(cells: list[str]) -> bool | None:
    """What the dates that can be read one way only say about the others."""
    orders = {next(iter(found)) for found in map(_readings, set(cells)) if len(found) == 1}
    return orders.pop() if len(orders) == 1 else None


def _readings(cell: str) -> dict[bool, datetime]:
    """What the cell may mean, by whether the day comes first."""
    if _SERIAL.fullmatch(cell):
        seconds = round(float(cell.replace(",", ".")) * 86400)
        time = (_SERIAL_ZERO + timedelta(seconds=seconds)).replace(tzinfo=None)
        return {True: local(time)} if time.year in _YEARS else {}
    match = _SPELLED.fullmatch(cell)
    if not match:
        return {}
    first, second, third, hour, minute, seconds = (int(part or 0) for part in match.groups()[:6])
    if match[7]:
        hour = hour % 12 + (12 if match[7].upper() == "PM" else 0)
    offset = (match[8] or "").upper().replace("UTC", "Z")
    year = third + 2000 if third < 100 else third
    dates = {True: (first, second, third) if len(match[1]) == 4 else (year, second, first)}
    if len(match[1]) < 4 and cell[len(match[1])] != ".":
        dates[False] = (year, first, second)
    readings = {}
    for day_first, (year, month, day) in dates.items():
        with suppress(ValueError):
            iso = f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{seconds:02}{offset}"
            if year in _YEARS:
                time = datetime.fromisoformat(iso)
                readings[day_first] = time if offset else local(time)
    return readings
