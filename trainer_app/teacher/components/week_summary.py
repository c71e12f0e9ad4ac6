"""The weekly goal and a pupil's weeks, in the teacher's words."""

from datetime import date, timedelta

from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.homework.calendar import calendar_of
from trainer_app.records.homework.goals import Goal
from trainer_app.records.homework.receipts import comes_by_file
from trainer_app.records.homework.weeks import State, Week, week_of
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage.times import WEEK, monday_of
from trainer_app.teacher.shell.page_context import PageContext

RECENT_WEEKS = 5
TO_SUNDAY = timedelta(6)


def goal_text(goal: Goal, words: Words) -> str:
    if not goal.days:
        return words("class_week.no_goal")
    return words("class_week.goal", questions=goal.questions, count=goal.days)


def weeks_text(first_monday: date, last_monday: date, words: Words) -> str:
    return formats.days_between(first_monday, last_monday + TO_SUNDAY, words)


def told_until(week: Week) -> date | None:
    """Return the day of the pupil's last file, if that file covers only part of this week."""
    day = week.known_until
    return day if day and monday_of(day) == week.monday else None


def with_notes(name: str, *notes: str) -> str:
    said = ", ".join(filter(None, notes))
    return f"{name}\u00a0({said})" if said else name


def file_note(day: date | None, words: Words) -> str:
    return words("class_week.file_of", day=formats.short_day(day, words)) if day else ""


def mondays_so_far(context: PageContext) -> list[date]:
    """The weeks of this school year, from the class's first answer up to this one."""
    calendar = calendar_of(read_settings(context.folder), context.today)
    this = monday_of(context.today)
    first = next((one for one in calendar.mondays if calendar.number_of(one) == 0), this)
    # Last week is always within reach, even across a new year.
    first = min(first, this - WEEK)
    days = (day for pupil in context.names for day in progress_of(context.folder, pupil).days)
    first = max(first, min(monday_of(date.fromordinal(min(days, default=this.toordinal()))), this))
    return [first + WEEK * count for count in range((this - first) // WEEK + 1)]


def recent_weeks(context: PageContext, pupil: Pupil) -> list[tuple[str, str]]:
    """The dates and result of each recent week with a goal, from the pupil's first answer on."""
    words, by_file = context.words, comes_by_file(context.folder)
    first_day = min(progress_of(context.folder, pupil.id).days, default=date.max.toordinal())
    weeks = [
        week_of(context.folder, pupil, monday, by_file)
        for monday in mondays_so_far(context)[-RECENT_WEEKS:]
        if (monday + TO_SUNDAY).toordinal() >= first_day
    ]
    return [
        (words("room.lead", text=week_title(week.monday, words)), _result(week, words))
        for week in weeks
        if week.asks_for_work
    ]


def week_title(monday: date, words: Words) -> str:
    return words("class_week.of", dates=weeks_text(monday, monday, words))


def _result(week: Week, words: Words) -> str:
    if week.state is State.NOTHING_RECEIVED:
        return words("class_week.unknown")
    days = words("class_week.days", count=week.days, goal=week.goal.days)
    return (
        f"{days}\u00a0✓" if week.is_done else with_notes(days, file_note(told_until(week), words))
    )
