"""One row of an answers file, and a whole file's worth as any spreadsheet saves it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise, repeat
from operator import attrgetter
from typing import NamedTuple, TypedDict, cast

from exercises.messages import Message, quoted, say
from exercises.play.activities import Setup
from exercises.play.players import Player
from exercises.questions.asking import Attempt
from exercises.questions.question import Question
from exercises.tutor.diagnosis import diagnose
from trainer_app.files import decode
from trainer_app.records.spreadsheets.csv_files import (
    BOM,
    Table,
    encode_rows,
    find_table,
    whole_number,
)
from trainer_app.records.storage.times import AmbiguousDateError, is_day_first, own_times, read_time

# The mode of a marked sheet's rows, and the error of an item that was left empty there.
PAPER, BLANK = "paper", "blank"


class Row(NamedTuple):
    id: str
    time: datetime
    pupil: str
    game: str
    mode: str
    rules: str
    level: str
    kind: str
    skill: str
    dice: str
    box: str
    question: str
    expected: int
    # None on paper, unless the teacher has seen or copied the number.
    answer: int | None
    attempt: int
    correct: int
    error: str
    help: int
    ms: int

    @property
    def details(self) -> tuple[str | int, ...]:
        """The columns from `game` on. What paper does not tell is left empty."""
        if self.mode != PAPER:
            return cast(tuple[str | int, ...], self[3:])
        answer = "" if self.answer is None else self.answer
        return (*self[3:13], answer, *self[14:-1], self.ms or "")

    @property
    def cells(self) -> list[str]:
        return [self.id, self.time.isoformat(), self.pupil, *map(str, self.details)]


class QuestionCells(TypedDict):
    """The columns that the question alone fills, on screen or on paper."""

    kind: str
    skill: str
    dice: str
    box: str
    question: str
    expected: int


COLUMNS = Row._fields
HEADER = BOM + encode_rows([COLUMNS])
REQUIRED = ("id", "time", "question", "attempt", "correct")
_NUMBERS = [name for name, kind in Row.__annotations__.items() if kind in (int, int | None)]
# What stands for a column that a file lacks.
_BLANKS = {name: "0" if name in _NUMBERS else "" for name in COLUMNS}
# No blank can stand for these: 0 is a real answer.
_NEVER_BLANK = ("expected", "answer")
_MAY_BE_EMPTY = ("help", "ms")
_TRUTHS = {"true": 1, "vrai": 1, "wahr": 1, "false": 0, "faux": 0, "falsch": 0}


class _BadCellError(ValueError):
    """Its arguments are the column and the cell."""


@dataclass
class Answers:
    """What a file holds: its rows in the order of their ids, and the lines it cannot read."""

    rows: list[Row] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    has_header: bool = True
    was_in_order: bool = True
    added_columns: list[str] = field(default_factory=list)
    added_cells: dict[str, list[str]] = field(default_factory=dict)
    unread: list[list[str]] = field(default_factory=list)
    lost_columns: list[str] = field(default_factory=list)

    def is_standard(self, raw: bytes) -> bool:
        """Whether `raw`, which these were read from, is just as the app would write it."""
        if not is_appendable(raw) or not self.was_in_order:
            return False
        if self.added_columns or self.unread or raw.count(b"\n") != len(self.rows) + 1:
            return raw == self.encoded()
        # Encoding takes longer than reading. A spreadsheet spells whole columns its own way, so
        # the first rows tell.
        return raw.startswith(Answers(self.rows[:20]).encoded())

    def encoded(self) -> bytes:
        """The standard form, with the added columns and the unread lines kept."""
        blank = [""] * len(self.added_columns)
        rows = (row.cells + self.added_cells.get(row.id, blank) for row in self.rows)
        return BOM + encode_rows([[*COLUMNS, *self.added_columns], *self.unread, *rows])


def is_appendable(raw: bytes) -> bool:
    """It has the standard encoding, separator and columns, and its last line is whole."""
    return raw.startswith((HEADER, HEADER[:-2] + b";")) and raw.endswith(b"\r\n")


def row_of(
    attempt: Attempt,
    player: Player,
    setup: Setup,
    game_id: str,
    time: datetime,
    ms: int,
    row_id: str,
) -> Row:
    question = attempt.question
    return Row(
        id=row_id,
        time=time,
        pupil=player.pupil,
        game=game_id,
        mode=setup.mode.value,
        rules="" if setup.drills else setup.rules.id,
        level=player.level,
        **question_cells(question),
        answer=attempt.typed,
        attempt=attempt.number,
        correct=int(attempt.is_right),
        error=diagnose(question, attempt.typed) or "",
        help=int(attempt.help),
        ms=ms,
    )


def question_cells(question: Question) -> QuestionCells:
    return QuestionCells(
        kind=question.kind.value,
        skill=question.skill.value,
        dice=f"[{' '.join(map(str, question.dice))}]" if question.dice else "",
        box=question.box.id if question.box else "",
        question=question.text,
        expected=question.answer,
    )


def row_from_cells(cells: Sequence[str], day_first: bool | None = None) -> Row:
    """Read cells in the standard order, or raise ValueError."""
    return _read_rows([[cell] for cell in cells], day_first)[0]


def parse_answers(raw: bytes, file: str) -> Answers:
    text = decode(raw)
    if not text.strip():
        return Answers()
    table = find_table(text, REQUIRED)
    if table is None:
        problem = say("problem.no_header", file=file, columns=", ".join(REQUIRED))
        return Answers(problems=[problem], has_header=False)
    if lost := [name for name in _NEVER_BLANK if name not in table.names]:
        problems = [say("problem.no_column", file=file, column=name) for name in lost]
        return Answers(problems=problems, has_header=False)
    return _read_at_once(table) or _read_line_by_line(table, file)


def in_id_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=attrgetter("id"))


def _read_rows(columns: Sequence[Sequence[str]], day_first: bool | None = None) -> list[Row]:
    """Read the standard columns, of one line or of many, or raise ValueError at a bad cell."""
    cells = dict(zip(COLUMNS, columns, strict=True))
    for cell in cells["id"]:
        if not cell[:1].isalpha() or not cell.isprintable():
            raise _BadCellError("id", cell)
    if "" in cells["answer"]:
        pairs = zip(cells["mode"], cells["answer"], strict=True)
        if any(not answer and mode != PAPER for mode, answer in pairs):
            raise _BadCellError("answer", "")
    values: dict[str, Iterable[object]] = dict(cells)
    values["time"] = _times(cells["time"], cells["id"], day_first)
    for name in _NUMBERS:
        values[name] = _numbers(name, cells[name])
    # `Row._make` does the same, with a call of Python for each row.
    return list(map(tuple.__new__, repeat(Row), zip(*values.values(), strict=True)))


def _read_at_once(table: Table) -> Answers | None:
    """None if a line needs attention. Line by line, the class page would miss its aim by far."""
    if table.names != list(COLUMNS):
        return None
    rows: list[Row] = []
    try:
        for columns in table.plain_blocks():
            rows += _read_rows(columns)
    except ValueError:
        return None
    is_in_order = all(one.id < other.id for one, other in pairwise(rows))
    return Answers(rows) if is_in_order else None


def _read_line_by_line(table: Table, file: str) -> Answers:
    places = {name: table.names.index(name) for name in COLUMNS if name in table.names}
    needed, added = max(places.values()) + 1, _added_places(table, places.values())
    day_first = _day_order(table, places["time"])
    answers = Answers(added_columns=_cells_at(added, table.header))
    answers.lost_columns = [name for name in COLUMNS if name not in places]
    by_id: dict[str, Row] = {}
    for line, found in table.rows:
        if len(found) < needed:
            answers.problems.append(say("problem.short_row", file=file, line=line))
            answers.unread.append(found)
            continue
        cells = _in_standard_order(found, places)
        try:
            row = row_from_cells(cells, day_first)
        except ValueError as error:
            if found != table.header:
                answers.problems.append(_problem(error, file, line))
                answers.unread.append(cells + _cells_at(added, found))
            continue
        if by_id.setdefault(row.id, row) is not row:
            answers.problems.append(say("problem.doubled", file=file, line=line))
            answers.unread.append(row.cells + _cells_at(added, found))
        elif added:
            answers.added_cells[row.id] = _cells_at(added, found)
    answers.rows = in_id_order(by_id.values())
    answers.was_in_order = answers.rows == list(by_id.values())
    return answers


def _added_places(table: Table, standard: Collection[int]) -> list[int]:
    """Of the other columns that have a title or a cell."""
    lines = [table.header, *(cells for _, cells in table.rows)]
    others = [place for place in range(max(map(len, lines))) if place not in standard]
    return [place for place in others if any(any(cells[place : place + 1]) for cells in lines)]


def _cells_at(places: list[int], cells: list[str]) -> list[str]:
    return [cells[place] if place < len(cells) else "" for place in places]


def _in_standard_order(cells: list[str], places: dict[str, int]) -> list[str]:
    return [cells[places[name]] if name in places else _BLANKS[name] for name in COLUMNS]


def _day_order(table: Table, place: int) -> bool | None:
    times = (cells[place] for _, cells in table.rows if len(cells) > place)
    return is_day_first([time for time in times if time[4:5] != "-"])


def _times(cells: Sequence[str], ids: Sequence[str], day_first: bool | None) -> list[datetime]:
    return own_times(cells) or list(map(_time, cells, ids, repeat(day_first)))


def _time(cell: str, row_id: str, day_first: bool | None) -> datetime:
    try:
        return read_time(cell, row_id, day_first)
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError, OSError) as error:
        raise _BadCellError("time", cell) from error


def _numbers(column: str, cells: Sequence[str]) -> Iterable[int | None]:
    # Thinking times all differ, while the other columns repeat a few values.
    if column == "ms" and all(map(str.isdecimal, cells)) and max(map(len, cells), default=0) < 10:
        return map(int, cells)
    return map({cell: _number(column, cell) for cell in set(cells)}.get, cells)


def _number(column: str, cell: str) -> int | None:
    if column == "answer" and not cell:
        return None
    try:
        number = whole_number(cell)
    except ValueError as error:
        if column == "correct" and cell.lower() in _TRUTHS:
            return _TRUTHS[cell.lower()]
        if not cell and column in _MAY_BE_EMPTY:
            return 0
        raise _BadCellError(column, cell) from error
    if (column == "attempt" and number < 1) or (column == "correct" and number > 1):
        raise _BadCellError(column, cell)
    return number


def _problem(error: ValueError, file: str, line: int) -> Message:
    if isinstance(error, AmbiguousDateError):
        return say("problem.ambiguous_date", file=file, line=line, value=quoted(error))
    column, cell = error.args
    return say("problem.bad_cell", file=file, line=line, column=column, value=quoted(cell))
