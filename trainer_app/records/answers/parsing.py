"""Answers in a CSV file, as any spreadsheet may have saved it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter, itemgetter

from exercises.messages import Message, quoted, say
from trainer_app.records.answers.rows import COLUMNS, PAPER, Row
from trainer_app.records.storage.times import AmbiguousDateError, is_day_first, read_time
from trainer_app.spreadsheets.csv_files import Table, find_table, fold, whole_number

REQUIRED = ("id", "time", "question", "attempt", "correct")
# No blank can stand for these: 0 is a real answer.
_NEVER_BLANK = ("expected", "answer")
_NUMBERS = [
    (COLUMNS.index(name), name) for name in (*_NEVER_BLANK, "attempt", "correct", "help", "ms")
]
_KEYWORDS = ("mode", "level", "kind", "skill")
_keywords_of = attrgetter(*_KEYWORDS)
_TRUTHS = {"true": 1, "vrai": 1, "wahr": 1, "false": 0, "faux": 0, "falsch": 0}
_TOTALS = re.compile(
    r"((grand|sous|sub) ?)?tota(l|ls|ux)|sum|count|average|mean|somme|moyenne|nombre|resultat"
    r"|(gesamt|zwischen)?(summe|ergebnis)|(ins)?gesamt|anzahl|mittelwert|durchschnitt"
)
_DATE = re.compile(r"\d[-/.: ]\w+[-/.: ]\d")


class _BadCellError(ValueError):
    """Its arguments are the column and the cell."""


class _ShortRowError(ValueError):
    pass


@dataclass
class Answers:
    """A file's rows by id, and why its other lines cannot be read. A doubled id counts once."""

    rows: dict[str, Row] = field(default_factory=dict)
    problems: list[Message] = field(default_factory=list)
    lost_columns: list[str] = field(default_factory=list)
    # Whether the file has cells outside the standard columns, or a title.
    has_remarks: bool = False


def parse_answers(text: str, file: str) -> Answers:
    return answers_in(find_table(text, REQUIRED), file) if text.strip() else Answers()


def answers_in(table: Table | None, file: str, is_edited: bool = False) -> Answers:
    """`is_edited` asks more of a file from a spreadsheet. Kept records must open as they are."""
    if table is None:
        return Answers(problems=[say("problem.no_header", file=file, columns=", ".join(REQUIRED))])
    if lost := [name for name in _NEVER_BLANK if name not in table.names]:
        return Answers(problems=[say("problem.no_column", file=file, column=one) for one in lost])
    # A column that the file lacks is read from an empty cell that is put at each line's end.
    places = [table.names.index(name) if name in table.names else -1 for name in COLUMNS]
    in_order, needed, answers = itemgetter(*places), max(places) + 1, Answers()
    answers.lost_columns = [name for name in COLUMNS if name not in table.names]
    answers.has_remarks = any(
        len(cells) > len(COLUMNS) - len(answers.lost_columns) for _, cells in table.rows
    ) or bool(table.rows and table.rows[0][0] > 2)
    times = (cells[places[1]] for _, cells in table.rows if len(cells) >= needed)
    day_first = is_day_first([time for time in times if time[4:5] != "-"])
    for line, cells in table.rows:
        try:
            if len(cells) < needed:
                raise _ShortRowError
            if cells != table.header:
                row = row_from_cells(in_order([*cells, ""]), day_first)
                answers.rows.setdefault(row.id, _checked(row) if is_edited else row)
        except (_ShortRowError, AmbiguousDateError, _BadCellError) as error:
            if _is_a_total(dict(zip(table.names, cells, strict=False))):
                answers.has_remarks = True
            else:
                answers.problems.append(_problem(error, file, line))
    return answers


def _checked(row: Row) -> Row:
    if not row.question:
        raise _BadCellError("question", "")
    mode, level, kind, skill = plain = _plain_keywords(typed := _keywords_of(row))
    return row if plain == typed else row._replace(mode=mode, level=level, kind=kind, skill=skill)


@lru_cache(maxsize=1024)
def _plain_keywords(cells: tuple[str, ...]) -> tuple[str, ...]:
    """A word that is typed again may get a capital or a full stop."""
    for column, cell in zip(_KEYWORDS, cells, strict=True):
        if not cell.isprintable():
            raise _BadCellError(column, cell)
    return tuple(unicodedata.normalize("NFKC", cell).lower().rstrip(".") for cell in cells)


def _is_a_total(cells: dict[str, str]) -> bool:
    """A spreadsheet's line of sums has no date. It has a label, or else nothing but numbers."""
    if _DATE.search(cells.get("time", "")):
        return False
    words = [folded for cell in cells.values() if (folded := fold(cell)) and folded[0].isalpha()]
    if words:
        return bool(_TOTALS.fullmatch(words[0]) or _TOTALS.fullmatch(words[0].split()[0]))
    return not any(map(cells.get, ("id", "time", "question")))


def _problem(error: ValueError, file: str, line: int) -> Message:
    if isinstance(error, _ShortRowError):
        return say("problem.short_row", file=file, line=line)
    if isinstance(error, AmbiguousDateError):
        return say("problem.ambiguous_date", file=file, line=line, value=quoted(error))
    column, cell = error.args
    if not cell:
        return say("problem.empty_cell", file=file, line=line, column=column)
    return say("problem.bad_cell", file=file, line=line, column=column, value=quoted(cell))


def row_from_cells(cells: Sequence[str], day_first: bool | None = None) -> Row:
    """Read cells in the standard order, or raise ValueError."""
    values: list[object] = list(cells)
    if not cells[0][:1].isalpha() or not cells[0].isprintable():
        raise _BadCellError("id", cells[0])
    try:
        values[1] = read_time(cells[1], cells[0], day_first)
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError, OSError) as error:
        raise _BadCellError("time", cells[1]) from error
    for place, name in _NUMBERS:
        values[place] = _number(name, cells[place])
    row = Row._make(values)
    if row.answer is None and row.mode != PAPER:
        raise _BadCellError("answer", "")
    return row


@lru_cache(maxsize=32768)
def _number(column: str, cell: str) -> int | None:
    if not cell and column in ("answer", "help", "ms"):
        return None if column == "answer" else 0
    try:
        number = whole_number(cell)
    except ValueError as error:
        if column == "correct" and cell.lower() in _TRUTHS:
            return _TRUTHS[cell.lower()]
        raise _BadCellError(column, cell) from error
    if (column == "attempt" and number < 1) or (column == "correct" and number > 1):
        raise _BadCellError(column, cell)
    return number
