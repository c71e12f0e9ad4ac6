"""What importing a class list would change, child by child, and making those changes."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise, takewhile

from exercises.messages import YamsError
from trainer_app.content import DEFAULT_LEVEL
from trainer_app.records.school.listings import Listing, fingerprint, letters
from trainer_app.records.school.pupils import (
    Pupil,
    editing_pupils,
    enrol,
    name_in_class,
    with_free_name,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.rosters.entries import Entry
from trainer_app.rosters.matching import Known, Matching, name_key, name_parts

_DOUBTS_NAMED = 10


class Change(StrEnum):
    SAME = "same"
    NEW = "new"
    LEVEL = "level_changed"
    MOVED = "moved"
    RENAMED = "renamed"
    IN_DOUBT = "in_doubt"
    UNLISTED = "no_longer_listed"


@dataclass(frozen=True)
class Child:
    """A line of the list. `pupil` is what it makes of them: a newcomer has no id yet."""

    entry: Entry
    pupil: Pupil
    known: Known | None = None
    # The pupils that this child may be, until the teacher has said.
    maybe: Sequence[Pupil] = ()

    @property
    def changes(self) -> list[Change]:
        if not self.known:
            return [Change.IN_DOUBT if self.maybe else Change.NEW]
        before, after = self.known.pupil, self.pupil
        differences = {
            Change.RENAMED: before.name != after.name,
            Change.MOVED: before.class_name != after.class_name,
            Change.LEVEL: before.level != after.level,
        }
        return [change for change, differs in differences.items() if differs] or [Change.SAME]

    @property
    def has_default_level(self) -> bool:
        return not self.known and not self.entry.level


@dataclass(frozen=True)
class Plan:
    """`children` are in the list's order. `doubts` are by place in it, answered or not."""

    children: list[Child]
    unlisted: list[Pupil]
    doubts: dict[int, list[Pupil]]
    # The ids of the pupils that it was made for.
    existing: frozenset[str]

    @property
    def newcomers(self) -> list[Pupil]:
        return [child.pupil for child in self.children if not child.known]

    @property
    def changed(self) -> list[Child]:
        return [child for child in self.children if child.known and child.changes != [Change.SAME]]

    @property
    def is_certain(self) -> bool:
        return not any(child.maybe for child in self.children)

    def require_certainty(self) -> None:
        pairs = [
            f"{child.entry.full_name} ↔ {' / '.join(pupil.name for pupil in child.maybe)}"
            for child in self.children
            if child.maybe
        ]
        if pairs:
            more = " …" * (len(pairs) > _DOUBTS_NAMED)
            raise YamsError("error.who_is_who", names=", ".join(pairs[:_DOUBTS_NAMED]) + more)


def plan_import(
    entries: Sequence[Entry],
    existing: Sequence[Pupil],
    language: str,
    settled: Mapping[int, str | None] | None = None,
    usual_level: str = DEFAULT_LEVEL,
    whole_list: Sequence[Entry] = (),
) -> Plan:
    """`settled` answers doubts: for a place in `entries`, a pupil's id or None for a newcomer.

    `whole_list` is the file that `entries` were picked from: a pupil who is in another of its
    classes has not left, and is nobody's double.
    """
    picked = {entry.class_name for entry in entries}
    others = [entry for entry in whole_list if entry.class_name and entry.class_name not in picked]
    matching, settled = Matching([*entries, *others], existing), settled or {}
    doubts = {place: maybe for place, maybe in matching.doubts().items() if place < len(entries)}
    found = {place: known for place, known in matching.found.items() if place < len(entries)}
    found |= _answered(doubts, settled)
    classes = _class_names(entries, found, existing)
    children = []
    for place, entry in enumerate(entries):
        class_name = classes[name_key(entry.class_name)]
        if known := found.get(place):
            children.append(Child(entry, _updated(known, entry, class_name), known))
        else:
            pupil = Pupil("", entry.first_name, class_name, entry.level or usual_level, language)
            maybe = () if place in settled else doubts.get(place, ())
            children.append(Child(entry, pupil, maybe=maybe))
    children = _with_shown_names(children, existing)
    present = {known.pupil.id for known in (*matching.found.values(), *found.values())}
    present |= {pupil.id for child in children for pupil in child.maybe}
    covered = set(classes.values()) | _classes_carried_over(children, existing)
    unlisted = [p for p in existing if p.class_name in covered and p.id not in present]
    return Plan(children, unlisted, doubts, frozenset(pupil.id for pupil in existing))


def carry_out(folder: Folder, plan: Plan, update: bool = True) -> None:
    """Without `update`, known pupils keep their level and class. Nobody is ever removed."""
    plan.require_certainty()
    with editing_pupils(folder) as pupils:
        if pupils.keys() != plan.existing:  # Another import may have added the same children.
            raise YamsError("error.changed_meanwhile")
        for child in plan.children:
            if child.known and (now := pupils.get(child.pupil.id)):
                pupils[now.id] = _applied(child, child.known, now, update)
        newcomers = (child for child in plan.children if not child.known)
        enrol(pupils, (replace(new.pupil, listings=(_listing(new),)) for new in newcomers))


