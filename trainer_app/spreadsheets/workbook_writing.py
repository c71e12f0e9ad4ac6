"""An XLSX file, written row by row."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

Cells = Sequence[str | int]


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
    """XlsxWriter's own `write_row` takes "{=1+1}" for a formula, whatever its options."""
    for line, cells in enumerate(rows):
        for place, cell in enumerate(cells):
            if cell != "":
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(line, place, cell)


def _close_files(sheet: Worksheet) -> None:
    """A failure leaves the sheet's temporary files open, and Windows cannot remove an open file."""
    for file in (sheet.row_data_fh, sheet.fh):
        with suppress(OSError):
            file.close()
