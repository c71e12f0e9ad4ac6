"""The level that a school's own words stand for: CE1, cours moyen, Klasse 2b."""

import re

from trainer_app.spreadsheets.csv_files import fold

_LEVELS = {
    "cp": r"\bcp ?[a-z]?\b|^c p$|cours preparatoire|section\b|\b[gmp]s\b(?! [a-z]{3})",
    "ce1": r"\bc ?e ?1|cours elementaire (1|prem)",
    "ce2": r"\bc ?e ?2|cours elementaire (2|deux|second)",
    "cm": r"\bcm ?[12]?(?![a-z]{2})|^c m ?[12]$|cours moyen|\b6 ?(e|eme)\b",
}
_GRADE = re.compile(
    r"(?:klasse |stufe |jahrgang |jg |level |grade |e|0)?([1-6])(?:st|nd|rd|th)?(?: grade)?"
)
_GERMAN_CLASS = re.compile(r"(?:klasse )?0?([1-6]) ?[a-z]|klasse ([1-6])|([1-6]) klasse")
_HEADING = re.compile(
    r"((classe|niveau|groupe|les|mes|eleves|des?|du|en) )*(cp|ce ?[12]|cm ?[12]?)( ?[a-z])?"
    r"( \d+ eleves| \d+)?"
)
_GERMAN_TITLE = re.compile(
    r"\b(?:klasse|klassenliste|klassenstufe|jahrgang|grade) (?:der )?0?([1-6])[a-z]?\b(?! [1-6]\b)"
    r"|^([1-6]) klasse\b"
)
_AFTER_A_NAME = re.compile(r"(.*[^\s,–-])[\s,–-]+\(?(CP|C[EM] ?[12])\)?", re.IGNORECASE)


def level_named(text: str) -> str | None:
    """The level that a text names, if it names just one."""
    if german := _GERMAN_CLASS.fullmatch(fold(text)):
        return _of_year(next(filter(None, german.groups())))
    if len(years := set(map("".join, _GERMAN_TITLE.findall(fold(text))))) == 1:
        return _of_year(years.pop())
    found = [level for level, pattern in _LEVELS.items() if re.search(pattern, fold(text))]
    return found[0] if len(found) == 1 else None


def level_in_cell(cell: str) -> str | None:
    """In a column of levels, a bare number is a year of school too."""
    grade = _GRADE.fullmatch(fold(cell))
    return _of_year(grade[1]) if grade else level_named(cell)


def without_level(name: str) -> tuple[str, str | None]:
    """The name and the level of `Léa (CE1)`."""
    found = _AFTER_A_NAME.fullmatch(name) if len(name) < 100 else None
    return (found[1], level_named(found[2])) if found else (name, None)


def is_a_level(cell: str) -> bool:
    """Whether the cell says nothing else, and so is nobody's name."""
    words = fold(cell[:40])
    return bool(_HEADING.fullmatch(words) or _GERMAN_CLASS.fullmatch(words))


def _of_year(digit: str) -> str:
    return list(_LEVELS)[min(int(digit), len(_LEVELS)) - 1]
