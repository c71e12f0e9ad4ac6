"""Pupils whom the teacher often picks together, under a name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from exercises.messages import YamsError, quoted
from trainer_app.records.school.pupils import all_pupils, clean_name, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import random_id


@dataclass(frozen=True)
class Group:
    """It belongs to no class: it is offered wherever one of its pupils is."""

    id: str
    name: str
    pupils: tuple[str, ...]


def all_groups(folder: Folder) -> list[Group]:
    members = "SELECT pupil FROM members WHERE saved_group = ? ORDER BY rowid"
    rows = folder.rows("SELECT id, name FROM saved_groups")
    groups = (Group(key, name, tuple(folder.column(members, key))) for key, name in rows)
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
    with folder.writing():
        others = {group.id: group for group in all_groups(folder)}
        before = others.pop(group_id).pupils if group_id in others else ()
        staying = [one for one in before if one not in leaving]
        members = list(dict.fromkeys([*staying, *(get_pupil(folder, one).id for one in joining)]))
        if not members:
            raise YamsError("error.group_empty")
        classes = {pupil.class_name for pupil in all_pupils(folder) if pupil.id in members}
        classmates = [pupil.id for pupil in all_pupils(folder) if pupil.class_name in classes]
        for other in groups_among(folder, classmates):
            if other.id != group_id and other.name.casefold() == name.casefold():
                raise YamsError("error.group_name_taken", name=quoted(other.name))
        store_group(folder, Group(group_id, name, tuple(members)))


def store_group(folder: Folder, group: Group) -> None:
    folder.run("DELETE FROM saved_groups WHERE id = ?", group.id)
    folder.add("saved_groups", [(group.id, group.name)])
    folder.add("members", [(group.id, pupil) for pupil in group.pupils])


def dissolve_group(folder: Folder, group_id: str, pupil_ids: Collection[str]) -> None:
    """Take these pupils out. The group lasts only if it has others."""
    rows = [(group_id, pupil) for pupil in pupil_ids]
    folder.run_each("DELETE FROM members WHERE saved_group = ? AND pupil = ?", rows)
