"""The children of a class list. A surname is held only to tell two of them apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from exercises.messages import YamsError, quoted
from trainer_app.records.school.pupils import MAX_PUPILS, clean_name
from trainer_app.rosters.columns import Columns, Names
from trainer_app.rosters.layouts import blocks_of
from trainer_app.rosters.lines import Entry as Entry
from trainer_app.rosters.lines import ListLine, Why
from trainer_app.rosters.school_years import level_in_cell, level_named
from trainer_app.rosters.sheets import Sheet
from trainer_app.spreadsheets.csv_files import Line, fold

_NOT_A_NAME = re.compile(r"[\d\s.,/:€$%+-]*\d[\d\s.,/:€$%+-]*|\S+@\S+\.\S+")
_TITLE_OR_TOTAL = re.compile(
    r"(liste?|classe?|klasse|klassenliste|total|effectif|summe|anzahl|nombre)\b"
)
_YEAR_OR_LEVEL = re.compile(r"\b(20\d\d|CP|C[EM] ?[12])\b")
_BULLET = re.compile(r"(\d{1,3}[.)]|[-*•–])\s+")


class AmbiguousListError(YamsError):
    """The teacher can settle it by pointing at a column, or saying how names are written."""


def read_lines(sheets: Sequence[Sheet], file: str) -> list[ListLine]:
    """Every line that is not blank, in the file's order."""
    lines: list[ListLine] = []
    for whole in sheets:
        found: list[ListLine] = []
        uses = Counter[int]()
        for sheet in blocks_of(whole):
            columns = sheet.columns or _only_column(sheet, file)
            if columns.rival is not None:
                raise AmbiguousListError(
                    "error.list_two_columns", file=file, title=quoted(sheet.header[columns.name])
                )
            default_class = clean_name(whole.name) if len(sheets) > 1 else ""
            entries = _entries(sheet, columns, default_class, file)
            for (number, cells), entry in zip(_pupil_rows(sheet, columns), entries, strict=True):
                column = uses[number]
                uses[number] += 1
                found.append(ListLine(whole.name, number, tuple(cells), entry, None, column))
        taken = {line.number for line in found}
        for number, cells in [*whole.above, *whole.rows]:
            if number not in taken:
                entry = Entry(next(filter(None, cells), ""), "", None, "")
                found.append(ListLine(whole.name, number, tuple(cells), entry, Why.NOTE))
        if whole.header:
            found.append(ListLine(whole.name, whole.header_number, tuple(whole.header)))
        lines += sorted(found, key=lambda line: line.place)
    if len(pupils_of(lines)) > MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    if not pupils_of(lines):
        raise AmbiguousListError("error.list_empty", file=file)
    return lines


def pupils_of(lines: Sequence[ListLine]) -> list[Entry]:
    return [line.entry for line in lines if line.entry and line.is_pupil]


def read_entries(sheets: Sequence[Sheet], file: str) -> list[Entry]:
    return pupils_of(read_lines(sheets, file))


def in_class(entries: Sequence[Entry], class_name: str) -> list[Entry]:
    """That class of a list that has classes; all of a list that has none, under that name."""
    classes = list(dict.fromkeys(entry.class_name for entry in entries if entry.class_name))
    if not classes:
        name = clean_name(class_name)
        return [replace(e, class_name=name, level=e.level or level_named(name)) for e in entries]
    wanted = [name for name in classes if name == class_name] or [
        name for name in classes if fold(name) == fold(class_name)
    ]
    if not wanted:
        raise YamsError(
            "error.list_no_class", name=quoted(class_name), known=", ".join(classes[:30])
        )
    return [entry for entry in entries if entry.class_name in wanted]


def _only_column(sheet: Sheet, file: str) -> Columns:
    filled = {at for _, cells in sheet.rows for at, cell in enumerate(cells) if cell}
    if len(filled) > 1:
        found = quoted(", ".join(filter(None, sheet.rows[0][1])))
        raise AmbiguousListError("error.list_no_names", file=file, found=found)
    return Columns(min(filled), Names.UNKNOWN)


def _entries(sheet: Sheet, columns: Columns, default_class: str, file: str) -> Iterator[Entry]:
    rows = list(_pupil_rows(sheet, columns))
    title = sheet.rows[0][1][0] if _has_title(sheet) else ""
    usual_level = sheet.level or level_named(title)
    written = [_cell(cells, columns.name) for _, cells in rows]
    if 2 * sum(bool(_NOT_A_NAME.fullmatch(name)) for name in written) >= max(len(written), 1):
        raise AmbiguousListError(
            "error.list_no_names", file=file, found=quoted(", ".join(written[:5]))
        )
    names = columns.names
    if names is Names.UNKNOWN:
        names = _settle_names(written, sheet, file)
    for (line, cells), name in zip(rows, written, strict=True):
        first, surname = _split_name(
            _BULLET.sub("", name, 1) if _BULLET.match(name) else name, names
        )
        if not first or "\ufffd" in first or first.startswith("#") or _NOT_A_NAME.fullmatch(first):
            raise YamsError("error.list_bad_name", file=file, line=line, found=quoted(name))
        surname = next(filter(None, (_cell(cells, at) for at in columns.surnames)), surname)
        try:
            class_name = clean_name(_cell(cells, columns.class_name)) or default_class
            first = clean_name(first.title() if first.isupper() and first[0].isalpha() else first)
        except YamsError as error:
            raise YamsError("problem.bad_row", file=file, line=line, cause=error.message) from error
        level = level_in_cell(_cell(cells, columns.level)) or level_named(class_name) or usual_level
        yield Entry(first, surname, level, class_name)


