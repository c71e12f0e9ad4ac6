"""A new year: those who stay move up, and those who leave are erased."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from exercises.messages import YamsError
from trainer_app.content import levels
from trainer_app.records.school.old_pages import outdate_page
from trainer_app.records.school.pupils import Pupil, checked, editing_pupils, find_pupil, moved_up
from trainer_app.records.school.settings import Settings, change_settings, read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.erasing import erase_pupils, making_room

TOO_SOON = timedelta(days=270)


@dataclass(frozen=True)
class NewYear:
    # As they will be.
    staying: list[Pupil]
    leaving: list[Pupil]


def next_level(level: str) -> str:
    """The last level lasts several years."""
    order = list(levels())
    return order[min(order.index(level) + 1, len(order) - 1)]


def plan_new_year(
    pupils: Sequence[Pupil],
    leavers: Collection[str],
    keeping_level: Collection[str],
    class_names: Mapping[str, str],
) -> NewYear:
    """All classes move at once, so one may take the name that another gives up."""

    def next_year(pupil: Pupil) -> Pupil:
        level = pupil.level if pupil.id in keeping_level else next_level(pupil.level)
        return checked(moved_up(pupil, level, class_names.get(pupil.class_name, pupil.class_name)))

    return NewYear(
        [next_year(pupil) for pupil in pupils if pupil.id not in leavers],
        [pupil for pupil in pupils if pupil.id in leavers],
    )


def begin_new_year(folder: Folder, plan: NewYear, today: date) -> None:
    """A second one on the same day is refused: the teacher may not have seen the first one end."""
    leavers = [pupil.id for pupil in plan.leaving if find_pupil(folder, pupil.id)]

    def begin() -> None:
        with folder.writing():
            if read_settings(folder).moved_up_on == today:
                raise YamsError("error.year_begun_today")
            if leavers:
                erase_pupils(folder, leavers)
            with editing_pupils(folder) as pupils:
                for one in plan.staying:
                    if one.id in pupils:
                        pupils[one.id] = moved_up(pupils[one.id], one.level, one.class_name)
                        outdate_page(folder, one.id)
            change_settings(folder, moved_up=today.isoformat())

    making_room(folder, leavers, begin)


def recent_new_year(settings: Settings, today: date) -> date | None:
    """The day of the last one, if another now would be a slip."""
    last = settings.moved_up_on
    return last if last and today - last < TOO_SOON else None
