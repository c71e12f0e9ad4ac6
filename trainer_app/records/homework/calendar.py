"""Which weeks are school weeks, and their numbers in the year's plan."""

from dataclasses import dataclass
from datetime import date, timedelta

from trainer_app.records.homework.holidays import DAY, Holiday, holidays_in, school_year_of
from trainer_app.records.school.settings import Settings
from trainer_app.records.storage.times import WEEK, monday_of

# A week belongs to the school year that holds its Wednesday.
TO_WEDNESDAY = timedelta(2)
SCHOOL_DAYS = 5
FREE_DAYS_IN_A_HOLIDAY_WEEK = 3
HOLIDAY, FIRST_WEEK, SCHOOL_WEEK, BEFORE_SCHOOL = "h1.-"


@dataclass(frozen=True)
class Calendar:
    """From the Monday `start`, `weeks` has a mark for each week. Later weeks are not known."""

    start: date
    weeks: str

    @property
    def mondays(self) -> list[date]:
        return [self.start + WEEK * place for place in range(len(self.weeks))]

    def is_holiday(self, day: date) -> bool:
        return self._until(day).endswith(HOLIDAY)

    def number_of(self, day: date) -> int | None:
        """How many school weeks of its year come before this one. None if it is no school week."""
        marks = self._until(day)
        if FIRST_WEEK not in marks or marks[-1] not in (FIRST_WEEK, SCHOOL_WEEK):
            return None
        return marks.rpartition(FIRST_WEEK)[2].count(SCHOOL_WEEK)

    def _until(self, day: date) -> str:
        count = (day - self.start) // WEEK + 1
        return self.weeks[:count] if 0 < count <= len(self.weeks) else ""


def calendar_of(settings: Settings, day: date, ahead: timedelta = timedelta()) -> Calendar:
    """The school year of the week that holds `day`, and the next if it begins within `ahead`."""
    first, last = school_year_of(settings, monday_of(day) + TO_WEDNESDAY)
    calendar = _year(settings, first, last)
    if day + ahead <= last:
        return calendar
    following = _year(settings, *school_year_of(settings, last + DAY))
    return Calendar(calendar.start, calendar.weeks + following.weeks)


def _year(settings: Settings, first: date, last: date) -> Calendar:
    holidays = holidays_in(settings, first)
    # A year that begins in the summer, with no dates for that summer, has school from September.
    is_summer_unknown = settings.first_day == Settings.first_day and not any(
        one.first < date(first.year, 9, 1) for one in holidays
    )
    opening = date(first.year, 9, 1) if is_summer_unknown else first
    start, marks = monday_of(first + WEEK - DAY - TO_WEDNESDAY), ""
    while (monday := start + WEEK * len(marks)) + TO_WEDNESDAY <= last:
        if _free_days(holidays, monday) >= FREE_DAYS_IN_A_HOLIDAY_WEEK:
            marks += HOLIDAY
        elif monday + TO_WEDNESDAY < opening:
            marks += BEFORE_SCHOOL
        else:
            marks += SCHOOL_WEEK if FIRST_WEEK in marks else FIRST_WEEK
    return Calendar(start, marks)


def _free_days(holidays: list[Holiday], monday: date) -> int:
    near = [one for one in holidays if one.first < monday + WEEK and one.last >= monday]
    days = (monday + DAY * count for count in range(SCHOOL_DAYS if near else 0))
    return sum(any(one.first <= day <= one.last for one in near) for day in days)
