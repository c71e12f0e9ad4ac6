"""Which of a folder's pupils are one family, and which of them have a school."""

from trainer_app.pupil.visit import Visit
from trainer_app.records.homework.routines import has_school_routine
from trainer_app.records.links.contents import ChildLink, HomeworkLink
from trainer_app.records.links.kept import latest_for
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.folder import Folder
from trainer_app.records.sync.standing import standing_of

# A device with more players is taken for a class's.
LARGEST_FAMILY = 6


def has_link_from_school(folder: Folder, pupil: Pupil) -> bool:
    return bool(latest_for(folder, pupil, ChildLink) or latest_for(folder, pupil, HomeworkLink))


def has_school(visit: Visit, pupil: Pupil) -> bool:
    """On one computer, only a teacher puts a pupil in a class."""
    if visit.set_up is not SetUp.HOME or _is_in_a_class(visit, pupil):
        return True
    folder = visit.folder
    is_led = standing_of(folder, pupil.id) or has_school_routine(folder, pupil.id)
    return bool(is_led) or has_link_from_school(folder, pupil)


def household(visit: Visit, pupil: Pupil | None) -> list[Pupil]:
    """The children whose news may be shown beside that of the child on screen, who comes first."""
    first = [pupil] if pupil else []
    if visit.set_up is not SetUp.HOME or (pupil and _is_in_a_class(visit, pupil)):
        return first
    players = [one for one in all_pupils(visit.folder) if not _is_in_a_class(visit, one)]
    if len(players) > LARGEST_FAMILY:
        return first
    return first + [one for one in players if not pupil or one.id != pupil.id]


def _is_in_a_class(visit: Visit, pupil: Pupil) -> bool:
    return bool(pupil.class_name) and not visit.host.is_pocket
