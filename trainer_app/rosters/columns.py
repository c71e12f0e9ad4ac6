"""Which column of a class list holds what."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from trainer_app.spreadsheets.csv_files import fold


class Names(StrEnum):
    """What the column of names holds."""

    FIRST = "first"
    SURNAME_FIRST = "surname_first"
    SURNAME_LAST = "surname_last"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Columns:
    name: int
    names: Names = Names.FIRST
    # The first that is filled is used.
    surnames: tuple[int, ...] = ()
    level: int | None = None
    class_name: int | None = None
    # Another column that could hold the first names just as well.
    rival: int | None = None

    @property
    def count(self) -> int:
        return 1 + len(self.surnames) + (self.level is not None) + (self.class_name is not None)


def _titles(text: str) -> list[str]:
    return [title.replace(" ", "") for title in text.split(",")]


_PUPIL_WORDS = (
    "eleve eleves enfant enfants schuler schulerin schulers schulerinnen innen kind kinder kindes "
    "pupil pupils student students child children learner"
)
_FILLER = {
    *_PUPIL_WORDS.split(),
    *["d", "de", "des", "du", "et", "in", "l", "la", "le", "les", "of", "s", "the", "und", "and"],
    *["der", "legal"],
}

# Each list is in order of preference.
_FIRST = _titles(
    "prenom usage, prenom usuel, rufname, prenom, prenoms, prenom 1, premier prenom, 1er prenom,"
    "prenom eleve, vorname, vornamen, first name, first names, given name, forename,"
    "forenames, given names, first, preferred name"
)
_SURNAME = _titles(
    "nom usage, nom, noms, nom famille, nom naissance, nom patronymique, nom eleve, nachname,"
    "familienname, zuname, last name, surname, family name, long name, langname, last, name"
)
_WHOLE_NAME = {
    **dict.fromkeys(_titles("nom prenom, noms prenoms, nom prenoms"), Names.SURNAME_FIRST),
    **dict.fromkeys(_titles("name vorname, nachname vorname"), Names.SURNAME_FIRST),
    **dict.fromkeys(_titles("last name first name, surname first name"), Names.SURNAME_FIRST),
    **dict.fromkeys(_titles("prenom nom, vorname name, vorname nachname"), Names.SURNAME_LAST),
    **dict.fromkeys(
        _titles("vor nachname, first last name, first name last name"), Names.SURNAME_LAST
    ),
    **dict.fromkeys(
        _titles(
            "pupil, nom complet, full name, identite, schulername, name, names, namen, nom, noms"
        ),
        Names.UNKNOWN,
    ),
}
_LEVEL = _titles(
    "niveau, niveau scolaire, niveau classe, niv, level, stufe, jahrgangsstufe,"
    " jahrgang, jgst, jg, klassenstufe,"
    "schulstufe, grade level, grade, cours"
)
_CLASS = _titles(
    "libelle classe, classe, classe rattachement, nom classe, div, division, code structure,"
    "klasse, klasse name, klassen, klassenname, klassenbezeichnung, stammklasse, lerngruppe, class,"
    "class name, classes, homeroom, form, reg group, cohort1, cohort, cohorte, group1, kl"
)
_TITLES = {*_FIRST, *_SURNAME, *_WHOLE_NAME}


def _title(cell: str) -> str:
    words = fold(cell[:80].partition("(")[0]).split()
    kept = "".join(word for word in words if word not in _FILLER)
    return kept or ("pupil" if set(words) & set(_PUPIL_WORDS.split()) else "")


def is_column_title(cell: str) -> bool:
    return _title(cell) in _TITLES


def recognise(header: Sequence[str]) -> Columns | None:
    """The columns that this row names, if it is a header."""
    titles = list(map(_title, header))

    def places(known: Sequence[str]) -> list[int]:
        return [at for wanted in known for at, title in enumerate(titles) if title == wanted]

    level, class_name = (next(iter(places(known)), None) for known in (_LEVEL, _CLASS))
    if first := places(_FIRST):
        rival = next((at for at in first[1:] if titles[at] == titles[first[0]]), None)
        return Columns(first[0], Names.FIRST, tuple(places(_SURNAME)), level, class_name, rival)
    if whole := places(list(_WHOLE_NAME)):
        return Columns(whole[0], _WHOLE_NAME[titles[whole[0]]], (), level, class_name)
    return None
