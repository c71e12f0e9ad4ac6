"""Who plays, and with which settings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, count

from exercises.messages import YamsError, quoted
from exercises.play.fluency import CheckTime
from exercises.play.players import Player
from exercises.questions.levels import Switch, Switches
from exercises.yams.rule_file import MAX_TARGET
from trainer_app.content import DEFAULT_LEVEL, find_level, levels, pictures
from trainer_app.language.translation import DEFAULT_LANGUAGE, check_language
from trainer_app.records.school.access import new_secret
from trainer_app.records.school.comfort import Comfort, Comforts, in_order, read_comforts
from trainer_app.records.school.listings import Listing, listings_cell, read_listings
from trainer_app.records.school.methods import DEPARTURES, Methods, methods_of, note_methods
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import clock_ms, digest, random_id
from trainer_app.records.storage.logs import mark_stale, rewrite_log
from trainer_app.spreadsheets.csv_files import BOM, encode_rows, fold, whole_number

MAX_NAME = 40
MAX_PUPILS = 5000
PUPILS_FILE = "pupils.csv"
COLUMNS = (
    *("id", "name", "class", "level", "language", "picture", "rules", "target", "switches"),
    *("read_aloud", "dice", "coach", "listed_as", "other_ids", "listings", "check_time", "comfort"),
)
_STORED = [column for column in COLUMNS if column != "other_ids"]
_READ_AS = {
    "class": "(SELECT name FROM classes WHERE id = class)",
    "other_ids": "(SELECT coalesce(group_concat(id, ' '), '') FROM other_ids WHERE pupil = p.id)",
}
_SELECT = f"SELECT {', '.join(_READ_AS.get(one, one) for one in COLUMNS)} FROM pupils p"
_UPSERT = (
    f"INSERT INTO pupils ({', '.join(_STORED)}) VALUES ({', '.join('?' * len(_STORED))})"
    f" ON CONFLICT DO UPDATE SET {', '.join(f'{one} = excluded.{one}' for one in _STORED[1:])}"
)
PUPIL_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Pupil:
    """An empty `rules`, `target` or `read_aloud` follows the level and the child's own games."""

    id: str
    name: str
    class_name: str = ""
    level: str = DEFAULT_LEVEL
    language: str = DEFAULT_LANGUAGE
    picture: str = ""
    rules: str = ""
    target: int | None = None
    # Only the switches that differ from the level's, and the class's methods at any level.
    changed_switches: Mapping[Switch, bool] = field(default_factory=dict)
    read_aloud: bool | None = None
    dice: str = ""
    coach: bool = True
    # The name before the teacher changed it, in a row that has no `listings` yet.
    listed_as: str = ""
    # The same child's ids on their family's computers.
    other_ids: tuple[str, ...] = ()
    # One for each line that the child has in the school's list: two after a merge.
    listings: tuple[Listing, ...] = field(default=(), compare=False)
    check_time: CheckTime = CheckTime.USUAL
    comfort: Comforts = frozenset()

    @property
    def as_listed(self) -> tuple[Listing, ...]:
        return self.listings or (Listing(self.listed_as or self.name, self.class_name, self.level),)

    def with_switches(self, changes: Mapping[Switch, bool]) -> "Pupil":
        usual, wanted = levels()[self.level].switches, {**self.changed_switches, **changes}
        kept = {s: on for s, on in wanted.items() if on == DEPARTURES.get(s, s not in usual)}
        return replace(self, changed_switches=kept)

    @property
    def methods(self) -> Methods:
        return frozenset(s for s, on in DEPARTURES.items() if self.changed_switches.get(s) == on)

    def with_methods(self, methods: Methods) -> "Pupil":
        if methods == self.methods:
            return self
        own = {s: on for s, on in self.changed_switches.items() if s not in DEPARTURES}
        return replace(self, changed_switches=own | {s: DEPARTURES[s] for s in sorted(methods)})

    @property
    def hears_prompts(self) -> bool:
        return levels()[self.level].read_aloud if self.read_aloud is None else self.read_aloud

    @property
    def switches(self) -> Switches:
        usual = levels()[self.level].switches
        return frozenset(s for s in Switch if self.changed_switches.get(s, s in usual))

    @property
    def preferences(self) -> dict[str, object]:
        """The settings that the child or a parent may choose on any device."""
        own = {name: getattr(self, name) for name in ("language", "read_aloud", "dice", "target")}
        return own | {one.value: one in self.comfort for one in Comfort}

    @property
    def rules_id(self) -> str:
        return self.rules or levels()[self.level].rules

    @property
    def player(self) -> Player:
        return Player(self.id, self.level, self.switches)


