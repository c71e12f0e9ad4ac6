"""A class list's cells, from any kind of file or from pasted text."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from exercises.messages import YamsError
from trainer_app.records.school.pupils import MAX_PUPILS
from trainer_app.rosters.columns import Columns, recognise
from trainer_app.rosters.encodings import decode_list
from trainer_app.spreadsheets.csv_files import (
    SEPARATORS,
    Line,
    from_text,
    split_lines,
    split_rows,
)
from trainer_app.spreadsheets.workbooks import is_workbook, read_workbook

LARGEST_FILE = 5 * 1024 * 1024
_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 300


@dataclass(frozen=True)
class Sheet:
    """`columns` is None, and `header` empty, where no row was recognised as a header."""

    name: str
    header: list[str]
    columns: Columns | None
    rows: list[Line]
    above: Sequence[Line] = ()
    # The level that a heading gives to all the rows.
    level: str | None = None
    header_number: int = 0


def read_sheets(raw: bytes, file: str) -> list[Sheet]:
    """The sheets that have a header or, if none has, the first that has any cell."""
    if len(raw) > LARGEST_FILE:
        raise YamsError("error.too_large", file=file, limit="5 MB")
    if is_workbook(raw):
        sheets = [
            _sheet(name, [(line, list(map(from_text, cells))) for line, cells in rows])
            for name, rows in read_workbook(raw, file).items()
            if rows
        ]
    else:
        sheets = [_from_text(raw, file)]
    sheets = [sheet for sheet in sheets if sheet.columns] or sheets[:1]
    if sum(len(sheet.rows) for sheet in sheets) > 2 * MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    if not any(sheet.rows for sheet in sheets):
        raise YamsError("error.list_empty", file=file)
    return sheets


def _sheet(name: str, rows: list[Line]) -> Sheet:
    found = [
        (recognise(cells[:_MOST_COLUMNS]), at)
        for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADER])
    ]
    # A title such as "Élèves" may stand above the real header, which names more columns.
    headers = [(c.count, c.names == "first", -at, c) for c, at in found if c]
    if not headers:
        return Sheet(name, [], None, rows)
    *_, above, columns = max(headers, key=lambda header: header[:3])
    return Sheet(
        name, rows[-above][1], columns, rows[1 - above :], rows[:-above], None, rows[-above][0]
    )


def _from_text(raw: bytes, file: str) -> Sheet:
    text = decode_list(raw)
    if raw.startswith(b"%PDF") or len(re.findall("[\0-\x08]", text[:2000])) > 5:
        raise YamsError("error.not_a_list", file=file)
    if re.search(r"<table[\s>]", text[:20_000], re.IGNORECASE):
        return _sheet("", _markup_rows(text))
    return _split(text)


def _split(text: str) -> Sheet:
    lines = split_lines(text.replace("\0", "").rstrip("\x1a"))
    filled = [line for line in lines if line.strip(SEPARATORS + ' "')]
    if len(filled) > 2 * MAX_PUPILS:
        raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    sample = [line[:10_000] for line in filled[:60]]

    def fitness(separator: str) -> tuple[int, bool, bool]:
        start = _sheet("", list(split_rows(sample, separator)))
        widths = Counter(len(cells) for _, cells in start.rows)
        usual = max(widths, key=widths.__getitem__, default=1)
        return start.columns.count if start.columns else 0, usual > 1, separator != ","

    separator = max(SEPARATORS, key=fitness)
    sheet = _sheet("", list(islice(split_rows(lines, separator), 3 * MAX_PUPILS)))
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
        return Sheet(
            "", [], None, [(1, [cell]) for _, cells in sheet.rows for cell in cells if cell]
        )
    return sheet


def _markup_rows(text: str) -> list[Line]:
    """Some school programs save an HTML or XML table under the name `.xls`."""
    rows = []
    for line, row in enumerate(re.split(r"(?i)<(?:tr|row)\b", text)[1 : 2 * MAX_PUPILS + 2], 1):
        parts = re.split(r"(?i)<(?:td|th|cell)\b", row)[1:]
        cells = [html.unescape(re.sub("<[^<>]*>", "", "<" + part)).strip() for part in parts]
        rows += [(line, cells)] if any(cells) else []
    return rows
