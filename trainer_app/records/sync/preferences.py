"""What a child prefers goes both ways. For each setting, the latest choice wins."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from exercises.messages import YamsError
from exercises.rewards.colours import COLOURS
from trainer_app.records.games.finished_games import small_number
from trainer_app.records.school.comfort import Comfort, switched
from trainer_app.records.school.pupils import Pupil, checked, get_pupil, store_pupils
from trainer_app.records.storage.folder import Folder

# By setting: its value, and when it was chosen, in milliseconds since 1970. 0 is never.
Preferences = dict[str, tuple[Any, int]]


def preferences_of(folder: Folder, pupil: Pupil) -> Preferences:
    chosen = dict(folder.rows("SELECT setting, ms FROM chosen WHERE pupil = ?", pupil.id))
    return {name: (value, chosen.get(name, 0)) for name, value in pupil.preferences.items()}


def read_preferences(table: Any) -> Preferences:
    return {name: (value, small_number(ms)) for name, (value, ms) in table.items()}


def take_preferences(folder: Folder, pupil_id: str, given: Preferences, wins_ties: bool) -> None:
    """A setting or a value that this release does not know is passed over."""
    pupil = before = get_pupil(folder, pupil_id)
    taken = []
    for name, (own, own_ms) in preferences_of(folder, before).items():
        value, ms = given.get(name, (own, own_ms))
        if (value, ms) != (own, own_ms) and (ms > own_ms or (wins_ties and ms == own_ms)):
            with suppress(YamsError):
                pupil = _with_preference(pupil, name, value)
                taken.append((pupil_id, name, ms, True))
    if pupil != before:
        store_pupils(folder, [pupil])
    folder.add("chosen", taken, "REPLACE")


def _with_preference(pupil: Pupil, name: str, value: Any) -> Pupil:
    match name, value:
        case "language", str():
            return checked(replace(pupil, language=value))
        case "read_aloud", bool() | None:
            return replace(pupil, read_aloud=value)
        case "dice", str() if not value or value in COLOURS:
            return replace(pupil, dice=value)
        case "target", int() | None if not isinstance(value, bool):
            return checked(replace(pupil, target=value))
        case _, bool() if name in list(Comfort):
            return replace(pupil, comfort=switched(pupil.comfort, {Comfort(name): value}))
    raise YamsError("error.bad_request")