def pupils_by_id(folder: Folder) -> dict[str, Pupil]:
    """In the order in which they were added."""
    return {row[0]: pupil_from_cells(row) for row in folder.rows(f"{_SELECT} ORDER BY rowid")}


def all_pupils(folder: Folder) -> list[Pupil]:
    return sorted(pupils_by_id(folder).values(), key=lambda pupil: (fold(pupil.name), pupil.name))


def find_pupil(folder: Folder, pupil_id: str) -> Pupil | None:
    rows = folder.rows(f"{_SELECT} WHERE id = ?", pupil_id) if pupil_id.isascii() else []
    return next(map(pupil_from_cells, rows), None)


def pupil_known_as(folder: Folder, any_id: str) -> Pupil | None:
    """By their own id, or by one that leads to them."""
    led_to = folder.value("SELECT pupil FROM other_ids WHERE id = ?", any_id)
    return find_pupil(folder, any_id) or find_pupil(folder, led_to or "")


def is_erased(folder: Folder, any_id: str) -> bool:
    return bool(folder.value("SELECT 1 FROM erased WHERE digest = ?", digest(any_id)))


def get_pupil(folder: Folder, pupil_id: str) -> Pupil:
    pupil = find_pupil(folder, pupil_id)
    if pupil is None:
        raise YamsError("error.unknown_pupil", pupil=quoted(pupil_id))
    return pupil


@contextmanager
def editing_pupils(folder: Folder) -> Iterator[dict[str, Pupil]]:
    """The pupils by id, checked and stored together when the block ends well."""
    with folder.writing():
        stored = pupils_by_id(folder)
        pupils = dict(stored)
        yield pupils
        if len(pupils) > MAX_PUPILS:
            raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
        for pupil in pupils.values():
            if pupil is not (before := stored.get(pupil.id)):
                pupils[pupil.id] = _still_listed(_with_own_target(checked(pupil), before), before)
        _spell_classes_alike(pupils, stored)
        _tell_apart(pupils, stored)
        _share_methods(folder, pupils, stored)
        store_pupils(folder, [one for one in pupils.values() if one is not stored.get(one.id)])


def store_pupils(folder: Folder, pupils: Iterable[Pupil]) -> None:
    """As they are given. A newcomer gets a card and an empty history."""
    with folder.writing():
        for pupil in pupils:
            _note_choices(folder, pupil)
            folder.add("classes", [(random_id("k"), pupil.class_name)])
            cells = dict(zip(COLUMNS, _cells(pupil), strict=True))
            cells["class"] = folder.value("SELECT id FROM classes WHERE name = ?", pupil.class_name)
            folder.run(_UPSERT, *map(cells.get, _STORED))
            folder.run("DELETE FROM other_ids WHERE pupil = ?", pupil.id)
            folder.add("other_ids", [(one, pupil.id) for one in pupil.other_ids], "REPLACE")
            folder.add("cards", [(pupil.id, new_secret())])
            folder.add("histories (pupil)", [(pupil.id,)])
        note_list_changed(folder)


def _note_choices(folder: Folder, pupil: Pupil) -> None:
    """A choice is later than the one that it replaces, also after the clock was put back."""
    if before := find_pupil(folder, pupil.id):
        changed = dict(pupil.preferences.items() - before.preferences.items())
        folder.run_each(
            "INSERT INTO chosen VALUES (?, ?, ?, 0)"
            " ON CONFLICT DO UPDATE SET ms = max(ms + 1, excluded.ms), is_dated = 0",
            [(pupil.id, setting, clock_ms()) for setting in changed],
        )


def note_list_changed(folder: Folder) -> None:
    folder.run("DELETE FROM classes WHERE id NOT IN (SELECT class FROM pupils)")
    mark_stale(folder, PUPILS_FILE)
    folder.afterwards(write_list)


def write_list(folder: Folder) -> None:
    def content(*_: object) -> bytes:
        return BOM + encode_rows([COLUMNS, *folder.rows(f"{_SELECT} ORDER BY rowid")])

    rewrite_log(folder, PUPILS_FILE, content)


def enrol(pupils: dict[str, Pupil], newcomers: Iterable[Pupil]) -> list[Pupil]:
    """Give each newcomer an id and, unless they chose one, their class's rarest picture."""
    taken = Counter((pupil.class_name, pupil.picture) for pupil in pupils.values())
    enrolled = []
    for newcomer in map(checked, newcomers):
        rarest = min((taken[newcomer.class_name, name], name) for name in pictures())[1]
        while (pupil_id := random_id("p")) in pupils:
            pass
        pupil = pupils[pupil_id] = replace(
            newcomer, id=pupil_id, picture=newcomer.picture or rarest
        )
        taken[pupil.class_name, pupil.picture] += 1
        enrolled.append(pupil)
    return enrolled


