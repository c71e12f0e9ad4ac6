"""Which of a folder's pupils are one family."""

from trainer_app.pupil.home.school_ties import is_in_a_class
from trainer_app.pupil.visit import Visit
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.school.set_up import SetUp

# A device with more players is taken for a class's.
LARGEST_FAMILY = 6


def household(visit: Visit, pupil: Pupil | None) -> list[Pupil]:
    """The children whose news may be shown beside that of the child on screen, who comes first."""
    first = [pupil] if pupil else []
    if visit.set_up is not SetUp.HOME or (pupil and is_in_a_class(visit, pupil)):
        return first
    players = [one for one in all_pupils(visit.folder) if not is_in_a_class(visit, one)]
    if len(players) > LARGEST_FAMILY:
        return first
    return first + [one for one in players if not pupil or one.id != pupil.id]
