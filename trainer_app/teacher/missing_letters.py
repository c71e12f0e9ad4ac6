"""The warning beside a PDF that would show empty boxes."""

from collections.abc import Iterable

from exercises.messages import say
from trainer_app.printing.compiling import unprintable
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def warn_of_missing_letters(room: Room, names: Iterable[str] | None = None) -> None:
    """By default, in the names of the class and its pupils."""
    if names is None:
        names = [room.class_name, *(pupil.name for pupil in room.pupils)]
    widgets.problems([say("print.no_font", name=name) for name in unprintable(names)], room.words)