def _pupil_rows(sheet: Sheet, columns: Columns) -> Iterator[Line]:
    """Without repeated headers, titles, totals, footnotes, and a child who is listed twice.

    A line is a repeat only if it holds more than two namesakes would share, such as a birth date.
    """
    seen: set[tuple[str, ...]] = set()
    for line, cells in sheet.rows[_has_title(sheet) :]:
        filled = [cell for cell in cells if cell]
        note = r"\d\d|:" if _cell(cells, columns.name) else r"\d|:| .* "
        has_name = _cell(cells, columns.name) or any(_cell(cells, at) for at in columns.surnames)
        is_note = len(filled) == 1 < len(sheet.header) and re.search(note, filled[0])
        if (
            not has_name
            or is_note
            or cells == sheet.header
            or not re.search(r"\w", "".join(filled))
        ):
            continue
        if _TITLE_OR_TOTAL.match(fold(filled[0])) and (
            len(filled) == 1 or re.search(r"\d", "".join(filled))
        ):
            continue
        tells_who = columns.surnames and any(
            re.search(r"\d{4}", cell) for at, cell in enumerate(cells) if at != columns.class_name
        )
        if tuple(cells) not in seen or not tells_who:
            yield line, cells
        seen.add(tuple(cells))


def _has_title(sheet: Sheet) -> bool:
    """Such as "CE1 2026-2027", above names that have no year or level."""
    others = (_YEAR_OR_LEVEL.search(cells[0]) for _, cells in sheet.rows[1:])
    is_dated = not sheet.header and _YEAR_OR_LEVEL.search(sheet.rows[0][1][0])
    return bool(is_dated) and not any(others)


def _cell(cells: Sequence[str], at: int | None) -> str:
    cell = cells[at] if at is not None and at < len(cells) else ""
    return " ".join(unicodedata.normalize("NFC", cell[:500]).split())


def _settle_names(written: list[str], sheet: Sheet, file: str) -> Names:
    """Capitals or a comma mark a surname. Without them, nothing says which word it is."""
    unmarked = [name for name in written if len(_words(name)) > 1 and not _marked(name)]
    is_surnames = (
        all(name.isupper() for name in written) and "nom" in fold(" ".join(sheet.header)).split()
    )
    if is_surnames or (len(written) > 1 and 2 * len(unmarked) > len(written)):
        raise AmbiguousListError(
            "error.list_which_word", file=file, found=quoted((unmarked or written)[0])
        )
    marked = [name for name in written if _marked(name)]
    if 2 * len(marked) <= len(written):
        return Names.UNKNOWN
    return (
        Names.SURNAME_FIRST
        if marked[0].split()[0].isupper() or "," in marked[0]
        else Names.SURNAME_LAST
    )


def _words(name: str) -> list[str]:
    """Initials such as the `M.` of `Léa M.` belong to the shown name."""
    return [
        word for word in name.split() if len(word) > 1 and word[0].isalpha() and word[-1] != "."
    ]


def _marked(name: str) -> tuple[str, str] | None:
    """The first name and the surname, where capitals or a comma tell them apart."""
    if name.count(",") == 1:
        surname, _, first = map(str.strip, name.partition(","))
        return (surname, first) if first.isupper() and not surname.isupper() else (first, surname)
    words = name.split()
    capitals = [at for at, word in enumerate(words) if word.isupper() and word in _words(name)]
    if not capitals or name.isupper():
        return None
    if capitals[-1] < len(words) - 1:
        return " ".join(words[capitals[-1] + 1 :]), " ".join(words[: capitals[-1] + 1])
    start = next(at for at, word in enumerate(words) if at in capitals or word.islower())
    return " ".join(words[:start]), " ".join(words[start:])


def _split_name(name: str, names: Names) -> tuple[str, str]:
    if names is Names.FIRST:
        return name.partition(",")[0], ""  # Official lists may give every first name.
    words = name.split()
    if (marked := _marked(name)) or names is Names.UNKNOWN or len(words) < 2:
        return marked or (name, "")
    if names is Names.SURNAME_FIRST:
        return words[-1], " ".join(words[:-1])
    return words[0], " ".join(words[1:])
