"""Run as a script: a workbook on standard input, blocks of its rows as lines of JSON on output.

A few bytes of workbook can claim billions of cells, so it is read in a process that may fail.
"""

import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

NOT_A_WORKBOOK = 3
MOST_CELLS = 4_000_000
MOST_MEMORY = 1 << 30
LARGEST_PIECE = 60_000_000
_BLOCK_BYTES = 2_000_000
_ROWS_START, _ROW_END, _SHEET_END = b"<sheetData>", b"</row>", b"</sheetData></worksheet>"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_EMPTY_SHEET = b"<worksheet>" + _ROWS_START + _SHEET_END


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _pieces(raw: bytes) -> Iterator[tuple[bytes, float]]:
    """Workbooks that hold the rows between them, each with the share that came before it.

    Calamine takes about 100 bytes for each cell of a sheet, so a long one is given in blocks.
    """
    if not raw.startswith(b"PK") or not is_zipfile(io.BytesIO(raw)):
        yield raw, 0
        return
    book = ZipFile(io.BytesIO(raw))
    sizes = {part.filename: part.file_size for part in book.infolist()}
    long = [
        name
        for name, size in sizes.items()
        if size > _BLOCK_BYTES and _ROWS_START in book.open(name).read(_BLOCK_BYTES)
    ]
    if sum(size for name, size in sizes.items() if name not in long) > LARGEST_PIECE:
        raise MemoryError
    if not long:
        yield raw, 0
        return
    parts = {name: _EMPTY_SHEET if name in long else book.read(name) for name in sizes}
    yield _zipped(parts), 0
    parts |= {name: _EMPTY_SHEET for name, content in parts.items() if _ROWS_START in content}
    done = 0
    for name in long:
        for block in _blocks(book.open(name)):
            yield _zipped(parts | {name: block}), min(1, done / sum(sizes.values()))
            done += _BLOCK_BYTES


def _blocks(sheet: IO[bytes]) -> Iterator[bytes]:
    head, _, rest = sheet.read(_BLOCK_BYTES).partition(_ROWS_START)
    while more := sheet.read(_BLOCK_BYTES):
        rows, end, rest = rest.rpartition(_ROW_END)
        yield head + _ROWS_START + rows + end + _SHEET_END
        if len(rest := rest + more) > LARGEST_PIECE:
            raise MemoryError
    yield head + _ROWS_START + rest


def _zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return file.getvalue()


def _merged_in_ods(raw: bytes, name: str) -> Iterator[tuple[int, int, int]]:
    """The first row, column and last row of each merged cell, which calamine does not give."""
    for table in fromstring(ZipFile(io.BytesIO(raw)).read("content.xml")).iter(f"{_ODS}table"):
        line = 0
        for row in table.iter(f"{_ODS}table-row") if table.get(f"{_ODS}name") == name else ():
            column = 0
            for cell in row:
                if height := cell.get(f"{_ODS}number-rows-spanned"):
                    yield line, column, line + int(height) - 1
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            line += int(row.get(f"{_ODS}number-rows-repeated", 1))


def _print_rows(piece: bytes, share: float, is_whole: bool, ditto: str) -> None:
    """A `ditto` mark, if given, stands in each cell that is merged with the one above."""
    workbook, cells = CalamineWorkbook.from_filelike(io.BytesIO(piece)), 0
    hidden = {
        one.name for one in workbook.sheets_metadata if one.visible != SheetVisibleEnum.Visible
    }
    for name in workbook.sheet_names:
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=bool(ditto))
            ranges = sheet.merged_cell_ranges if ditto else []
            merged = [(first, column, last) for (first, column), (last, _) in ranges]
        except MergedCellsNotSupported:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            merged = list(_merged_in_ods(piece, name))
        if (cells := cells + sheet.height * sheet.width) > MOST_CELLS:
            raise MemoryError
        top, left = sheet.start or (0, 0)
        # Rows start at the first column in use, which may differ from block to block.
        margin = [] if is_whole else [""] * left
        lines = enumerate(sheet.to_python(), start=top + 1)
        rows = [(line, [*margin, *map(_text, row)]) for line, row in lines if any(row)]
        if ditto and is_whole:
            by_line = dict(rows)
            for first, column, last in merged:
                for line in range(first + 2, min(last + 1, top + sheet.height) + 1):
                    if 0 <= column - left < len(row := by_line.get(line, [])):
                        row[column - left] = row[column - left] or ditto
        print(json.dumps([name, rows, share, name in hidden]), flush=True)


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    try:
        raw = sys.stdin.buffer.read()
        for piece, share in _pieces(raw):
            _print_rows(piece, share, piece is raw, ditto=json.loads(sys.argv[1]))
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ParseError) as error:
        sys.exit(1 if "limit exceeded" in str(error) else NOT_A_WORKBOOK)


if __name__ == "__main__":
    main()
