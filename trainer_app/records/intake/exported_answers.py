"""The answers in a workbook or a CSV file, by pupil. They are read a block at a time."""

from collections import defaultdict
from collections.abc import Iterator

from exercises.messages import YamsError
from trainer_app.files import decode
from trainer_app.long_jobs import report
from trainer_app.records.answers.parsing import REQUIRED
from trainer_app.records.answers.rows import Row
from trainer_app.records.intake.row_blocks import (
    BLOCK_BYTES,
    PackedRows,
    rows_in_blocks,
    whole_rows,
)
from trainer_app.records.school.pupils import MAX_PUPILS
from trainer_app.spreadsheets.csv_files import Table, encode_rows, find_table
from trainer_app.spreadsheets.workbooks import is_workbook, workbook_blocks

LARGEST_UNPACKED = 800_000_000


def rows_by_sender(raw: bytes, file: str) -> dict[str, PackedRows]:
    """A file with a damaged row is refused whole."""
    found: dict[str, PackedRows] = defaultdict(PackedRows)
    if is_workbook(raw):
        blocks = _workbook_rows(raw, file)
    else:
        blocks = rows_in_blocks(_texts(raw, file), file, is_edited=True)
    for rows in blocks:
        by_sender = defaultdict(list)
        for row in rows:
            by_sender[row.pupil].append(row)
        for sender, own in by_sender.items():
            found[sender].extend(own)
        if len(found) > MAX_PUPILS:
            raise YamsError("error.too_many_pupils", limit=MAX_PUPILS)
    return dict(found)


def _texts(raw: bytes, file: str) -> Iterator[str]:
    start = 0
    while start < len(raw):
        report("job.opening", start / len(raw))
        end = start + BLOCK_BYTES
        if end < len(raw):
            end = (raw.rfind(b"\n", start, end) + 1) or (raw.rfind(b"\r", start, end) + 1)
        if not end:
            raise YamsError("error.damaged_file", file=file)
        yield decode(raw[start:end])
        start = end


def _workbook_rows(raw: bytes, file: str) -> Iterator[list[Row]]:
    tables: dict[str, Table | None] = {}
    for sheet, lines in workbook_blocks(raw, file, LARGEST_UNPACKED):
        if lines and sheet not in tables:
            top = find_table(encode_rows(cells for _, cells in lines[:50]).decode(), REQUIRED)
            tables[sheet], lines = top, lines[len(lines[:50]) - len(top.rows) if top else 0 :]
        if table := tables.get(sheet):
            yield whole_rows(table._replace(rows=lines), file, is_edited=True)
    if not any(tables.values()):
        whole_rows(None, file)
