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
    as_spelled,
    editing_pupils,
    enrol,
    name_in_class,
    with_free_name,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.rosters.lines import Entry
from trainer_app.rosters.matching import (
    Known,
    Matching,
    as_read_before,
    name_key,
    name_parts,
    readings,
)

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
class Correction:
    """What the teacher wrote over a line. The line is remembered as the list has it."""

    name: str | None = None
    level: str | None = None
    class_name: str | None = None


@dataclass(frozen=True)
class Child:
    """A line of the list. `pupil` is what it makes of them: a newcomer has no id yet."""

    entry: Entry
    pupil: Pupil
    known: Known | None = None
    # The pupils that this child may be, until the teacher has said.
    maybe: Sequence[Pupil] = ()
    correction: Correction = Correction()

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
        return not (self.known or self.entry.level or self.correction.level)


@dataclass(frozen=True)
class Plan:
    """`children` are in the list's order. `doubts` are by place in it, answered or not."""

    children: list[Child]
    unlisted: list[Pupil]
    doubts: dict[int, list[Pupil]]
    # The ids of the pupils that it was made for.
    existing: frozenset[str]
    # By id, the class that the rest of the file gives to some of the `unlisted`.
    elsewhere: dict[str, str]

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
    corrections: Mapping[int, Correction] | None = None,
) -> Plan:
    """`settled` says who is at a place in `entries`: a pupil's id, or None for a newcomer.

    `whole_list` is the file that `entries` were picked from: a pupil who is in another of its
    classes is nobody's double.
    """
    picked = {entry.class_name for entry in entries}
    others = [entry for entry in whole_list if entry.class_name and entry.class_name not in picked]
    matching = Matching(as_read_before([*entries, *others], existing), existing)
    entries = matching.entries[: len(entries)]
    settled, corrections = settled or {}, corrections or {}
    found, doubts = _who_is_who(matching, len(entries), settled, existing)
    classes = _class_names(entries, found, existing)
    spellings = dict.fromkeys([*(pupil.class_name for pupil in existing), *classes.values()])
    children = []
    for place, entry in enumerate(entries):
        class_name = classes[name_key(entry.class_name)]
        if known := found.get(place):
            child = Child(entry, _updated(known, entry, class_name), known)
        else:
            pupil = Pupil("", entry.first_name, class_name, entry.level or usual_level, language)
            child = Child(entry, pupil, maybe=() if place in settled else doubts.get(place, ()))
        if place in corrections:
            child = _corrected(child, corrections[place], spellings)
            spellings[child.pupil.class_name] = None
        children.append(child)
    children = _with_shown_names(children, existing)
    present = {known.pupil.id for known in found.values()}
    present |= {pupil.id for child in children for pupil in child.maybe}
    covered = set(classes.values()) | _classes_carried_over(children, existing)
    unlisted = [p for p in existing if p.class_name in covered and p.id not in present]
    missing = {pupil.id for pupil in unlisted}
    elsewhere = {
        known.pupil.id: matching.entries[place].class_name
        for place, known in matching.found.items()
        if place >= len(entries) and known.pupil.id in missing
    }
    return Plan(children, unlisted, doubts, frozenset(pupil.id for pupil in existing), elsewhere)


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
    name = entry.first_name
    if (
        old
        and name_key(name) == name_key(was := old.listing.name)
        and not _is_respelled(entry, was)
    ):
        name = was
    return Listing(name, entry.class_name, entry.level or child.pupil.level, mark)


def _applied(child: Child, known: Known, now: Pupil, update: bool) -> Pupil:
    listing, listings = _listing(child), list(now.as_listed)
    if not update:  # Or a later update would take the difference for the teacher's own choice.
        listing = known.listing._replace(fingerprint=listing.fingerprint, is_last_years=False)
    listings[listings.index(known.listing) if known.listing in listings else 0] = listing
    changes = {
        field: value
        for field in ("name", "class_name", "level")
        if update and (value := getattr(child.pupil, field)) != getattr(known.pupil, field)
    }
    return replace(now, listings=tuple(listings), listed_as="", **changes)


def _who_is_who(
    matching: Matching, count: int, settled: Mapping[int, str | None], existing: Sequence[Pupil]
) -> tuple[dict[int, Known], dict[int, list[Pupil]]]:
    """The matches and the doubts of the first `count` places. The teacher's word comes first."""
    guessed = {place: known for place, known in matching.found.items() if place < count}
    doubts = {place: maybe for place, maybe in matching.doubts().items() if place < count}
    by_id, found, chosen = {pupil.id: pupil for pupil in existing}, {}, set[str]()
    for place, pupil_id in settled.items():
        if pupil := by_id.get(pupil_id or ""):
            if pupil.id in chosen:
                raise YamsError("error.chosen_twice", name=pupil.name)
            chosen.add(pupil.id)
            is_guessed = place in guessed and guessed[place].pupil.id == pupil.id
            found[place] = guessed[place] if is_guessed else Known(pupil, pupil.as_listed[0])
    freed = [k.pupil for at, k in guessed.items() if at in settled and k.pupil.id not in chosen]
    for place, known in guessed.items():
        if place not in settled and known.pupil.id in chosen:
            # A line whose pupil was given to another is asked about, and never added unasked.
            doubts[place] = [*freed, known.pupil]
        elif place not in settled:
            found[place] = known
    return found, doubts


def _corrected(child: Child, correction: Correction, classes: Collection[str]) -> Child:
    """Words that the teacher takes out of a name may be a surname, which is not to be kept."""
    pupil, entry = child.pupil, child.entry
    if correction.name:
        pupil, key = replace(pupil, name=correction.name), name_key(name_parts(correction.name)[0])
        entry = next((one for one in readings(entry) if name_key(one.first_name) == key), entry)
    if correction.class_name is not None:
        pupil = replace(pupil, class_name=as_spelled(correction.class_name, classes))
    pupil = replace(pupil, level=correction.level or pupil.level)
    return replace(child, entry=entry, pupil=pupil, correction=correction)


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
        return replace(pupil, name=entry.first_name)
    if _is_respelled(entry, listed) and listed in (shown, name_parts(shown)[0]):
        return replace(pupil, name=entry.first_name + shown.removeprefix(listed))
    return pupil


def _is_respelled(entry: Entry, listed: str) -> bool:
    """Whether the list corrects an accent or a hyphen. A careless copy corrects nothing."""
    name = entry.first_name
    is_careless = name.islower() or (name.isascii() and not listed.isascii())
    return name != listed and name_key(name) == name_key(listed) and not is_careless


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
            start = re.sub(r"[\W_]", "", child.entry.surname)[:length].capitalize()
            if start and not (child.correction.name and name_in_class(pupil) not in taken):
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
