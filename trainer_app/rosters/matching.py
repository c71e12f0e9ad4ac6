"""Who is who between a class list and the pupils: what is sure, and what must be asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from trainer_app.content import levels
from trainer_app.records.school.listings import Listing, fits, letters
from trainer_app.records.school.pupils import Pupil
from trainer_app.rosters.lines import Entry

_SHOWN_NAME = re.compile(r"(.+?)(?: (\S+)\.)?(?: \d+)?")
# How alike two spellings of a first name must be, with and without a surname that agrees.
_ALIKE_WITH_SURNAME = 0.5
_ALIKE_ALONE = 0.75
# Spellings are compared two by two, which is too slow beyond any real class.
_LARGEST_CLASS = 200


@dataclass(frozen=True, eq=False)
class Known:
    """A pupil under one of the names that a list may give them."""

    pupil: Pupil
    listing: Listing

    def has_surname(self, surname: str) -> bool | None:
        """None where nothing says."""
        if not surname:
            return None
        if self.listing.fingerprint:
            return fits(surname, self.listing.fingerprint)
        return None if letters(surname).startswith(name_parts(self.listing.name)[1]) else False

    @property
    def classes(self) -> set[str]:
        return {name_key(self.listing.class_name), name_key(self.pupil.class_name)}

    def has_level(self, level: str | None) -> bool:
        return level in (None, self.listing.level, self.pupil.level)


def name_key(name: str) -> str:
    return letters(name) if name[:1].isalnum() else name


def name_parts(shown: str) -> tuple[str, str]:
    """The first name, and the start of the surname if the shown name has one."""
    match = _SHOWN_NAME.fullmatch(shown)
    return (match[1], letters(match[2] or "")) if match else (shown, "")


def _is_sure_in_class(entry: Entry, known: Known) -> bool:
    return name_key(entry.class_name) in known.classes and _is_sure(entry, known)


def _is_sure(entry: Entry, known: Known) -> bool:
    return known.has_surname(entry.surname) is True


def _is_likely(entry: Entry, known: Known) -> bool:
    """With a surname that cannot be checked, another level may well be another child."""
    return (
        name_key(entry.class_name) in known.classes
        and known.has_surname(entry.surname) is None
        and (not entry.surname or known.has_level(entry.level))
    )


def _has_the_initial(entry: Entry, known: Known) -> bool:
    return bool(entry.surname and name_parts(known.listing.name)[1]) and _is_likely(entry, known)


def _and_level(test: Callable[[Entry, Known], bool]) -> Callable[[Entry, Known], bool]:
    return lambda entry, known: known.has_level(entry.level) and test(entry, known)


# From the strongest evidence to the weakest.
_TESTS = (
    _and_level(_is_sure_in_class),
    _is_sure_in_class,
    _is_sure,
    _has_the_initial,
    _and_level(_is_likely),
    _is_likely,
)


class Matching:
    """`found` holds the sure matches, by place in the list."""

    def __init__(self, entries: Sequence[Entry], pupils: Sequence[Pupil]) -> None:
        self.entries = entries
        self.found: dict[int, Known] = {}
        self._known = [Known(pupil, listing) for pupil in pupils for listing in pupil.as_listed]
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, entry in enumerate(entries):
            self._places[name_key(entry.first_name)].append(place)
        for test in _TESTS:
            taken = set(self.found.values())
            self._pair([known for known in self._known if known not in taken], test)
        self._sizes = Counter(pupil.class_name for pupil in pupils)
        for place in {*self._lone_movers(), *self._older_namesakes()}:
            del self.found[place]

    def _found_by_class(self) -> Counter[str]:
        return Counter(known.pupil.class_name for known in self.found.values())

    def _older_namesakes(self) -> Iterator[int]:
        """Matches that rest on a first name alone, where a newcomer may be meant.

        The line gives a lower level, or names one of last year's pupils without their classmates.
        """
        along, order = self._found_by_class(), list(levels())
        for place, known in self.found.items():
            entry, pupil = self.entries[place], known.pupil
            is_lower = not known.has_level(entry.level) and (
                entry.level in order[: order.index(pupil.level)]
            )
            is_apart = along[pupil.class_name] <= max(1, self._sizes[pupil.class_name] / 2)
            has_more = _is_sure(entry, known) or _has_the_initial(entry, known)
            if not has_more and (is_lower or (known.listing.is_last_years and is_apart)):
                yield place

    def _lone_movers(self) -> list[int]:
        """Matches that rest on a fingerprint alone, which a namesake may share by chance.

        That is one child, in a class seen for the first time, from a class that is not in the list.
        """
        sizes, along = self._sizes, self._found_by_class()
        listed = {name_key(entry.class_name) for entry in self.entries}
        existing = {name for known in self._known for name in known.classes}
        return [
            place
            for place, known in self.found.items()
            if name_key(self.entries[place].class_name) not in existing
            and not known.classes & listed
            and along[known.pupil.class_name] == 1 < sizes[known.pupil.class_name]
        ]

    def _namesakes(self, known: Known) -> list[int]:
        """The free places with the name as listed or, failing that, as the teacher wrote it."""
        for shown in (known.listing.name, known.pupil.name):
            for name in (shown, name_parts(shown)[0]):
                if places := self._places.get(name_key(name)):
                    return [place for place in places if place not in self.found]
        return []

    def _pair(self, waiting: list[Known], test: Callable[[Entry, Known], bool]) -> None:
        """Pair those who have no rival. Lines that say the same thing go in their order."""
        claims: defaultdict[tuple[int, ...], list[Known]] = defaultdict(list)
        for known in waiting:
            fitting = (at for at in self._namesakes(known) if test(self.entries[at], known))
            claims[tuple(fitting)].append(known)
        claimed = Counter(place for places in claims for place in places)
        for places, rivals in claims.items():
            are_alike = len({self.entries[place] for place in places}) == 1
            is_one_child = len({known.pupil.id for known in rivals}) == 1
            is_enough = len(rivals) == len(places) or (is_one_child and len(rivals) > len(places))
            if are_alike and is_enough and all(claimed[place] == 1 for place in places):
                self.found.update(zip(places, rivals, strict=False))

    def doubts(self) -> dict[int, list[Pupil]]:
        """For each place with no sure match, the pupils not yet found who may be that child."""
        found_ids = {known.pupil.id for known in self.found.values()}
        waiting = [known for known in self._known if known.pupil.id not in found_ids]
        doubts: defaultdict[int, dict[str, Pupil]] = defaultdict(dict)
        for pairs in (self._same_name, self._other_spelling, self._other_spelling_elsewhere):
            for place, known in pairs(waiting):
                doubts[place][known.pupil.id] = known.pupil
        return {place: list(doubts[place].values()) for place in sorted(doubts)}

    def _same_name(self, waiting: list[Known]) -> Iterator[tuple[int, Known]]:
        listed = [name_key(entry.class_name) for entry in self.entries]
        sizes, existing = Counter(listed), {name for one in self._known for name in one.classes}
        pairs = [(place, known) for known in waiting for place in self._namesakes(known)]
        together = Counter((listed[place], known.pupil.class_name) for place, known in pairs)
        for place, known in pairs:
            entry = self.entries[place]
            has_surname = known.has_surname(entry.surname)
            if has_surname is False:  # The level or the class may be corrected along with it.
                is_possible = listed[place] in known.classes or (
                    known.has_level(entry.level) and any(name in sizes for name in known.classes)
                )
            else:
                # A class seen for the first time shares a few first names with others by chance.
                is_possible = (
                    has_surname
                    or listed[place] in existing
                    or any(name in sizes for name in known.classes)
                    or together[listed[place], known.pupil.class_name]
                    > max(1, sizes[listed[place]] / 3)
                )
            if is_possible:
                yield place, known

    def _other_spelling(self, waiting: list[Known]) -> Iterator[tuple[int, Known]]:
        free: defaultdict[str, list[int]] = defaultdict(list)
        came_from: defaultdict[str, set[str]] = defaultdict(set)
        for place, entry in enumerate(self.entries):
            if place in self.found:
                came_from[self.found[place].pupil.class_name].add(name_key(entry.class_name))
            else:
                free[name_key(entry.class_name)].append(place)
        along = self._found_by_class()
        for known in waiting:
            home = known.pupil.class_name
            # A list of a few newcomers does not show that this pupil is missing.
            is_missing = 2 * (along[home] + 1) > self._sizes[home]
            for one in known.classes | came_from[home]:
                for place in free[one][:_LARGEST_CLASS]:
                    entry = self.entries[place]
                    has_surname = known.has_surname(entry.surname)
                    if has_surname is False and not (is_missing and known.has_level(entry.level)):
                        continue
                    least = _ALIKE_WITH_SURNAME if has_surname else _ALIKE_ALONE
                    if _is_alike(entry, known, least):
                        yield place, known

    def _other_spelling_elsewhere(self, waiting: list[Known]) -> Iterator[tuple[int, Known]]:
        """A first name that is corrected along with the class."""
        free: defaultdict[str, list[int]] = defaultdict(list)
        for place, entry in enumerate(self.entries):
            if place not in self.found and entry.surname:
                free[name_key(entry.first_name)[:1]].append(place)
        for known in waiting:
            for place in free[name_key(known.listing.name)[:1]][:_LARGEST_CLASS]:
                entry = self.entries[place]
                is_close = known.has_level(entry.level) and _is_sure(entry, known)
                if is_close and _is_alike(entry, known, _ALIKE_ALONE):
                    yield place, known


def _is_alike(entry: Entry, known: Known, least: float) -> bool:
    """Whether the first names are close, but not the same."""
    one, other = name_key(name_parts(known.listing.name)[0]), name_key(entry.first_name)
    return one != other and SequenceMatcher(None, one, other).ratio() >= least


def readings(entry: Entry) -> Iterator[Entry]:
    """Each way to cut a surname from a name of several words that was read with none."""
    words = [] if entry.surname else entry.first_name.split()
    for cut in range(1, len(words)):
        start, end = " ".join(words[:cut]), " ".join(words[cut:])
        yield replace(entry, first_name=start, surname=end)
        yield replace(entry, first_name=end, surname=start)


def as_read_before(entries: Sequence[Entry], pupils: Sequence[Pupil]) -> list[Entry]:
    """The entries, each cut as the teacher once did when she took a surname out of its name."""
    marks = defaultdict(list)
    for listing in (one for pupil in pupils for one in pupil.as_listed if one.fingerprint):
        marks[name_key(listing.name)].append(listing.fingerprint)

    def is_known(entry: Entry) -> bool:
        return any(fits(entry.surname, mark) for mark in marks[name_key(entry.first_name)])

    return [next(filter(is_known, readings(entry)), entry) for entry in entries]
