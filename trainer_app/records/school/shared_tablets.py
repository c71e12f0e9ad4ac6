"""On a hosted server, the tablets that a teacher has enrolled to list their class's names."""

import time
from datetime import datetime
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.school.access import new_secret
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest, random_id

ENROLMENT_MINUTES = 30
MOST_TABLETS = 200


class Tablet(NamedTuple):
    id: str
    class_name: str
    # The tablet shows its number when it is enrolled, so that the teacher can label it.
    number: int
    enrolled: datetime


def begin_enrolment(folder: Folder, class_name: str) -> str:
    """A key that enrols any number of tablets for a short while. It is short enough to type."""
    key = folder.marked(random_id("", 12))
    with folder.writing():
        folder.run("DELETE FROM enrolments WHERE ends < ?", time.time())
        folder.add("enrolments", [(digest(key), class_name, time.time() + 60 * ENROLMENT_MINUTES)])
    return key


def end_enrolments(folder: Folder) -> None:
    folder.run("DELETE FROM enrolments")


def class_to_enrol(folder: Folder, key: str) -> str | None:
    query = "SELECT class FROM enrolments WHERE digest = ? AND ends > ?"
    found: str | None = folder.value(query, digest(key), time.time())
    return found


def enrol_tablet(folder: Folder, key: str, old_cookie: str) -> str:
    """Returns the tablet's cookie. One that is enrolled already keeps its number."""
    with folder.writing():
        if (class_name := class_to_enrol(folder, key)) is None:
            raise YamsError("enrol.ended")
        change = "UPDATE tablets SET class = ? WHERE digest = ?"
        if folder.run(change, class_name, digest(old_cookie)):
            return old_cookie
        free = set(range(1, MOST_TABLETS + 1)) - {tablet.number for tablet in all_tablets(folder)}
        if not free:
            raise YamsError("enrol.too_many", limit=MOST_TABLETS)
        cookie = folder.marked(new_secret())
        folder.add("tablets", [(digest(cookie), class_name, min(free), times.now().isoformat())])
    return cookie


def all_tablets(folder: Folder) -> list[Tablet]:
    return [_tablet(*row) for row in folder.rows("SELECT * FROM tablets ORDER BY number")]


def find_tablet(folder: Folder, cookie: str) -> Tablet | None:
    rows = cookie and folder.rows("SELECT * FROM tablets WHERE digest = ?", digest(cookie))
    return _tablet(*rows[0]) if rows else None


def withdraw_tablet(folder: Folder, tablet_id: str) -> None:
    """Whoever was playing on it is signed out, and no link that is open can enrol it again."""
    with folder.writing():
        folder.run("DELETE FROM tablets WHERE digest = ?", tablet_id)
        end_enrolments(folder)


def pupils_on(folder: Folder, tablet: Tablet) -> list[Pupil]:
    """Its class or, once that has been renamed or has left, every class, as in a classroom."""
    everyone = all_pupils(folder)
    return [pupil for pupil in everyone if pupil.class_name == tablet.class_name] or everyone


def _tablet(tablet_id: str, class_name: str, number: int, enrolled: str) -> Tablet:
    return Tablet(tablet_id, class_name, number, datetime.fromisoformat(enrolled))
