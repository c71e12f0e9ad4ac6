"""Who in a class list is new, and the name that each child is shown by."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise, takewhile

from exercises.messages import YamsError
from trainer_app.content import DEFAULT_LEVEL
from trainer_app.records.school.pupils import Pupil, editing_pupils, enrol
from trainer_app.records.school.rosters.entries import Entry
from trainer_app.records.spreadsheets.csv_files import fold
from trainer_app.records.storage.folder import Folder

_SHOWN_NAME = re.compile(r"(.+?)(?: (\S+)\.)?(?: \d+)?")


@dataclass(frozen=True)
class Doubt:
    """A pupil who could be any of several children of the list, given by their places in it."""

    pupil: Pupil
    places: list[int]


@dataclass
class Plan:
    """One pupil for each child of the list, in its order. A newcomer has no id yet."""

    pupils: list[Pupil] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def newcomers(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.id]

    def require_certainty(self) -> None:
        if self.doubts:
            raise YamsError("error.list_doubt", name=self.doubts[0].pupil.name)


def plan_import(
    entries: Sequence[Entry],
    existing: Sequence[Pupil],
    language: str,
    settled: Mapping[str, int | None] | None = None,
    usual_level: str = DEFAULT_LEVEL,
) -> Plan:
    """`settled` answers doubts: a pupil's place in the list, or None if they are not in it."""
    namesakes: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        namesakes[_key(entry.class_name, entry.first_name)].append(place)
    known: defaultdict[tuple[str, str], list[Pupil]] = defaultdict(list)
    for pupil in existing:
        whole = _key(pupil.class_name, pupil.listed_as or pupil.name)
        known[whole if whole in namesakes else _key(pupil.class_name, _parts(pupil)[0])].append(
            pupil
        )
    classes = {fold(pupil.class_name): pupil.class_name for pupil in existing}
    plan, by_place = Plan(), dict[int, Pupil]()
    for key, places in namesakes.items():
        by_place |= _recognise(entries, places, known[key], settled or {}, plan.doubts)
        taken = {pupil.name for pupil in known[key]}
        starts = _surname_starts(entries, places, known[key])
        numbers = count(2)
        for place in places:
            if place in by_place:
                continue
            entry = entries[place]
            name = shown = (
                f"{entry.first_name[:30]} {starts[place]}." if starts[place] else entry.first_name
            )
            while shown in taken:
                shown = f"{name[:35]} {next(numbers)}"
            taken.add(shown)
            class_name = classes.get(key[0], entry.class_name)
            by_place[place] = Pupil("", shown, class_name, entry.level or usual_level, language)
    plan.pupils = [by_place[place] for place in range(len(entries))]
    return plan


def carry_out(folder: Folder, plan: Plan) -> None:
    plan.require_certainty()
    with editing_pupils(folder) as pupils:
        enrol(pupils, plan.newcomers)


def _key(class_name: str, first_name: str) -> tuple[str, str]:
    return fold(class_name), fold(first_name) if first_name[:1].isalpha() else first_name


def _parts(pupil: Pupil) -> tuple[str, str]:
    """The first name, and the start of the surname if the shown name has one."""
    match = _SHOWN_NAME.fullmatch(pupil.listed_as or pupil.name)
    assert match
    return match[1], _letters(match[2] or "")


def _letters(surname: str) -> str:
    return fold(surname).replace(" ", "")


def _recognise(
    entries: Sequence[Entry],
    places: list[int],
    known: list[Pupil],
    settled: Mapping[str, int | None],
    doubts: list[Doubt],
) -> dict[int, Pupil]:
    """Match the pupils of one first name with the list's children of that name."""
    found = {
        place: p for p in known if (place := settled.get(p.id)) is not None and place in places
    }
    waiting = sorted((p for p in known if p.id not in settled), key=lambda p: -len(_parts(p)[1]))
    surnames = {place: _letters(entries[place].surname) for place in places}
    for pupil in waiting:
        start = _parts(pupil)[1]
        free = [
            at
            for at in places
            if at not in found and (not surnames[at] or surnames[at].startswith(start))
        ]
        alike = sum(_parts(other)[1] == start for other in waiting if other not in found.values())
        if len({surnames[at] for at in free}) > 1 and len(free) > alike:
            doubts.append(Doubt(pupil, free))
        elif free:
            found[free[0]] = pupil
    return found


def _surname_starts(
    entries: Sequence[Entry], places: list[int], known: list[Pupil]
) -> dict[int, str]:
    """For each child, the shortest start of their surname that no namesake's shares."""
    if len(places) == 1 and not known:
        return dict.fromkeys(places, "")
    surnames = {place: _letters(entries[place].surname) for place in places}
    ordered = sorted({*surnames.values(), *(_parts(pupil)[1] for pupil in known)})
    shared = dict.fromkeys(ordered, 0)
    for one, other in pairwise(ordered):
        length = len(list(takewhile(bool, map(str.__eq__, one, other))))
        shared[one], shared[other] = max(shared[one], length), length
    letters = {place: re.sub(r"[\W_]", "", entries[place].surname) for place in places}
    return {at: letters[at][: min(shared[surnames[at]] + 1, 8)].capitalize() for at in places}
