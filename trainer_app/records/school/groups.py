"""`groups.json`: pupils whom the teacher often picks together, under a name."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from exercises.messages import YamsError, quoted
from trainer_app.records.school.pupils import all_pupils, clean_name, get_pupil
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import random_id

GROUPS_FILE = "groups.json"


@dataclass(frozen=True)
class Group:
    """It belongs to no class: it is offered wherever one of its pupils is."""

    id: str
    name: str
    pupils: tuple[str, ...]


def all_groups(folder: Folder) -> list[Group]:
    groups = []
    for key, stored in folder.read_json(GROUPS_FILE).items():
        match stored:
            case {"name": str(name), "pupils": list(ids)} if all(isinstance(i, str) for i in ids):
                groups.append(Group(key, name, tuple(ids)))
            case _:
                raise StorageError("error.damaged_file", file=GROUPS_FILE)
    return sorted(groups, key=lambda group: group.name.casefold())


def groups_among(folder: Folder, pupil_ids: Collection[str]) -> list[Group]:
    """The groups that hold some of these pupils, cut down to them."""
    cut = (
        Group(group.id, group.name, tuple(one for one in pupil_ids if one in group.pupils))
        for group in all_groups(folder)
    )
    return [group for group in cut if group.pupils]


def add_group(folder: Folder, name: str, pupil_ids: Collection[str]) -> None:
    change_group(folder, random_id("t"), name, pupil_ids, ())


def change_group(
    folder: Folder, group_id: str, name: str, joining: Iterable[str], leaving: Collection[str]
) -> None:
    """Members who are not named stay: they may be in another class."""
    name = clean_name(name)
    if not name:
        raise YamsError("error.group_name_empty")
    with folder.editing_json(GROUPS_FILE) as table:
        others = {group.id: group for group in all_groups(folder)}
        before = others.pop(group_id).pupils if group_id in others else ()
        joiners = [get_pupil(folder, one) for one in joining]
        members = [one for one in before if one not in leaving] + [one.id for one in joiners]
        if not members:
            raise YamsError("error.group_empty")
        classes = {pupil.class_name for pupil in joiners}
        classmates = [pupil.id for pupil in all_pupils(folder) if pupil.class_name in classes]
        for other in groups_among(folder, classmates):
            if other.id != group_id and other.name.casefold() == name.casefold():
                raise YamsError("error.group_name_taken", name=quoted(other.name))
        table[group_id] = {"name": name, "pupils": list(dict.fromkeys(members))}


def hand_over_groups(
    folder: Folder, successors: Mapping[str, str | None], only: str | None = None
) -> None:
    """Give each of these pupils' places to their successor, or to nobody. An empty group goes."""
    with folder.editing_json(GROUPS_FILE) as table:
        for group in all_groups(folder):
            if only in (None, group.id):
                pupils = (successors.get(pupil, pupil) for pupil in group.pupils)
                table[group.id]["pupils"] = list(dict.fromkeys(filter(None, pupils)))
                if not table[group.id]["pupils"]:
                    del table[group.id]


def dissolve_group(folder: Folder, group_id: str, pupil_ids: Collection[str]) -> None:
    """Take these pupils out. The group lasts only if it has others."""
    hand_over_groups(folder, dict.fromkeys(pupil_ids), only=group_id)
