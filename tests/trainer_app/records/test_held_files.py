import pytest

from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.restoring import restore_backup


@pytest.mark.parametrize(
    "step",
    [
        lambda table: table.play(),
        lambda table: add_pupil(table.folder, Pupil("", "Tom")),
        lambda table: table.folder.delete(table.journal_file),
        lambda table: table.folder.read_bytes(table.journal_file),
        lambda table: set_aside(table.folder, table.journal_file),
        lambda table: restore_backup(table.folder, make_backup(table.folder), "backup.zip"),
    ],
    ids=["append", "replace", "delete", "read", "move", "restore"],
)
def test_each_step_outwaits_a_file_held_for_a_second(table, monkeypatch, step):
    antivirus = OtherProgram(monkeypatch)
    antivirus.holds, antivirus.lets_read = lambda _: sum(antivirus.pauses) < 1, False
    step(table)
    assert 1 <= sum(antivirus.pauses) < 1.5


def test_a_file_held_for_good_is_refused_and_nothing_is_lost(table, folder, monkeypatch):
    OtherProgram(monkeypatch).holds = lambda path: path.name == "pupils.csv"
    with pytest.raises(StorageError, match="cannot_save"):
        add_pupil(folder, Pupil("", "Tom"))
    assert all_pupils(folder) == [table.pupil]
    assert not list(folder.root.glob(".*.part"))


def test_an_open_spreadsheet_is_waited_for_once_and_not_at_each_answer(table, monkeypatch):
    table.answer(1)
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = table.file.__eq__
    table.answer(6)
    assert sum(spreadsheet.pauses) == pytest.approx(2, abs=0.1)
    spreadsheet.holds = lambda _: False
    table.answer(1)
    assert table.stored == table.journal.rows
