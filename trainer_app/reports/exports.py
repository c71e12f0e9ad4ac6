"""A class's or a pupil's data as files for a spreadsheet. The app can read each of them back."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO

from trainer_app.language.translation import Words
from trainer_app.records.answers.answer_files import read_answers
from trainer_app.records.answers.rows import COLUMNS
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.spreadsheets.csv_files import BOM, encode_rows
from trainer_app.records.spreadsheets.workbook_writing import Cells, write_workbook
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.long_jobs import each_pupil, steps
from trainer_app.reports.class_tables import pupil_totals
from trainer_app.reports.frames import load_class

_ROWS_IN_A_SHEET = 1_000_000
_COUNTS = {
    "questions": "column.questions",
    "counted": "column.counted",
    "successes": "column.right",
    "helped": "column.helped",
    "repeats": "column.repeats",
    "guesses": "column.guesses",
}


def list_csv(folder: Folder, pupils: Sequence[Pupil], words: Words) -> bytes:
    return BOM + encode_rows(_list_rows(folder, pupils, words))


def write_answers_csv(file: IO[bytes], folder: Folder, pupils: Sequence[Pupil]) -> None:
    file.write(BOM + encode_rows([_ANSWERS_HEADER]))
    for pupil in steps("job.writing", pupils):
        file.write(encode_rows(_answer_rows(folder, [pupil])))


def write_xlsx(file: IO[bytes], folder: Folder, pupils: Sequence[Pupil], words: Words) -> None:
    """The list on the first sheet, and the answers after it."""

    def sheets() -> Iterator[tuple[str, Iterator[Cells]]]:
        yield words("export.pupils"), _list_rows(folder, pupils, words)
        name, rows = words("export.answers"), _answer_rows(folder, pupils)
        yield name, chain([_ANSWERS_HEADER], islice(rows, _ROWS_IN_A_SHEET))
        for part, first in enumerate(rows, start=2):
            rest = islice(rows, _ROWS_IN_A_SHEET - 1)
            yield f"{name} {part}", chain([_ANSWERS_HEADER, first], rest)

    write_workbook(file, sheets())


_ANSWERS_HEADER = (*COLUMNS, "shown_name", "shown_class")


def _list_rows(folder: Folder, pupils: Sequence[Pupil], words: Words) -> Iterator[Cells]:
    titles = ("column.first_name", "column.class", "column.level", *_COUNTS.values())
    yield [words(title) for title in titles]
    for source, pupil in each_pupil(folder, pupils):
        totals = pupil_totals(load_class(source, [pupil])).to_dict("index")
        counts = [totals[pupil.id][name] for name in _COUNTS]
        yield [pupil.name, pupil.class_name, pupil.level.upper(), *counts]


def _answer_rows(folder: Folder, pupils: Sequence[Pupil]) -> Iterator[Cells]:
    for pupil in steps("job.writing", pupils):
        for row in read_answers(folder, pupil.id).rows:
            yield [row.id, row.time.isoformat(), pupil.id, *row[3:], pupil.name, pupil.class_name]