def add_pupil(folder: Folder, newcomer: Pupil) -> Pupil:
    checked(newcomer)  # This comes first, as a write creates the folder.
    with editing_pupils(folder) as pupils:
        added = enrol(pupils, [newcomer])[0]
    return pupils[added.id]


def choose_methods(folder: Folder, class_name: str, methods: Methods) -> None:
    with editing_pupils(folder) as pupils:
        note_methods(folder, class_name, methods)
        _give_methods(pupils, class_name, methods)


def renamed(pupil: Pupil, name: str, pupils: Mapping[str, Pupil]) -> Pupil:
    """A name that a classmate has is refused."""
    wanted = checked(replace(pupil, name=name))
    others = {name_in_class(other) for other in pupils.values() if other.id != pupil.id}
    if wanted.name != pupil.name and name_in_class(wanted) in others:
        raise YamsError("error.name_in_class", name=wanted.name)
    return wanted


def merged(kept: Pupil, absorbed: Pupil) -> Pupil:
    """Class lists, and the family's files, may go on naming the child in either way.

    What the child needed under either name, they still need.
    """
    return replace(
        kept,
        other_ids=(*kept.other_ids, absorbed.id, *absorbed.other_ids),
        listings=kept.as_listed + absorbed.as_listed,
        comfort=kept.comfort | absorbed.comfort,
        check_time=absorbed.check_time if kept.check_time is CheckTime.USUAL else kept.check_time,
    )


def moved_up(pupil: Pupil, level: str, class_name: str) -> Pupil:
    """For a new year, whose list is expected to give this level and class."""
    listings = tuple(
        one._replace(level=level, class_name=class_name, is_last_years=True)
        for one in pupil.as_listed
    )
    return replace(pupil, level=level, class_name=class_name, listings=listings)


def name_in_class(pupil: Pupil) -> tuple[str, str]:
    """What no two pupils share."""
    return pupil.class_name, pupil.name.casefold()


def with_free_name(pupil: Pupil, taken: Container[tuple[str, str]]) -> Pupil:
    """`Léa`, or else `Léa 2`, `Léa 3`…"""
    names = chain([pupil.name], (f"{pupil.name[: MAX_NAME - 5].strip()} {n}" for n in count(2)))
    free = next(name for name in names if (pupil.class_name, name.casefold()) not in taken)
    return replace(pupil, name=free)


def save_pupil(folder: Folder, pupil: Pupil) -> Pupil:
    with editing_pupils(folder) as pupils:
        pupils[get_pupil(folder, pupil.id).id] = pupil
    return pupils[pupil.id]


def checked(pupil: Pupil) -> Pupil:
    name = clean_name(pupil.name)
    if not name:
        raise YamsError("error.name_empty")
    if pupil.target is not None and not 1 <= pupil.target <= MAX_TARGET:
        raise YamsError("error.target_range", limit=MAX_TARGET)
    return replace(
        pupil,
        name=name,
        class_name=clean_name(pupil.class_name),
        level=find_level(pupil.level).id,
        language=check_language(pupil.language),
        picture=pupil.picture if pupil.picture in pictures() else "",
    )


def clean_name(text: str) -> str:
    if len(text) > 10 * MAX_NAME:
        raise YamsError("error.name_long", name=quoted(text), limit=MAX_NAME)
    name = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())
    if len(name) > MAX_NAME:
        raise YamsError("error.name_long", name=quoted(name), limit=MAX_NAME)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise YamsError("error.name_letters", name=quoted(name))
    return name


def spelling_key(name: str) -> str:
    """What two spellings of one name share: all but capitals, accents, spaces and hyphens."""
    return re.sub(r"[\u0300-\u036f\s'’-]", "", unicodedata.normalize("NFKD", name.casefold()))


def as_spelled(name: str, known: Collection[str]) -> str:
    """The known name that `name` stands for, or else `name` itself."""
    alike = (one for one in known if spelling_key(one) == spelling_key(name))
    return name if name in known else next(alike, name)


def _spell_classes_alike(pupils: dict[str, Pupil], before: Mapping[str, Pupil]) -> None:
    """Whoever comes into a class takes its spelling. A whole class may change its own."""
    arriving = {
        one.id: one
        for one in pupils.values()
        if one.id not in before or one.class_name != before[one.id].class_name
    }
    classes = dict.fromkeys(one.class_name for one in pupils.values() if one.id not in arriving)
    spellings = {spelling_key(name): name for name in classes}
    for pupil in arriving.values():
        if pupil.class_name not in classes:
            name = spellings.setdefault(spelling_key(pupil.class_name), pupil.class_name)
            pupils[pupil.id] = replace(pupil, class_name=name)