def _listing(child: Child) -> Listing:
    entry, old = child.entry, child.known
    mark = old.listing.fingerprint if old else ""
    if entry.surname and not (old and old.has_surname(entry.surname)):
        mark = fingerprint(entry.surname)
    return Listing(entry.first_name, entry.class_name, entry.level or child.pupil.level, mark)


def _applied(child: Child, known: Known, now: Pupil, update: bool) -> Pupil:
    listing, listings = _listing(child), list(now.as_listed)
    if not update:  # Or a later update would take the difference for the teacher's own choice.
        listing = listing._replace(class_name=known.listing.class_name, level=known.listing.level)
    listings[listings.index(known.listing) if known.listing in listings else 0] = listing
    changes = {
        field: value
        for field in ("name", "class_name", "level")
        if update and (value := getattr(child.pupil, field)) != getattr(known.pupil, field)
    }
    return replace(now, listings=tuple(listings), listed_as="", **changes)


def _answered(
    doubts: Mapping[int, list[Pupil]], settled: Mapping[int, str | None]
) -> dict[int, Known]:
    found: dict[int, Known] = {}
    for place, maybe in doubts.items():
        for pupil in maybe:
            if pupil.id == settled.get(place):
                if any(known.pupil.id == pupil.id for known in found.values()):
                    raise YamsError("error.chosen_twice", name=pupil.name)
                found[place] = Known(pupil, pupil.as_listed[0])
    return found


def _class_names(
    entries: Sequence[Entry], found: Mapping[int, Known], existing: Sequence[Pupil]
) -> dict[str, str]:
    """What each class of the list is called here, where the teacher may have renamed it."""
    here = {name_key(pupil.class_name): pupil.class_name for pupil in existing}
    went_to: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for place, known in found.items():
        key = name_key(entries[place].class_name)
        if not key or key == name_key(known.listing.class_name):
            went_to[key][known.pupil.class_name] += 1
    names = {name_key(entry.class_name): entry.class_name for entry in reversed(entries)}
    for key, homes in went_to.items():
        names[key] = here[key] if key in here else homes.most_common(1)[0][0]
    return {key: here.get(key, name) for key, name in names.items()}


def _updated(known: Known, entry: Entry, class_name: str) -> Pupil:
    """Only what the list has changed since last time replaces what the teacher chose."""
    pupil = known.pupil
    if entry.level and not known.has_level(entry.level):
        pupil = replace(pupil, level=entry.level)
    if entry.class_name and name_key(entry.class_name) not in known.classes:
        pupil = replace(pupil, class_name=class_name)
    listed, shown = known.listing.name, pupil.name
    names = (listed, shown, name_parts(listed)[0], name_parts(shown)[0])
    if name_key(entry.first_name) not in map(name_key, names):
        pupil = replace(pupil, name=entry.first_name)
    return pupil


def _classes_carried_over(children: Sequence[Child], existing: Sequence[Pupil]) -> set[str]:
    """The classes that are mostly in the list, under whatever name."""
    sizes = Counter(pupil.class_name for pupil in existing)
    listed = Counter(child.known.pupil.class_name for child in children if child.known)
    return {name for name, count in listed.items() if 2 * count > sizes[name]}


def _with_shown_names(children: Sequence[Child], existing: Sequence[Pupil]) -> list[Child]:
    """A child who comes into a class is told apart from those of the same first name."""

    def group(pupil: Pupil) -> tuple[str, str]:
        return pupil.class_name, name_key(name_parts(pupil.name)[0])

    def arrives(child: Child) -> bool:
        return not child.known or name_in_class(child.pupil) != name_in_class(child.known.pupil)

    leaving = {child.pupil.id for child in children if arrives(child)}
    staying = [pupil for pupil in existing if pupil.id not in leaving]
    listed = {child.pupil.id: letters(child.entry.surname) for child in children}
    surnames: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for pupil in staying:
        surnames[group(pupil)].append(listed.get(pupil.id) or name_parts(pupil.name)[1])
    for child in filter(arrives, children):
        surnames[group(child.pupil)].append(letters(child.entry.surname))
    lengths = {key: _telling_lengths(found) for key, found in surnames.items() if len(found) > 1}
    taken, named = set(map(name_in_class, staying)), []
    for child in children:
        pupil = child.pupil
        if arrives(child):
            length = lengths.get(group(pupil), {}).get(letters(child.entry.surname), 0)
            if start := re.sub(r"[\W_]", "", child.entry.surname)[:length].capitalize():
                pupil = replace(pupil, name=f"{name_parts(pupil.name)[0][:30]} {start}.")
            pupil = with_free_name(pupil, taken)
            taken.add(name_in_class(pupil))
        named.append(replace(child, pupil=pupil))
    return named


def _telling_lengths(surnames: Collection[str]) -> dict[str, int]:
    """For each surname, the length of its shortest start that no other shares."""
    lengths = dict.fromkeys(sorted(surnames), 1)
    for one, other in pairwise(list(lengths)):
        length = min(len(list(takewhile(bool, map(str.__eq__, one, other)))) + 1, 8)
        lengths[one], lengths[other] = max(lengths[one], length), length
    return lengths
