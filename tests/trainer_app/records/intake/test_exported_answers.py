import pytest

from exercises.messages import YamsError
from tests.trainer_app.reports.exporting import written
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.intake.exported_answers import rows_by_sender
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.reports import exports
from trainer_app.spreadsheets.workbook_writing import write_workbook
from trainer_app.spreadsheets.workbooks import workbook_blocks


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("exported"))
    fill_with_demo(folder, words_in("fr"), 2, 2200)
    return folder


def test_exports_of_several_blocks_and_sheets_come_back_whole(school, monkeypatch):
    monkeypatch.setattr(exports, "_ROWS_IN_A_SHEET", 4000)
    pupils = all_pupils(school)
    book = written(exports.write_xlsx, school, pupils, words_in("en"))
    sheets = [name for name, rows in workbook_blocks(book, "", 10**8) if rows]
    assert sheets.count("Answers") > 1
    assert "Answers 2" in sheets
    stored = {pupil.id: read_answers(school, pupil.id) for pupil in pupils}
    for raw in (book, written(exports.write_answers_csv, school, pupils)):
        assert {sender: list(rows) for sender, rows in rows_by_sender(raw, "").items()} == stored


def test_a_bad_cell_in_a_late_block_is_named_by_its_line_in_the_file(school):
    lines = written(exports.write_answers_csv, school, all_pupils(school)).splitlines(True)
    lines[4299] = b"?" + lines[4299]
    cells = (line.decode("utf-8-sig").strip().split(";") for line in lines)
    for raw in (b"".join(lines), written(write_workbook, [("Answers", cells)])):
        with pytest.raises(YamsError) as refusal:
            rows_by_sender(raw, "file")
        assert refusal.value.message.values["line"] == 4300


def test_a_row_that_is_in_two_blocks_counts_once(school):
    pupil = all_pupils(school)[0]
    rows = rows_by_sender(written(exports.write_answers_csv, school, [pupil] * 3), "")[pupil.id]
    assert len(rows) == len(read_answers(school, pupil.id))


HEADER = "id;time;pupil;question;expected;answer;attempt;correct"
ANSWER = "a1;2026-03-02T09:00:00+01:00;p1;{};7;7;1;1"


def as_text_and_workbook(*lines):
    cells = [line.split(";") for line in (HEADER, *lines)]
    return "\n".join([HEADER, *lines]).encode(), written(write_workbook, [("Answers", cells)])


@pytest.mark.parametrize(
    "total",
    ["Total", "TOTAL :;;;1;7;7;1;1", ";;;Moyenne;;;;0,5", "Gesamtergebnis;1", ";;;;7;7;1;1"],
)
def test_a_row_of_totals_is_no_answer(total):
    for raw in as_text_and_workbook(ANSWER.format("3+4"), total):
        found = rows_by_sender(raw, "file")
        assert [row.id for rows in found.values() for row in rows] == ["a1"]


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        (ANSWER.format(" "), "file, line 2: the column question is empty."),
        ("a1;;p1;3+4;7;7;1;1", "file, line 2: the column time is empty."),
        (";;p1;;7;7;1;1", "file, line 2: the column id is empty."),
        (
            "total;2026-03-02T09:00:00+01:00;p1;3+4;7;7;;1",
            "file, line 2: the column attempt is empty.",
        ),
    ],
)
def test_an_answer_with_an_empty_cell_is_refused_by_its_line(line, refusal):
    for raw in as_text_and_workbook(line):
        with pytest.raises(YamsError) as error:
            rows_by_sender(raw, "file")
        assert words_in("en").of(error.value.message) == refusal


def test_a_keyword_that_was_typed_again_is_understood():
    raw = f"{HEADER};mode;level\n{ANSWER.format('3+4')};Solo.;CE1".encode()
    [row] = rows_by_sender(raw, "file")["p1"]
    assert (row.mode, row.level) == ("solo", "ce1")
