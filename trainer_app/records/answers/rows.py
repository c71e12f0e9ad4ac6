"""One answer, as the store and the log have it."""

from datetime import datetime
from typing import NamedTuple, TypedDict, cast

from exercises.play.activities import Setup
from exercises.play.players import Player
from exercises.questions.asking import Attempt
from exercises.questions.question import Question
from exercises.tutor.diagnosis import diagnose
from trainer_app.records.storage.folder import Folder
from trainer_app.spreadsheets.csv_files import BOM, encode_rows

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


def select_rows(folder: Folder, pupil_id: str, condition: str = "1", *values: object) -> list[Row]:
    """In the order of their ids, which is that in which they were given."""
    query = f"SELECT {', '.join(COLUMNS)} FROM answers WHERE pupil = ? AND {condition} ORDER BY id"
    found, read = folder.rows(query, pupil_id, *values), datetime.fromisoformat
    return [Row._make((cells[0], read(cells[1]), *cells[2:])) for cells in found]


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