def _tell_apart(pupils: dict[str, Pupil], before: Mapping[str, Pupil]) -> None:
    """Whoever had a name first in a class keeps it: the one who comes later gets the number."""
    settled = {
        one.id: name_in_class(one)
        for one in pupils.values()
        if one.id in before and name_in_class(one) == name_in_class(before[one.id])
    }
    taken = set(settled.values())
    for pupil in pupils.values():
        if pupil.id not in settled:
            pupils[pupil.id] = with_free_name(pupil, taken)
            taken.add(name_in_class(pupils[pupil.id]))


def _share_methods(folder: Folder, pupils: dict[str, Pupil], before: Mapping[str, Pupil]) -> None:
    """A newcomer takes the class's methods. After a move, a class has those of most of its pupils.

    So a class that is renamed or moves up keeps its own, and one child who changes class does not.
    """
    known = [one for one in pupils.values() if one.id in before]
    movers = {one.id for one in known if one.class_name != before[one.id].class_name}
    # Those who were there come first, and so win a tie.
    known.sort(key=lambda one: one.id in movers)
    for class_name in {pupils[one].class_name for one in movers}:
        votes = Counter(one.methods for one in known if one.class_name == class_name)
        [(methods, _)] = votes.most_common(1)
        if methods != (methods_of(folder, class_name) or Methods()):
            note_methods(folder, class_name, methods)
        _give_methods(pupils, class_name, methods)
    for class_name in {one.class_name for one in pupils.values() if one.id not in before}:
        if (chosen := methods_of(folder, class_name)) is not None:
            _give_methods(pupils, class_name, chosen)


def _give_methods(pupils: dict[str, Pupil], class_name: str, methods: Methods) -> None:
    for pupil in pupils.values():
        if pupil.class_name == class_name:
            pupils[pupil.id] = pupil.with_methods(methods)


def _still_listed(pupil: Pupil, before: Pupil | None) -> Pupil:
    """A name, class or level changed by hand is still the old one in the school's list."""
    if before and not pupil.listings and pupil.as_listed != before.as_listed:
        return replace(pupil, listings=before.as_listed)
    return pupil


def _with_own_target(pupil: Pupil, before: Pupil | None) -> Pupil:
    """A target set by hand belongs to one game, however the game comes to change."""
    is_left_over = before and before.rules_id != pupil.rules_id and before.target == pupil.target
    return replace(pupil, target=None) if is_left_over else pupil


def _cells(pupil: Pupil) -> list[str]:
    switches = " ".join(f"{name}={int(on)}" for name, on in sorted(pupil.changed_switches.items()))
    cells = {
        **vars(pupil),
        "class": pupil.class_name,
        "switches": switches,
        "coach": int(pupil.coach),
    }
    cells["other_ids"] = " ".join(pupil.other_ids)
    cells["comfort"] = " ".join(in_order(pupil.comfort))
    cells["listings"] = listings_cell(pupil.listings)
    cells["read_aloud"] = None if pupil.read_aloud is None else int(pupil.read_aloud)
    return ["" if cells[column] is None else str(cells[column]) for column in COLUMNS]


@lru_cache(maxsize=MAX_PUPILS)
def pupil_from_cells(row: tuple[str, ...]) -> Pupil:
    """Raises ValueError or YamsError at a cell that cannot be read."""
    cells = dict(zip(COLUMNS, row, strict=True))
    if not PUPIL_ID.fullmatch(cells["id"]):
        raise ValueError(cells["id"])
    switches = (change.split("=") for change in cells["switches"].split())
    pupil = checked(
        Pupil(
            id=cells["id"],
            name=cells["name"],
            class_name=cells["class"],
            level=cells["level"] or DEFAULT_LEVEL,
            language=cells["language"].lower() or DEFAULT_LANGUAGE,
            picture=cells["picture"],
            rules=cells["rules"],
            target=whole_number(cells["target"]) if cells["target"] else None,
            changed_switches={Switch(name): on == "1" for name, on in switches},
            read_aloud=bool(whole_number(cells["read_aloud"])) if cells["read_aloud"] else None,
            dice=cells["dice"],
            coach=bool(whole_number(cells["coach"] or "1")),
            listed_as=cells["listed_as"],
            other_ids=tuple(cells["other_ids"].split()),
            listings=read_listings(cells["listings"]),
            check_time=CheckTime(cells["check_time"] or CheckTime.USUAL),
            comfort=read_comforts(cells["comfort"]),
        )
    )
    return pupil if pupil.picture else replace(pupil, picture=pictures()[0])
