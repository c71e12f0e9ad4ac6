"""The cells of an XLSX, XLS or ODS file."""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Timer

from exercises.messages import YamsError
from trainer_app.long_jobs import report
from trainer_app.spreadsheets import workbook_cells
from trainer_app.spreadsheets.csv_files import DITTO, Line

LARGEST_UNPACKED = 60_000_000
SECONDS_FOR_A_BLOCK = 10
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_as_shown(raw: bytes, file: str) -> tuple[dict[str, list[Line]], set[str]]:
    """Each sheet's rows, with ditto marks down merged cells, and the names of hidden sheets."""
    sheets: dict[str, list[Line]] = {}
    cells, hidden = 0, set()
    for name, rows, is_hidden in _blocks(raw, file, LARGEST_UNPACKED, DITTO):
        if (cells := cells + sum(len(row) for _, row in rows)) > workbook_cells.MOST_CELLS:
            raise YamsError("error.workbook_swells", file=file)
        sheets.setdefault(name, []).extend(rows)
        hidden |= {name} if is_hidden else set()
    return sheets, hidden


def workbook_blocks(raw: bytes, file: str, largest: int) -> Iterator[tuple[str, list[Line]]]:
    """A sheet's name and some of its rows, in their order. `largest` is in bytes, unpacked."""
    for name, rows, _ in _blocks(raw, file, largest, ""):
        yield name, rows


def _blocks(
    raw: bytes, file: str, largest: int, ditto: str
) -> Iterator[tuple[str, list[Line], bool]]:
    if _unpacked_size(raw, file) > largest:
        raise YamsError("error.workbook_swells", file=file)
    command = [sys.executable, "-P", workbook_cells.__file__, json.dumps(ditto)]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as reader:
        assert reader.stdin
        with suppress(OSError), reader.stdin:
            reader.stdin.write(raw)
        while (block := _next_line(reader)).endswith(b"\n"):
            name, rows, share, is_hidden = json.loads(block)
            report("job.opening", share)
            yield name, [(line, cells) for line, cells in rows], is_hidden
    if reader.returncode == workbook_cells.NOT_A_WORKBOOK:
        raise YamsError("error.not_a_workbook", file=file)
    if reader.returncode:
        raise YamsError("error.workbook_swells", file=file)


def _next_line(reader: "Popen[bytes]") -> bytes:
    assert reader.stdout
    limit = Timer(SECONDS_FOR_A_BLOCK, reader.kill)
    limit.start()
    try:
        return reader.stdout.readline()
    finally:
        limit.cancel()


def _unpacked_size(raw: bytes, file: str) -> int:
    if not raw.startswith(_ZIP):
        return len(raw)
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise YamsError("error.not_a_workbook", file=file) from error
