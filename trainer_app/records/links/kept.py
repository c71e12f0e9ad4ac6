"""The links that a family has opened, as they came."""

from collections.abc import Collection
from contextlib import suppress
from typing import TypeVar

from exercises.messages import YamsError
from exercises.rewards.doors import NO_DOOR, Door
from exercises.tutor.facts import Fact
from trainer_app.records.links.contents import ChildLink, HomeworkLink, read_link, tags_of
from trainer_app.records.school.pupils import Pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

MOST_AWAITING_A_CHILD = 10
_DAY_MS = 86_400_000

Link = TypeVar("Link", ChildLink, HomeworkLink)


def kept_links(folder: Folder) -> list[str]:
    """The children's links, then the homework. Opening them elsewhere sets up the same there."""
    return [*_kept(folder, ChildLink), *_kept(folder, HomeworkLink)]


def latest_for(folder: Folder, pupil: Pupil, kind: type[Link]) -> Link | None:
    own = (link for link in _kept(folder, kind).values() if link.tags.intersection(tags_of(pupil)))
    return next(own, None)


def known_tags(folder: Folder, pupil: Pupil) -> set[str]:
    """The tags of the player's ids, and of those that their page says are the same child's."""
    page = latest_for(folder, pupil, ChildLink)
    return {*tags_of(pupil), *(page.tags if page else ())}


def pupils_tagged(folder: Folder, tags: set[str]) -> list[Pupil]:
    return [pupil for pupil in all_pupils(folder) if tags.intersection(tags_of(pupil))]


def players_in(folder: Folder, link: ChildLink) -> list[Pupil]:
    return [pupil for pupil in all_pupils(folder) if link.tags & known_tags(folder, pupil)]


def weakest_at_school(folder: Folder, pupil: Pupil) -> list[Fact]:
    link = latest_for(folder, pupil, ChildLink)
    return link.weakest if link else []


def stages_passed_at_school(folder: Folder, pupil: Pupil) -> int:
    link = latest_for(folder, pupil, ChildLink)
    return link.stages_passed if link else 0


def doors_at_school(folder: Folder, pupil: Pupil) -> Door:
    """An older link lists no doors, but its stages show that the child has been on the journey."""
    link = latest_for(folder, pupil, ChildLink)
    return link.doors | (Door.JOURNEY if link.stages_passed else NO_DOOR) if link else NO_DOOR


def is_newer(link: ChildLink | HomeworkLink, than: ChildLink | HomeworkLink | None) -> bool:
    """One dated days ahead by a school's wrong clock must not block those that follow it."""
    soon = times.now().timestamp() * 1000 + 2 * _DAY_MS
    return than is None or link.made > than.made or link.made <= soon < than.made


def keep(folder: Folder, fragment: str) -> None:
    """Add a link, and drop those that newer ones have replaced."""
    here = {tag for pupil in all_pupils(folder) for tag in tags_of(pupil)}
    kept, new = kept_links(folder), read_link(fragment)
    newer = [one for one in kept if not is_newer(new, read_link(one))]
    seen: dict[type, set[str]] = {ChildLink: set(), HomeworkLink: set()}
    used, awaiting = list[str](), list[str]()
    for one in dict.fromkeys([*newer, fragment, *kept]):
        link = read_link(one)
        if new_tags := link.tags - seen[type(link)]:
            (used if new_tags & here else awaiting).append(one)
        seen[type(link)] |= link.tags
    _store(folder, used + awaiting[:MOST_AWAITING_A_CHILD])


def forget_links(folder: Folder, pupils: Collection[Pupil]) -> None:
    """A homework link names nobody, and stays for a brother or a sister."""
    tags = {tag for pupil in pupils for tag in tags_of(pupil)}
    if theirs := [one for one, link in _kept(folder, ChildLink).items() if link.tags & tags]:
        _store(folder, [one for one in kept_links(folder) if one not in theirs])


def _kept(folder: Folder, kind: type[Link]) -> dict[str, Link]:
    """The newest first. What is damaged is left out: the family can open the link again."""
    found = {}
    for fragment in folder.column("SELECT fragment FROM links ORDER BY rowid"):
        with suppress(YamsError):
            if isinstance(link := read_link(fragment), kind):
                found[fragment] = link
    return found


def _store(folder: Folder, fragments: list[str]) -> None:
    folder.run("DELETE FROM links")
    folder.add("links", list(zip(fragments)))
