"""Many answers in little memory: they are read a block at a time, and kept compressed."""

import pickle
import zlib
from collections.abc import Collection, Iterable, Iterator

from exercises.messages import YamsError
from trainer_app.records.answers.parsing import REQUIRED, answers_in
from trainer_app.records.answers.rows import Row
from trainer_app.spreadsheets.csv_files import Table, find_table, split_lines, split_rows

BLOCK_BYTES = 200_000


class PackedRows(Collection[Row]):
    """A pupil's rows, each id once. They stay compressed until they are used."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._count: int | None = 0

    def extend(self, rows: list[Row]) -> None:
        self._blocks.append(zlib.compress(pickle.dumps(list(map(tuple, rows))), 1))
        self._count = None

    def __iter__(self) -> Iterator[Row]:
        blocks = (pickle.loads(zlib.decompress(block)) for block in reversed(self._blocks))
        rows = {cells[0]: cells for block in blocks for cells in block}
        self._count = len(rows)
        return map(Row._make, sorted(rows.values()))

    def __len__(self) -> int:
        return sum(1 for _ in self) if self._count is None else self._count

    def __contains__(self, row: object) -> bool:
        return row in list(self)


def rows_in_blocks(texts: Iterable[str], file: str, is_edited: bool = False) -> Iterator[list[Row]]:
    """`texts` are a CSV file's blocks of whole lines. The first has its header."""
    table, number = None, 1
    for text in texts:
        lines = split_lines(text)
        if table:
            rows = [] if text.isspace() else list(split_rows(lines, table.separator, number))
            table = table._replace(rows=rows)
        else:
            table = find_table(text, REQUIRED)
        yield whole_rows(table, file, is_edited)
        number += len(lines) - 1


def whole_rows(table: Table | None, file: str, is_edited: bool = False) -> list[Row]:
    answers = answers_in(table, file, is_edited)
    if answers.problems:
        raise YamsError(answers.problems[0].key, **answers.problems[0].values)
    return list(answers.rows.values())
