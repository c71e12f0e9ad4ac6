"""The buttons that the child has earned, and those that one game has just added."""

from exercises.rewards.doors import Door
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View
from trainer_app.records.games.doors import doors_of, latest_game
from trainer_app.records.links.kept import doors_at_school
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage.folder import Folder


def doors_view(folder: Folder, pupil: Pupil, game_id: str, words: Words) -> View:
    """With no `game_id`, the new doors are those that the child's latest game has opened."""
    at_school = doors_at_school(folder, pupil)
    doors = doors_of(folder, pupil.id) | at_school
    before = doors_of(folder, pupil.id, game_id or latest_game(folder, pupil.id)) | at_school
    new = _ids(doors & ~before)
    return {"doors": _ids(doors), "newDoors": new, "doorNews": _news(new, words)}


def _news(new: list[str], words: Words) -> str:
    """One or two doors are named, and more are counted."""
    if len(new) > 2:
        return words("gain.many_doors", count=len(new))
    names = [words(f"door.{one}") for one in new]
    return words("gain.doors", doors=formats.listed(names, words)) if new else ""


def _ids(doors: Door) -> list[str]:
    return [str(door.name).lower() for door in doors]
