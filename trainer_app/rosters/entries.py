"""The children of a class list, and what became of every other line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from exercises.messages import YamsError, quoted
from trainer_app.records.school.pupils import MAX_NAME, MAX_PUPILS, clean_name
from trainer_app.rosters.columns import Columns, Names
from trainer_app.rosters.layouts import blocks_of, level_above
from trainer_app.rosters.lines import Entry as Entry
from trainer_app.rosters.lines import ListLine, Why
from trainer_app.rosters.names import (
    is_whole_name,
    looks_misread,
    split_name,
    unmarked,
    usual_order,
    without_remark,
)
from trainer_app.rosters.other_rows import is_about_marks, is_note, is_title, is_total
from trainer_app.rosters.school_years import is_a_level, level_in_cell, level_named, without_level
from trainer_app.rosters.sheets import Sheet
from trainer_app.spreadsheets.csv_files import DITTO, Line, fold

_NOT_A_NAME = re.compile(r"[\d\s.,/:€$%+-]*|[\W_]*|\S+@\S+\.\S+|#.*")
_BULLET = re.compile(r"^(\d{1,3} ?[.)/–-]\s*|\d{1,3}\s+|[-*•–·☐□]\s+|[-•])(?=[^\W\d])")
_DITTO = re.compile(
    rf"""[- ]*["'’“”„«»{DITTO}]+[- ]*|//|idem|id\.|ditt?o|dt?o\.|s\. ?o\.""", re.IGNORECASE
)


class AmbiguousListError(YamsError):
    """The teacher can settle it by pointing at a column, or saying how names are written."""


def read_lines(sheets: Sequence[Sheet], file: str) -> list[ListLine]:
    """Every line that is not blank, in its sheet's order. Tables side by side come in turn."""
    has_several = sum(not sheet.why for sheet in sheets) > 1
    lines = [line for sheet in sheets for line in _sheet_lines(sheet, has_several, file)]
    if len(pupils_of(lines)) > MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    if not pupils_of(lines):
        require_read_well(lines, file)
        raise AmbiguousListError("error.list_empty", file=file)
    return list(_with_classes_spelled_once(lines))


def _with_classes_spelled_once(lines: Sequence[ListLine]) -> Iterator[ListLine]:
    """`Pies` and `PIES.` are one class, spelled as most of its pupils' lines spell it."""
    counts = Counter(entry.class_name for entry in pupils_of(lines))
    usual = {fold(name): name for name, _ in reversed(counts.most_common()) if fold(name)}
    for line in lines:
        if line.entry and (name := usual.get(fold(line.entry.class_name))):
            yield replace(line, entry=replace(line.entry, class_name=name))
        else:
            yield line


def require_read_well(lines: Sequence[ListLine], file: str) -> None:
    """One misread name shows a wrong encoding, which may have spoilt others less visibly."""
    for line in lines:
        if line.entry and line.why is Why.MISREAD:
            found = quoted(line.entry.full_name)
            raise YamsError("error.list_misread", file=file, line=line.number, found=found)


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


def _sheet_lines(sheet: Sheet, is_a_class: bool, file: str) -> list[ListLine]:
    blocks, lines, uses = blocks_of(sheet), [], Counter[int]()
    class_name = sheet.name[:MAX_NAME] if is_a_class else ""
    for block in blocks:
        for line in _block_lines(block, class_name, file) if block.rows else ():
            placed = replace(line, column=uses[line.number], why=sheet.why or line.why)
            lines.append((block.offset, placed))
            uses[line.number] += 1
    # Whatever no table took stands above one, so no line can go missing.
    headers = {sheet.header_number, *(block.header_number for block in blocks)}
    for number, cells in sheet.all_rows:
        if number in uses:
            continue
        line = ListLine(sheet.name, number, tuple(cells))
        heads_columns = sum(is_a_level(cell) for cell in cells if cell) > 1
        if sheet.why or not (number in headers or heads_columns):
            entry = Entry(*_guess(cells), None, class_name)
            line = replace(line, entry=entry, why=sheet.why or Why.TITLE)
        lines.append((0, line))
    return [line for _, line in sorted(lines, key=lambda pair: (pair[0], pair[1].place))]


def _guess(cells: Sequence[str]) -> tuple[str, str]:
    text = " ".join(_cell(cells, at) for at, cell in enumerate(cells) if cell)[:200]
    first, surname = split_name(text, Names.UNKNOWN)
    return first[:MAX_NAME], surname


