"""One row of an answers file, and a whole file's worth as any spreadsheet saves it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from exercises.messages import Message, quoted, say
from exercises.play.activities import Mode, Setup
from exercises.play.players import Player
from exercises.questions.asking import Attempt
from exercises.tutor.diagnosis import diagnose
from trainer_app.files import decode
from trainer_app.records.spreadsheets.csv_files import (
    BOM,
    Table,
    encode_rows,
    find_table,
    whole_number,
)
from trainer_app.records.storage.times import AmbiguousDateError, is_day_first, read_time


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
    answer: int
    attempt: int
    correct: int
    error: str
    help: int
    ms: int

    @property
    def cells(self) -> list[str]:
        return [self.id, self.time.isoformat(), *map(str, self[2:])]


COLUMNS = Row._fields
HEADER = BOM + encode_rows([COLUMNS])
REQUIRED = ("id", "time", "question", "attempt", "correct")
_NUMBERS = [name for name, kind in Row.__annotations__.items() if kind is int]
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
    is_untouched: bool = False
    added_columns: list[str] = field(default_factory=list)
    added_cells: dict[str, list[str]] = field(default_factory=dict)
    unread: list[list[str]] = field(default_factory=list)

    def is_standard(self, raw: bytes) -> bool:
        """Whether `raw`, which these were read from, is just as the app would write it."""
        return self.is_untouched or (is_appendable(raw) and raw == self.encoded())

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
        rules="" if setup.mode is Mode.PRACTICE else setup.rules.id,
        level=player.level,
        kind=question.kind.value,
        skill=question.skill.value,
        dice=f"[{' '.join(map(str, question.dice))}]" if question.dice else "",
        box=question.box.id if question.box else "",
        question=question.text,
        expected=question.answer,
        answer=attempt.typed,
        attempt=attempt.number,
        correct=int(attempt.is_right),
        error=diagnose(question, attempt.typed) or "",
        help=int(attempt.help),
        ms=ms,
    )


def row_from_cells(cells: Sequence[str], day_first: bool | None = None) -> Row:
    """Read cells in the standard order, or raise ValueError."""
    if not cells[0][:1].isalpha() or not cells[0].isprintable():
        raise _BadCellError("id", cells[0])
    try:
        time = read_time(cells[1], cells[0], day_first)
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError, OSError) as error:
        raise _BadCellError("time", cells[1]) from error
    expected, answer, attempt, correct, help_seen, ms = (
        int(cells[place]) if _is_plain(cells[place]) else _number(COLUMNS[place], cells[place])
        for place in (12, 13, 14, 15, 17, 18)
    )
    if attempt < 1:
        raise _BadCellError("attempt", cells[14])
    if correct > 1:
        raise _BadCellError("correct", cells[15])
    return Row._make(
        (cells[0], time, *cells[2:12], expected, answer, attempt, correct, cells[16], help_seen, ms)
    )


def parse_answers(raw: bytes, file: str) -> Answers:
    text = decode(raw)
    if not text.strip():
        return Answers()
    with suppress(ValueError):
        return Answers(_untouched_rows(text), is_untouched=raw.startswith(BOM))
    table = find_table(text, REQUIRED)
    if table is None:
        problem = say("problem.no_header", file=file, columns=", ".join(REQUIRED))
        return Answers(problems=[problem], has_header=False)
    return _read_table(table, file)


def _untouched_rows(text: str) -> list[Row]:
    """Read a file just as the app wrote it, by columns, which is ten times as quick.

    Raise ValueError at anything unusual, for the tolerant reader to deal with.
    """
    header, _, body = text.partition("\r\n")
    count, cells = body.count("\n"), body.replace("\r\n", ";").split(";")
    is_plain = not any(sign in body for sign in ('"', "'", "; ", " ;", ";-"))
    if header != ";".join(COLUMNS) or len(cells) != count * len(COLUMNS) + 1 or cells.pop():
        raise ValueError(header)
    columns: dict[str, Any] = {name: cells[at :: len(COLUMNS)] for at, name in enumerate(COLUMNS)}
    columns["time"] = times = list(map(datetime.fromisoformat, columns["time"]))
    for name in _NUMBERS:
        columns[name] = list(map(int, columns[name]))
    ids = columns["id"]
    if not (
        is_plain
        and all(map(str.__lt__, ids, ids[1:]))
        and "a" <= min(ids) <= max(ids) < "{"
        and all(map(attrgetter("tzinfo"), times))
        and min(columns["attempt"]) >= 1 >= max(columns["correct"])
        and max(max(columns[name]) for name in _NUMBERS) < 10**15
    ):
        raise ValueError(header)
    return list(map(tuple.__new__, repeat(Row), zip(*columns.values(), strict=True)))


def _read_table(table: Table, file: str) -> Answers:
    width = max([len(table.names), *(len(cells) for _, cells in table.rows)])
    # A column that the file lacks is read from one of two cells added to each row: "" or "0".
    places = [
        table.names.index(name) if name in table.names else width + (kind is int)
        for name, kind in Row.__annotations__.items()
    ]
    needed = max(place for place in places if place < width) + 1
    header = table.header + [""] * (width - len(table.header))
    added = [
        place
        for place in range(width)
        if place not in places
        and (header[place] or any(any(cells[place : place + 1]) for _, cells in table.rows))
    ]
    answers = Answers(added_columns=[header[place] for place in added])
    in_order, day_first = itemgetter(*places), _day_order(table, places[1])
    by_id: dict[str, Row] = {}
    for line, found in table.rows:
        cells = [*found, *[""] * (width - len(found)), "", "0"]
        try:
            if len(found) < needed:
                raise ValueError(len(found))
            row = row_from_cells(in_order(cells), day_first)
        except ValueError as error:
            if found != table.header:
                answers.problems.append(_problem(error, file, line))
                is_whole = len(found) >= needed
                kept = [*in_order(cells), *(cells[place] for place in added)] if is_whole else found
                answers.unread.append(kept)
            continue
        if by_id.setdefault(row.id, row) is not row:
            answers.problems.append(say("problem.doubled", file=file, line=line))
            answers.unread.append(row.cells + [cells[place] for place in added])
        elif added:
            answers.added_cells[row.id] = [cells[place] for place in added]
    answers.rows = in_id_order(by_id.values())
    return answers


def in_id_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=itemgetter(0))


def _day_order(table: Table, place: int) -> bool | None:
    times = (cells[place] for _, cells in table.rows if len(cells) > place)
    return is_day_first([time for time in times if time[4:5] != "-"])


def _is_plain(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 16


def _number(column: str, cell: str) -> int:
    if column == "correct" and cell.lower() in _TRUTHS:
        return _TRUTHS[cell.lower()]
    if not cell and column in _MAY_BE_EMPTY:
        return 0
    try:
        return whole_number(cell)
    except ValueError as error:
        raise _BadCellError(column, cell) from error


def _problem(error: ValueError, file: str, line: int) -> Message:
    if isinstance(error, AmbiguousDateError):
        return say("problem.ambiguous_date", file=file, line=line, value=quoted(error))
    if isinstance(error, _BadCellError):
        column, cell = error.args
        return say("problem.bad_cell", file=file, line=line, column=column, value=quoted(cell))
    return say("problem.short_row", file=file, line=line)
