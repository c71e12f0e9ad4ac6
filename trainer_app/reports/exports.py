"""A class's or a pupil's data as files for a spreadsheet. The app can read the answers back."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice
from typing import IO

from trainer_app.language.translation import Words
from trainer_app.long_jobs import steps
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import COLUMNS
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.school_year import Period
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.reports.class_tables import pupil_totals
from trainer_app.reports.frames import load_class
from trainer_app.reports.report_card import ReportCard, column_title, period_text
from trainer_app.reports.topic_tables import TopicLine, topic_lines
from trainer_app.spreadsheets.csv_files import BOM, encode_rows
from trainer_app.spreadsheets.workbook_writing import Cells, write_workbook

ALL_TIME = Period("all")
_ROWS_IN_A_SHEET = 1_000_000
# No other thread runs while rows are encoded, so a child's move waits for this many.
_ROWS_AT_A_TIME = 200
_COUNTS = {
    "questions": "column.questions",
    "counted": "column.counted",
    "successes": "column.right",
    "helped": "column.helped",
    "repeats": "column.repeats",
    "guesses": "column.guesses",
}


def list_csv(
    folder: Folder, pupils: Sequence[Pupil], words: Words, period: Period = ALL_TIME
) -> bytes:
    return BOM + encode_rows(_list_rows(folder, pupils, words, period))


def write_answers_csv(
    file: IO[bytes], folder: Folder, pupils: Sequence[Pupil], period: Period = ALL_TIME
) -> None:
    file.write(BOM + encode_rows([_ANSWERS_HEADER]))
    rows = _answer_rows(folder, pupils, period)
    while lines := encode_rows(islice(rows, _ROWS_AT_A_TIME)):
        file.write(lines)


def write_xlsx(
    file: IO[bytes],
    folder: Folder,
    pupils: Sequence[Pupil],
    words: Words,
    period: Period = ALL_TIME,
) -> None:
    """The list on the first sheet, the answers after it, and last a line for each topic."""

    def topics() -> Iterator[tuple[Pupil, list[TopicLine]]]:
        for pupil in steps("job.reading", pupils):
            data = load_class(folder, [pupil], period.first, period.last)
            yield pupil, topic_lines(data)[pupil.id]

    def sheets() -> Iterator[tuple[str, Iterator[Cells]]]:
        yield words("export.pupils"), _list_rows(folder, pupils, words, period)
        name, rows = words("export.answers"), _answer_rows(folder, pupils, period)
        yield name, chain([_ANSWERS_HEADER], islice(rows, _ROWS_IN_A_SHEET))
        for part, first in enumerate(rows, start=2):
            rest = islice(rows, _ROWS_IN_A_SHEET - 1)
            yield f"{name} {part}", chain([_ANSWERS_HEADER, first], rest)
        yield words("by_topic.title"), _topic_rows(topics(), words)

    write_workbook(file, sheets())


def write_report_card(file: IO[bytes], card: ReportCard, words: Words) -> None:
    """The grades side by side, then what each rests on."""
    skills = [column_title(skill, words) for skill in card.skills]
    titles = [words("column.first_name"), words("column.class"), words("column.level")]
    results = [words("card.evidence", skill=skill) for skill in skills]
    rows: list[Cells] = [[*titles, *skills, words("card.comment"), *results, words("room.period")]]
    period = f"{card.title(words)} · {period_text(card.period, words)}"
    for line in card.lines:
        cells = (line.texts(one, words) for one in line.under(card.skills))
        grades, evidence = zip(*cells, strict=True)
        who = line.pupil.name, line.pupil.class_name, words(f"level.{line.pupil.level}")
        rows.append([*who, *grades, line.decision.comment, *evidence, period])
    by_topic = _topic_rows([(line.pupil, line.topics) for line in card.lines], words)
    write_workbook(file, [(words("card.title"), rows), (words("by_topic.title"), by_topic)])


def _topic_rows(
    pupils: Iterable[tuple[Pupil, Sequence[TopicLine]]], words: Words
) -> Iterator[Cells]:
    """No column is headed "First name", or the sheet would be imported as a class list."""
    titles = ("by_topic.whose", "column.class", "column.level", "by_topic.topic")
    yield [words(one) for one in (*titles, "column.counted", "column.right", "by_topic.state")]
    for pupil, lines in pupils:
        for line in lines:
            who = pupil.name, pupil.class_name, words(f"level.{pupil.level}")
            state = words(f"state.{line.state}")
            yield [*who, words.of(line.topic.name), line.answers, line.successes, state]


_ANSWERS_HEADER = (*COLUMNS, "shown_name", "shown_class")


def _list_rows(
    folder: Folder, pupils: Sequence[Pupil], words: Words, period: Period
) -> Iterator[Cells]:
    titles = ("column.first_name", "column.class", "column.level", *_COUNTS.values())
    yield [words(title) for title in titles]
    for pupil in steps("job.reading", pupils):
        totals = pupil_totals(load_class(folder, [pupil], period.first, period.last)).to_dict(
            "index"
        )
        counts = [totals[pupil.id][name] for name in _COUNTS]
        yield [pupil.name, pupil.class_name, words(f"level.{pupil.level}"), *counts]


def _answer_rows(folder: Folder, pupils: Sequence[Pupil], period: Period) -> Iterator[Cells]:
    # As in the figures, what a wrong clock has dated in the future is only in "all".
    latest = date.fromordinal(times.believable_days()[-1]) if period.first else date.max
    first, last = period.first or date.min, min(period.last or latest, latest)
    for pupil in steps("job.writing", pupils):
        rows = read_answers(folder, pupil.id)
        for row in (row for row in rows if first <= row.time.date() <= last):
            yield [
                row.id,
                row.time.isoformat(),
                pupil.id,
                *row.details,
                pupil.name,
                pupil.class_name,
            ]
