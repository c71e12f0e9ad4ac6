import errno
import io
import tempfile
import traceback
from zipfile import ZipFile

import psutil
import pytest
from xlsxwriter.worksheet import Worksheet

from tests.trainer_app.reports.exporting import first_sheet, written
from trainer_app.spreadsheets.workbook_writing import write_workbook

TEXTS = ["=1+1", "{=1+1}", "http://school", "007", " a ", "<r>&</r>", "a\x07\r\nb", "_x0041_"]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def left_in(folder):
    held = [file.path for file in psutil.Process().open_files() if str(folder) in file.path]
    return [*folder.iterdir(), *held]


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_text_stays_text_under_a_bold_frozen_row_and_no_file_is_left(scratch):
    rows = [["Name", "", "Points"], *([text, "", 0] for text in TEXTS)]
    raw = written(write_workbook, [("Answers", rows)])
    assert first_sheet(raw) == rows
    with ZipFile(io.BytesIO(raw)) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
        assert "<b/>" in book.read("xl/styles.xml").decode()
    assert 'state="frozen"' in sheet
    assert '<c r="A1" s="1"' in sheet
    assert '<c r="A2" s=' not in sheet
    assert "hyperlink" not in sheet
    assert left_in(scratch) == []


@pytest.mark.parametrize("step", ["write_number", "_write_optimized_sheet_data"])
def test_a_full_disk_is_an_os_error_and_no_file_is_left(scratch, monkeypatch, step):
    monkeypatch.setattr(Worksheet, step, full_disk)
    file = io.BytesIO()
    with pytest.raises(OSError, match="No space") as failure:
        write_workbook(file, [("Pupils", [["Léa"]]), ("Answers", [["Léa"], ["Tom", 12]])])
    assert failure.value.errno == errno.ENOSPC
    assert left_in(scratch) == []
    traceback.clear_frames(failure.tb)  # The unfinished ZIP closes while its file is still open.
