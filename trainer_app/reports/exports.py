"""A class's or a pupil's data as files for a spreadsheet. The app can read each of them back."""

import io
from collections.abc import Iterator, Sequence

from xlsxwriter import Workbook

from trainer_app.language.translation import Words
from trainer_app.records.answers.answer_files import read_answers
from trainer_app.records.answers.rows import COLUMNS
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.spreadsheets.csv_files import BOM, encode_rows
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.class_tables import pupil_totals
from trainer_app.reports.frames import load_class

Cells = Sequence[str | int]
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


def answers_csv(folder: Folder, pupils: Sequence[Pupil]) -> bytes:
    return BOM + encode_rows([_ANSWERS_HEADER]) + encode_rows(_answer_rows(folder, pupils))


def workbook(folder: Folder, pupils: Sequence[Pupil], words: Words) -> bytes:
    """The list on the first sheet, and the answers after it."""
    file = io.BytesIO()
    # Not `constant_memory`, which would leave children's answers in the system's temporary folder.
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    answers = list(_answer_rows(folder, pupils))
    sheets: dict[str, list[Cells]] = {
        words("export.pupils"): list(_list_rows(folder, pupils, words))
    }
    for part, start in enumerate(range(0, len(answers) or 1, _ROWS_IN_A_SHEET), start=1):
        name = words("export.answers") + (f" {part}" if part > 1 else "")
        sheets[name] = [_ANSWERS_HEADER, *answers[start : start + _ROWS_IN_A_SHEET]]
    with Workbook(file, as_text) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(rows[0]) - 1, 18)
            sheet.set_row(0, None, book.add_format({"bold": True}))
            for line, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(line, column, cell)
    return file.getvalue()


_ANSWERS_HEADER = (*COLUMNS, "shown_name", "shown_class")


def _list_rows(folder: Folder, pupils: Sequence[Pupil], words: Words) -> Iterator[Cells]:
    titles = ("column.first_name", "column.class", "column.level", *_COUNTS.values())
    yield [words(title) for title in titles]
    totals = pupil_totals(load_class(folder, pupils)).to_dict("index")
    for pupil in pupils:
        counts = [totals[pupil.id][name] for name in _COUNTS]
        yield [pupil.name, pupil.class_name, pupil.level.upper(), *counts]


def _answer_rows(folder: Folder, pupils: Sequence[Pupil]) -> Iterator[Cells]:
    for pupil in pupils:
        for row in read_answers(folder, pupil.id).rows:
            yield [row.id, row.time.isoformat(), pupil.id, *row[3:], pupil.name, pupil.class_name]
