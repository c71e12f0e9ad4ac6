"""An XLSX file, written row by row."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

Cells = Sequence[str | int]
# XlsxWriter escapes the first four, and marks a cell that begins or ends with a space.
_NOT_PLAIN = ("&", "<", ">", "_x", "| ", " |")
_LONGEST_PLAIN_ROW = 10_000


def write_workbook(file: IO[bytes], sheets: Iterable[tuple[str, Iterable[Cells]]]) -> None:
    """Each sheet has a name and rows of cells. The first row is bold and stays in view."""
    with TemporaryDirectory(prefix="yams-") as scratch, ExitStack() as closing:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        for name, rows in sheets:
            sheet = book.add_worksheet(name)
            closing.callback(_close_files, sheet)
            sheet.set_column("A:Z", 18)
            sheet.set_row(0, cell_format=book.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            _write_rows(sheet, rows)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # It wraps the OSError that callers explain.


def _write_rows(sheet: Worksheet, rows: Iterable[Cells]) -> None:
    """A row with nothing to escape skips XlsxWriter's work on each cell, which is slow.

    That relies on the library's private parts, so its minor version is pinned.
    """
    for line, cells in enumerate(rows):
        if line and _is_plain(cells):
            sheet._write_single_row(line)  # XlsxWriter may still hold the row above.
            sheet._check_dimensions(line, len(cells) - 1)
            sheet.fh.write(_plain_row(str(line + 1), cells))
        else:
            _write_cells(sheet, line, cells)


def _write_cells(sheet: Worksheet, line: int, cells: Cells) -> None:
    """XlsxWriter's own `write_row` takes "{=1+1}" for a formula, whatever its options."""
    for place, cell in enumerate(cells):
        if cell != "":
            write = sheet.write_string if isinstance(cell, str) else sheet.write_number
            write(line, place, cell)


def _is_plain(cells: Cells) -> bool:
    text = "|".join(["", *[cell for cell in cells if isinstance(cell, str)], ""])
    is_small = 0 < len(cells) <= len(ascii_uppercase) and len(text) < _LONGEST_PLAIN_ROW
    return is_small and text.isprintable() and not any(map(text.__contains__, _NOT_PLAIN))


def _plain_row(number: str, cells: Cells) -> str:
    parts = [
        f'<c r="{column}{number}" t="inlineStr"><is><t>{cell}</t></is></c>'
        if isinstance(cell, str)
        else f'<c r="{column}{number}"><v>{cell:.16G}</v></c>'
        for column, cell in zip(ascii_uppercase, cells, strict=False)
        if cell != ""
    ]
    return f'<row r="{number}">{"".join(parts)}</row>'


def _close_files(sheet: Worksheet) -> None:
    """A failure leaves the sheet's temporary files open, and Windows cannot remove an open file."""
    for file in (sheet.row_data_fh, sheet.fh):
        with suppress(OSError):
            file.close()
