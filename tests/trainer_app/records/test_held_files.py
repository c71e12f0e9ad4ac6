import pytest

from tests.trainer_app.records.playing import logged
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.side_files import set_aside, take_notices
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.opening import catch_up
from trainer_app.records.upkeep.restoring import restore_backup


@pytest.mark.parametrize(
    "step",
    [
        lambda table: table.answer(1),
        lambda table: table.folder.replace(table.file, b""),
        lambda table: table.folder.replace(table.file, None),
        lambda table: table.folder.read_bytes(table.file),
        lambda table: set_aside(table.folder, table.file),
    ],
    ids=["append", "replace", "delete", "read", "move"],
)
def test_each_step_outwaits_a_file_held_for_a_second(table, monkeypatch, step):
    table.answer(1)
    antivirus = OtherProgram(monkeypatch)
    antivirus.holds, antivirus.lets_read = lambda _: sum(antivirus.pauses) < 1, False
    step(table)
    assert 1 <= sum(antivirus.pauses) < 1.5


def test_a_held_list_refuses_no_pupil_and_catches_up(table, folder, monkeypatch):
    spreadsheet, file = OtherProgram(monkeypatch), folder.root / "pupils.csv"
    spreadsheet.holds = file.__eq__
    tom = add_pupil(folder, Pupil("", "Tom"))
    assert all_pupils(folder) == [table.pupil, tom]
    assert b"Tom" not in file.read_bytes()
    assert not list(folder.root.glob(".*.part"))
    spreadsheet.holds = lambda _: False
    catch_up(folder)
    assert (b"Tom" in file.read_bytes(), take_notices(folder)) == (True, [])


def test_a_held_log_does_not_stop_a_restore_and_catches_up(table, folder, monkeypatch):
    table.answer(1)
    backup, rows = read_backup(make_backup(folder), "backup.zip"), table.stored
    table.answer(2)
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = table.file.__eq__
    restore_backup(folder, backup)
    assert (table.stored, len(logged(folder, table.pupil.id))) == (rows, 3)
    spreadsheet.holds = lambda _: False
    catch_up(folder)
    assert (tuple(logged(folder, table.pupil.id)), take_notices(folder)) == (rows, [])


def test_an_open_spreadsheet_is_waited_for_once_and_not_at_each_answer(table, folder, monkeypatch):
    table.answer(1)
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = table.file.__eq__
    table.answer(6)
    assert sum(spreadsheet.pauses) == pytest.approx(2, abs=0.1)
    spreadsheet.holds = lambda _: False
    table.answer(1)
    assert [row.answer for row in logged(folder, table.pupil.id)] == table.typed
