"""The answers in a workbook or a CSV file, by pupil. A whole class's are read a block at a time."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator

from exercises.messages import YamsError
from trainer_app.files import decode
from trainer_app.records.answers.rows import (
    COLUMNS,
    HEADER,
    REQUIRED,
    Row,
    is_appendable,
    parse_answers,
)
from trainer_app.records.spreadsheets.csv_files import (
    Line,
    encode_rows,
    find_table,
    split_lines,
    split_rows,
)
from trainer_app.records.spreadsheets.workbooks import is_workbook, workbook_blocks
from trainer_app.records.storage.long_jobs import report

LARGEST_UNPACKED = 800_000_000
_BLOCK_BYTES = 500_000


class PackedRows(Collection[Row]):
    """A pupil's rows, each id once. They stay compressed until they are used."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._count: int | None = 0

    def extend(self, rows: list[Row]) -> None:
        self._blocks.append(zlib.compress(encode_rows(row.cells for row in rows), 1))
        self._count = None

    def __iter__(self) -> Iterator[Row]:
        rows = parse_answers(HEADER + b"".join(map(zlib.decompress, self._blocks)), "").rows
        self._count = len(rows)
        return iter(rows)

    def __len__(self) -> int:
        return sum(1 for _ in self) if self._count is None else self._count

    def __contains__(self, row: object) -> bool:
        return row in list(self)


def rows_by_sender(raw: bytes, file: str) -> dict[str, PackedRows]:
    """A file with a damaged row is refused whole."""
    found: dict[str, PackedRows] = defaultdict(PackedRows)
    for rows in _blocks(raw, file):
        by_sender = defaultdict(list)
        for row in rows:
            by_sender[row.pupil].append(row)
        for sender, own in by_sender.items():
            found[sender].extend(own)
    return dict(found)


def whole_rows(raw: bytes, file: str, line_numbers: list[int] | None = None) -> list[Row]:
    """`line_numbers` are those of these lines in the file that they were cut from."""
    answers = parse_answers(raw, file)
    for problem in answers.problems:
        if problem.key != "problem.doubled":
            values = dict(problem.values)
            if line_numbers and isinstance(line := values.get("line"), int):
                values["line"] = line_numbers[min(line, len(line_numbers)) - 1]
            raise YamsError(problem.key, **values)
    return answers.rows


def _blocks(raw: bytes, file: str) -> Iterator[list[Row]]:
    if is_workbook(raw):
        blocks = workbook_blocks(raw, file, LARGEST_UNPACKED)
    elif is_appendable(raw) and len(raw) > _BLOCK_BYTES:
        blocks = _csv_blocks(raw)
    else:
        yield whole_rows(raw, file)
        return
    headers: dict[str, Line | None] = {}
    for sheet, lines in blocks:
        if lines and sheet not in headers:
            table = find_table(encode_rows(cells for _, cells in lines[:50]).decode(), REQUIRED)
            below = table.first_number - 1 if table else 0
            headers[sheet], lines = lines[below - 1] if table else None, lines[below:]
        if header := headers.get(sheet):
            yield _rows_under(header, lines, file)
    if not any(headers.values()):
        raise YamsError("problem.no_header", file=file, columns=", ".join(REQUIRED))


def _rows_under(header: Line, lines: list[Line], file: str) -> list[Row]:
    # Without the columns that an export adds, rows are read several times faster.
    titles = header[1]
    width = len(COLUMNS) if tuple(titles[: len(COLUMNS)]) == COLUMNS else len(titles)
    table = [header, *lines]
    rows = (cells[:width] for _, cells in table)
    return whole_rows(encode_rows(rows), file, [number for number, _ in table])


def _csv_blocks(raw: bytes) -> Iterator[tuple[str, list[Line]]]:
    start, number = 0, 1
    while start < len(raw):
        report("job.opening", start / len(raw))
        end = raw.find(b"\r\n", start + _BLOCK_BYTES) + 2
        end = end if end > start + 1 else len(raw)
        lines = split_lines(decode(raw[start:end]))
        yield "", list(split_rows(lines, ";", number))
        start, number = end, number + len(lines) - 1
