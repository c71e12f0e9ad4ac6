"""A class's written methods: how it subtracts, and whether it leaves written division out."""

from collections.abc import Collection
from dataclasses import replace

from exercises.questions.levels import Level, Switch
from trainer_app.records.storage.folder import Folder

# The switches that belong to a class, each with the value that departs from the usual.
DEPARTURES = {Switch.TEN_TO_BOTH: True, Switch.WRITTEN_DIVISION: False}
# The switches in which a class departs.
Methods = frozenset[Switch]


def methods_named(names: Collection[str]) -> Methods:
    return frozenset(switch for switch in DEPARTURES if switch in names)


def taught_with(level: Level, methods: Methods) -> Level:
    """The level as a class with these methods has it."""
    added = {switch for switch in methods if DEPARTURES[switch]}
    return replace(level, switches=level.switches - methods | added)


def methods_of(folder: Folder, class_name: str) -> Methods | None:
    """None until something is chosen. They are kept by name, so they outlast the pupils."""
    stored = folder.value("SELECT departures FROM class_methods WHERE class_name = ?", class_name)
    return None if stored is None else methods_named(stored.split())


def note_methods(folder: Folder, class_name: str, methods: Methods) -> None:
    folder.add("class_methods", [(class_name, " ".join(sorted(methods)))], "REPLACE")
