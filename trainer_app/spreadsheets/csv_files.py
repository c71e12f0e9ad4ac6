"""CSV files that a spreadsheet opens with a double click, and reading what it saves."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

BOM = "\ufeff".encode()
SEPARATORS = ";,\t|"
DITTO = "〃"
_LINES_ABOVE_HEADER = 50
_LINES_IN_A_CELL = 20
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
# The sign comes first and the cell's start is checked behind it, which is twice as quick.
_MAY_HOLD_A_FORMULA = re.compile(r"""['=+\-@\t\r](?<=[;\n"].)(?<![;\n]\r)""")
_GROUPED = re.compile(r"[0-9]{1,3}([ ,.'’\u00a0\u202f][0-9]{3})+")
_WHOLE = re.compile(r"([0-9]{1,15})([.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?0?[0-9]")

Line = tuple[int, list[str]]


class Table(NamedTuple):
    """`names` are the header's cells, folded. `rows` are those below it, with their numbers."""

    header: list[str]
    names: list[str]
    separator: str
    rows: list[Line]


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def encode_rows(rows: Iterable[Sequence[object]]) -> bytes:
    text = _joined(table := list(rows))
    if _MAY_HOLD_A_FORMULA.search("\n" + text):
        text = _joined(["" if one is None else as_text(str(one)) for one in row] for row in table)
    return text.encode()


def _joined(rows: Iterable[Sequence[object]]) -> str:
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    return text.getvalue()


def fold(text: str) -> str:
    """Without case, accents or punctuation, to compare what people type."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", plain))


def whole_number(cell: str) -> int:
    """Read `1234`, `1 234`, `1234,00` or `1.234E+03`, or raise ValueError."""
    if cell.isdecimal() and len(cell) <= 15:
        return int(cell)
    if _GROUPED.fullmatch(cell):
        return int(re.sub("[^0-9]", "", cell))
    if match := _WHOLE.fullmatch(cell):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    raise ValueError(cell)


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def find_table(text: str, required: Collection[str]) -> Table | None:
    """The table under the first line that has the required columns, whatever separates them."""
    lines = split_lines(text)
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], start=1):
        for separator in SEPARATORS:
            header = _cells(line[:10_000], separator) or []
            names = [fold(cell).replace(" ", "_") for cell in header]
            if set(required) <= set(names):
                rows = split_rows(lines[number:], separator, number + 1)
                return Table(header, names, separator, list(rows))
    return None


def split_rows(
    lines: list[str], separator: str, first_number: int = 1, is_typed: bool = False
) -> Iterator[Line]:
    """The rows that are not empty. A stray quote spoils its own line, and no other.

    In a table that `is_typed` by hand, a quote alone in its cell is a ditto mark.
    """
    place = width = 0
    while place < len(lines):
        if not lines[place].replace('""', "").strip(separator):
            place += 1
            continue
        line = _with_dittos(lines[place], separator) if is_typed else lines[place]
        cells, length = _cells(line, separator), 1
        if cells is None:
            cells, length = _cells_over_lines(lines[place : place + _LINES_IN_A_CELL], separator)
        if is_typed and '"' in line:
            plain = [cell.strip() for cell in line.split(separator)]
            is_misfit = len(cells) != len(plain) == width and f"{separator} " not in line
            if is_misfit or (length > 1 and _swallows_a_row(cells, separator)):
                cells, length = plain, 1
        width = len(cells)
        if any(cells):
            yield first_number + place, cells
        place += length


def _with_dittos(line: str, separator: str) -> str:
    cells = [DITTO if cell.strip() == '"' else cell for cell in line.split(separator)]
    opens = any(cell.lstrip().startswith('"') and cell.count('"') % 2 for cell in cells)
    return line if opens else separator.join(cells)


def _swallows_a_row(cells: list[str], separator: str) -> bool:
    """Two stray quotes hold most of a row's separators. In prose, a space follows each."""
    inside = sum(cell.count(separator) - cell.count(f"{separator} ") for cell in cells)
    return len(cells) == 1 or 2 * inside >= len(cells)


def _cells(line: str, separator: str) -> list[str] | None:
    if '"' not in line:
        cells = line.split(separator)
    else:
        try:
            cells = next(
                csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            return None
    if "'" in line:
        return [from_text(cell.strip()) for cell in cells]
    return list(map(str.strip, cells))


def _cells_over_lines(lines: list[str], separator: str) -> tuple[list[str], int]:
    for length in range(2, len(lines) + 1):
        cells = _cells("\n".join(lines[:length]), separator)
        if cells == [""]:  # Lone quotes are no empty cell, and a file of them is no empty table.
            break
        # Two stray quotes would make one cell of all the rows between them.
        if cells and all(cell.count(separator) < 10 for cell in cells):
            return cells, length
    return [cell.strip() for cell in lines[0].split(separator)], 1
