"""A class list with the teacher's word on its lines: which are taken, as whom, and written how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from exercises.messages import Message, YamsError, say
from trainer_app.content import find_level
from trainer_app.records.school.pupils import Pupil, clean_name
from trainer_app.rosters.enrolment import Correction, Plan, plan_import
from trainer_app.rosters.lines import Entry, ListLine, Why
from trainer_app.rosters.matching import as_read_before, name_key
from trainer_app.rosters.school_years import level_named

ANOTHER_CHILD = "+"
_NOT_FROM_BEFORE = (Why.REPEAT, Why.HIDDEN_SHEET)


@dataclass(frozen=True)
class Choice:
    """None leaves a thing as it was guessed. `who` is a pupil's id, or `ANOTHER_CHILD`."""

    is_taken: bool | None = None
    name: str | None = None
    level: str | None = None
    class_name: str | None = None
    who: str | None = None


@dataclass
class Review:
    """Lines are given by their index in the list. `taken` is in the order of a plan's children."""

    existing: Sequence[Pupil]
    taken: dict[int, Entry] = field(default_factory=dict)
    # What keeps a ticked line from being stored, until the teacher has mended it.
    problems: dict[int, Message] = field(default_factory=dict)
    other_classes: dict[int, Entry] = field(default_factory=dict)
    settled: dict[int, str | None] = field(default_factory=dict)
    corrections: dict[int, Correction] = field(default_factory=dict)

    def plan(self, language: str, usual_level: str) -> Plan:
        places = {line: place for place, line in enumerate(self.taken)}
        return plan_import(
            list(self.taken.values()),
            self.existing,
            language,
            {places[line]: who for line, who in self.settled.items()},
            usual_level,
            list(self.other_classes.values()),
            {places[line]: one for line, one in self.corrections.items()},
        )


def review(
    lines: Sequence[ListLine],
    class_name: str,
    choices: Mapping[int, Choice],
    existing: Sequence[Pupil],
) -> Review:
    """`class_name` is a class of the list, or names a list that has none. Taken lines join it."""
    classes = {line.entry.class_name for line in lines if line.entry and line.is_pupil}
    found, taken_before = Review(existing), _taken_before(lines, class_name, existing)
    answers = {ANOTHER_CHILD, *(pupil.id for pupil in existing)}
    for at, line in enumerate(lines):
        if not (entry := line.entry):
            continue
        choice = choices.get(at, Choice())
        is_elsewhere = any(classes) and entry.class_name in classes - {class_name}
        is_guessed = not is_elsewhere and (line.is_pupil or at in taken_before)
        if not (is_guessed if choice.is_taken is None else choice.is_taken):
            if is_elsewhere and line.is_pupil:
                found.other_classes[at] = entry
            continue
        if line.why is Why.NO_NAME:  # What was read in its place may be a surname.
            entry = replace(entry, first_name="", surname=entry.surname or entry.first_name)
        try:
            correction = _correction(choice)
            name = _listed_name(entry, correction)
        except YamsError as error:
            found.problems[at] = error.message
            continue
        if not name:
            found.problems[at] = say("preview.needs_name")
            continue
        level = entry.level or level_named(class_name)
        found.taken[at] = replace(entry, first_name=name, class_name=class_name, level=level)
        found.corrections[at] = correction
        if choice.who in answers:
            found.settled[at] = None if choice.who == ANOTHER_CHILD else choice.who
            answers -= {choice.who} - {ANOTHER_CHILD}
    return found


def _correction(choice: Choice) -> Correction:
    return Correction(
        choice.name and clean_name(choice.name),
        choice.level and find_level(choice.level).id,
        choice.class_name and clean_name(choice.class_name),
    )


def _listed_name(entry: Entry, correction: Correction) -> str:
    """The line's own name, by which the next list finds the child, if it can be stored."""
    try:
        return clean_name(entry.first_name) or correction.name or ""
    except YamsError:
        if not correction.name:
            raise
        return correction.name


def _taken_before(
    lines: Sequence[ListLine], class_name: str, existing: Sequence[Pupil]
) -> set[int]:
    """The lines left out that name a pupil of this class whom no other line names."""
    waiting = {
        name_key(listing.name)
        for pupil in existing
        for listing in pupil.listings
        if name_key(listing.class_name) == name_key(class_name)
    }
    for line in lines:
        if line.entry and line.is_pupil and line.entry.class_name in ("", class_name):
            waiting.discard(name_key(line.entry.first_name))
    left_out = {
        at: line.entry
        for at, line in enumerate(lines)
        if waiting and line.entry and line.why and line.why not in _NOT_FROM_BEFORE
    }
    entries = zip(left_out, as_read_before(list(left_out.values()), existing), strict=True)
    return {at for at, entry in entries if name_key(entry.first_name) in waiting}
