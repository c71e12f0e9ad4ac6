"""A class list's cells, from any kind of file or from pasted text."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat

from exercises.messages import YamsError, quoted
from trainer_app.files import decode
from trainer_app.records.school.pupils import MAX_PUPILS
from trainer_app.rosters.columns import Columns, Names, recognise
from trainer_app.rosters.lines import Why
from trainer_app.rosters.names import looks_misread
from trainer_app.rosters.school_years import level_named
from trainer_app.spreadsheets.csv_files import (
    DITTO,
    SEPARATORS,
    Line,
    from_text,
    split_lines,
    split_rows,
)
from trainer_app.spreadsheets.workbooks import is_workbook, read_as_shown

LARGEST_FILE = 5 * 1024 * 1024
_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 300
_ACCENTED_TITLE = re.compile(r"pr.{1,2}nom|l.{1,2}ve|sch.{1,2}ler", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    """`columns` is None, and `header` empty, where no row was recognised as a header."""

    name: str
    header: list[str]
    columns: Columns | None
    rows: list[Line]
    above: Sequence[Line] = ()
    header_number: int = 0
    # The first of its columns, where tables stand side by side.
    offset: int = 0
    # Why the whole sheet is left out.
    why: Why | None = None

    @property
    def all_rows(self) -> list[Line]:
        header = [(self.header_number, self.header)] if self.header else []
        return [*self.above, *header, *self.rows]


def read_sheets(raw: bytes, file: str) -> list[Sheet]:
    """The sheets that hold the list, then those that are left out."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="5 MB")
    sheets = _from_workbook(raw, file) if is_workbook(raw) else [_from_text(raw, file)]
    rows = sum(len(sheet.rows) for sheet in sheets if not sheet.why)
    if rows > 2 * MAX_PUPILS or sum(len(sheet.rows) for sheet in sheets) > 4 * MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    if not rows:
        raise YamsError("error.list_empty", file=file)
    for number, cells in sheets[0].all_rows[:_ROWS_ABOVE_HEADER]:
        for cell in cells[:_MOST_COLUMNS]:
            if _ACCENTED_TITLE.search(cell[:80]) and looks_misread(cell[:80]):
                raise YamsError("error.list_misread", file=file, line=number, found=quoted(cell))
    return sheets


def find_header(name: str, rows: list[Line]) -> Sheet:
    headers, above = [], list[str]()
    for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        # A title may be merged over two rows.
        above = [up if cell == DITTO else cell for cell, up in zip(cells, chain(above, repeat("")))]  # noqa: B905
        if columns := recognise(above[:_MOST_COLUMNS]):
            is_first = columns.names is Names.FIRST
            # A title such as "Élèves" may stand above the real header, which names more columns.
            headers.append(((min(columns.count, 2), is_first, -at), above, columns))
    if not headers:
        return Sheet(name, [], None, rows)
    (*_, up), header, columns = max(headers, key=lambda found: found[0])
    return Sheet(name, header, columns, rows[1 - up :], rows[:-up], rows[-up][0])


def _from_workbook(raw: bytes, file: str) -> list[Sheet]:
    """A sheet holds a list if it has a header or is named after a level, or else if it is first."""
    found, hidden = read_as_shown(raw, file)
    sheets = [
        find_header(name, [(line, list(map(from_text, cells))) for line, cells in rows])
        for name, rows in found.items()
        if rows
    ]
    shown = [sheet for sheet in sheets if sheet.name not in hidden]
    lists = [sheet for sheet in shown if sheet.columns or level_named(sheet.name)] or shown[:1]
    return lists + [
        replace(sheet, why=Why.HIDDEN_SHEET if sheet.name in hidden else Why.OTHER_SHEET)
        for sheet in sheets
        if sheet not in lists
    ]


def _from_text(raw: bytes, file: str) -> Sheet:
    text = decode(raw)
    if raw.startswith(b"%PDF") or len(re.findall("[\0-\x08]", text[:2000])) > 5:
        raise YamsError("error.not_a_list", file=file)
    if re.search(r"<table[\s>]", text[:20_000], re.IGNORECASE):
        return find_header("", _markup_rows(text))
    lines = split_lines(text.replace("\0", "").rstrip("\x1a"))
    if not re.fullmatch(r'"?sep=.["\s;,]*', lines[0], re.IGNORECASE):
        return _split(lines)
    sheet = _split(["", *lines[1:]])  # That line is a hint for Excel.
    return replace(sheet, above=[(1, [lines[0]]), *sheet.above])


def _split(lines: list[str]) -> Sheet:
    filled = [line for line in lines if line.strip(SEPARATORS + " ")]
    if len(filled) > 2 * MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    sample = [line[:10_000] for line in filled[:60]]

    def fitness(separator: str) -> tuple[int, bool, bool]:
        start = find_header("", list(split_rows(sample, separator, is_typed=True)))
        widths = Counter(len(cells) for _, cells in start.rows)
        usual = max(widths, key=widths.__getitem__, default=1)
        return start.columns.count if start.columns else 0, usual > 1, separator != ","

    separator = max(SEPARATORS, key=fitness)
    # More rows than this are refused.
    sheet = find_header(
        "", list(islice(split_rows(lines, separator, is_typed=True), 3 * MAX_PUPILS))
    )
    # Without a space, "Léa,Martin" is two columns, and nothing says which holds the first name.
    is_prose = (
        not sheet.columns and len(filled) > 1 and not re.search(r",[^\s,]", "\n".join(sample))
    )
    is_one_column = len(sheet.header) == 1 or is_prose
    if is_one_column and separator == ",":  # "MARTIN, Léa" is one name.
        rows = [(line, [", ".join(filter(None, cells))]) for line, cells in sheet.rows]
        if sheet.columns or all(sum(map(bool, cells)) <= 2 for _, cells in sheet.rows):
            return replace(sheet, rows=rows)
    if not sheet.columns and len(filled) == 1:  # Names pasted on one line.
        names = [(line, [cell]) for line, cells in sheet.rows for cell in cells if cell]
        return replace(sheet, rows=names)
    return sheet


def _markup_rows(text: str) -> list[Line]:
    """Some school programs save an HTML or XML table under the name `.xls`."""
    rows, merged = [], dict[int, int]()
    for line, row in enumerate(re.split(r"(?i)<(?:tr|row)\b", text)[1:], 1):
        cells: list[str] = []
        for part in re.split(r"(?i)<(?:td|th|cell)\b", row)[1:]:
            while merged.get(len(cells), 0) > line:
                cells.append(DITTO)
            merged[len(cells)] = line + _span("rowspan", part)
            cells.append(html.unescape(re.sub("<[^<>]*>", "", "<" + part)).strip())
            cells += [""] * (_span("colspan", part) - 1)
        while cells and merged.get(len(cells), 0) > line:
            cells.append(DITTO)
        rows += [(line, cells)] if any(cells) else []
        if len(rows) > 3 * MAX_PUPILS:  # More rows than this are refused.
            break
    return rows


def _span(attribute: str, cell: str) -> int:
    found = re.match(rf"(?i)[^>]{{0,500}}?{attribute}=\W?(\d\d?)\b", cell)
    return int(found[1]) if found else 1
