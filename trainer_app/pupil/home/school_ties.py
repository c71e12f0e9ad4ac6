"""Whether a pupil has a school."""

from trainer_app.pupil.visit import Visit
from trainer_app.records.homework.routines import has_school_routine
from trainer_app.records.links.contents import ChildLink, HomeworkLink
from trainer_app.records.links.kept import latest_for
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.storage.folder import Folder
from trainer_app.records.sync.standing import standing_of


def has_link_from_school(folder: Folder, pupil: Pupil) -> bool:
    return bool(latest_for(folder, pupil, ChildLink) or latest_for(folder, pupil, HomeworkLink))


def has_school(visit: Visit, pupil: Pupil) -> bool:
    """Whether the pupil is on a school's server or in a class, or has a card or a link."""
    if visit.set_up is not SetUp.HOME or is_in_a_class(visit, pupil):
        return True
    folder = visit.folder
    is_led = standing_of(folder, pupil.id) or has_school_routine(folder, pupil.id)
    return bool(is_led) or has_link_from_school(folder, pupil)


def is_in_a_class(visit: Visit, pupil: Pupil) -> bool:
    return bool(pupil.class_name) and not visit.host.is_pocket
