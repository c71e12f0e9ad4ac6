"""A child's comfort, as a parent sets it at home."""

from dataclasses import replace

from exercises.messages import YamsError
from exercises.play.fluency import CheckTime
from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.school.comfort import Comfort, switched
from trainer_app.records.school.pupils import Pupil


def comfort_choices(pupil: Pupil, words: Words) -> View:
    return {
        "comforts": {
            "title": words("comfort.title"),
            "options": [{"id": one, "label": words(f"comfort.{one}")} for one in Comfort],
        },
        "checkTimes": [{"id": time, "label": words(f"check_time.{time}")} for time in CheckTime],
        "checkTime": pupil.check_time,
    }


def with_asked_comfort(visit: Visit, pupil: Pupil) -> Pupil:
    """A request names only what it changes, so an older tab undoes nothing."""
    time, asked = (
        visit.field("checkTime", str, pupil.check_time.value),
        visit.field("comfort", dict, {}),
    )
    is_known = all(name in list(Comfort) and type(on) is bool for name, on in asked.items())
    if time not in list(CheckTime) or not is_known:
        raise YamsError("error.bad_request")
    return replace(pupil, check_time=CheckTime(time), comfort=switched(pupil.comfort, asked))