def _block_lines(block: Sheet, default_class: str, file: str) -> Iterator[ListLine]:
    columns = block.columns or _only_column(block, file)
    if columns.rival is not None and not block.why:
        raise AmbiguousListError(
            "error.list_two_columns", file=file, title=quoted(block.header[columns.name])
        )
    rows = _filled_down(block.rows, columns)
    reasons = list(_reasons(rows, columns))
    written = [without_level(_BULLET.sub("", _cell(cells, columns.name))) for cells in rows]
    written = [(without_remark(name), level) for name, level in written]
    names, usual_level = columns.names, level_above(block)
    if names is Names.UNKNOWN and not block.why:
        kept = [name for (name, _), why in zip(written, reasons, strict=True) if not why]
        names = _settle_names(kept, block, file)
    for (number, raw), cells, why, (name, level) in zip(
        block.rows, rows, reasons, written, strict=True
    ):
        first, surname = split_name(name, names)
        surname = _surname(cells, columns) or surname
        if not name:
            first, surname = split_name(surname, Names.UNKNOWN)
        first = first.title() if first.isupper() and first[0].isalpha() else first
        class_name = _cell(cells, columns.class_name) or default_class
        if not why and looks_misread(f"{name} {surname}"):
            why = Why.MISREAD
        elif not why and _NOT_A_NAME.fullmatch(first):
            why = Why.NO_NAME
        elif not why and not block.why:
            try:
                first, class_name = clean_name(first), clean_name(class_name)
            except YamsError as error:
                raise YamsError(
                    "problem.bad_row", file=file, line=number, cause=error.message
                ) from error
        level = level_in_cell(_cell(cells, columns.level)) or level or level_named(class_name)
        entry = Entry(first[:MAX_NAME], surname, level or usual_level, class_name[:MAX_NAME])
        yield ListLine(block.name, number, tuple(raw), entry, why)


def _only_column(block: Sheet, file: str) -> Columns:
    rows = [cells for _, cells in block.rows if not is_total(" ".join(cells))]
    filled = {at for cells in rows for at, cell in enumerate(cells) if cell}
    has_no_word = bool(rows) and all(_NOT_A_NAME.fullmatch("".join(cells)) for cells in rows)
    if (len(filled) > 1 or has_no_word) and not block.why:
        found = quoted(", ".join(filter(None, rows[0])))
        raise AmbiguousListError("error.list_no_names", file=file, found=found)
    return Columns(min(filled, default=0), Names.UNKNOWN)


def _filled_down(lines: Sequence[Line], columns: Columns) -> list[list[str]]:
    """A ditto mark repeats the cell above. So does a blank, in a margin of group names."""
    rows = [list(cells) for _, cells in lines]
    for at in (*columns.surnames, columns.level, columns.class_name):
        if at is None:
            continue
        own = [row for row in rows if row[at:] and _cell(row, columns.name)]
        is_margin = (
            at < columns.name
            and at not in columns.surnames
            and not any(one[at] and one[at] == other[at] for one, other in pairwise(own))
        )
        above = ""
        for row in own:
            is_repeat = _DITTO.fullmatch(row[at][:20]) or (is_margin and not row[at])
            above = row[at] = above if is_repeat else row[at]
    return rows


def _reasons(rows: Sequence[Sequence[str]], columns: Columns) -> Iterator[Why | None]:
    """A row that fills its columns is a pupil, unless its whole name is a total or a mean.

    A line is a repeat only if it holds more than two namesakes would share, such as a birth date.
    """
    seen: set[tuple[str, ...]] = set()
    are_marked = sum(is_whole_name(_cell(cells, columns.name)) for cells in rows[:30]) > 1
    for cells in rows:
        name, surname = _cell(cells, columns.name), _surname(cells, columns)
        filled = [cell[:200] for cell in cells if cell]
        lone = _BULLET.sub("", filled[0]) if len(filled) == 1 else ""
        is_nameless = _NOT_A_NAME.fullmatch(name)
        is_lone_title = is_title(lone) and not (are_marked and is_whole_name(lone))
        is_title_for_name = columns.names is Names.FIRST and " " in name and is_title(name)
        tells_who = columns.surnames and any(
            re.search(r"\d{4}", cell) for at, cell in enumerate(cells) if at != columns.class_name
        )
        if is_total(name, surname) or (is_nameless and any(map(is_total, filled[:2]))):
            yield Why.TOTAL
        elif is_a_level(name) or is_lone_title or is_title_for_name:
            yield Why.TITLE
        elif is_note(lone) or surname.endswith(":") or (not surname and is_about_marks(name)):
            yield Why.NOTE
        elif is_nameless:
            yield Why.NO_NAME
        else:
            yield Why.REPEAT if tells_who and tuple(cells) in seen else None
        seen.add(tuple(cells))


def _surname(cells: Sequence[str], columns: Columns) -> str:
    return next(filter(None, (_cell(cells, at) for at in columns.surnames)), "")


def _cell(cells: Sequence[str], at: int | None) -> str:
    """Without the stray quote or comma that a hand leaves at either end."""
    cell = cells[at] if at is not None and at < len(cells) else ""
    cell = " ".join(unicodedata.normalize("NFC", cell[:500]).split()).strip(",; ")
    return cell if cell.count('"') == 2 and cell[0] != '"' else cell.strip('" ')


def _settle_names(written: list[str], block: Sheet, file: str) -> Names:
    """Capitals or a comma mark a surname. Without them, nothing says which word it is."""
    unclear = unmarked(written)
    is_surnames = all(map(str.isupper, written)) and "nom" in fold(" ".join(block.header)).split()
    if (written and is_surnames) or (len(written) > 1 and 2 * len(unclear) > len(written)):
        raise AmbiguousListError(
            "error.list_which_word", file=file, found=quoted((unclear or written)[0])
        )
    return usual_order(written)
