import os

import pytest

from tests.trainer_app.records.playing import logged
from trainer_app.records.storage import folder as folder_module
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.upkeep.opening import catch_up

CHANGES = {
    "an older version": lambda raw: raw[: raw.rindex(b"\r\n", 0, -2) + 2],
    "a remark": lambda raw: raw[:-2] + b";well done\r\n",
    "one digit": lambda raw: raw.replace(b";2500\r", b";2501\r", 1),
}


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_a_log_that_a_person_saved_is_set_aside_once(table, folder, change, plays_on):
    table.answer(3)
    first, saved = table.stored, CHANGES[change](table.file.read_bytes())
    table.file.write_bytes(saved)
    os.utime(table.file, (0, 0))
    table.answer(1) if plays_on else catch_up(folder)
    catch_up(folder)
    [notice] = take_notices(folder)
    assert (folder.root / notice.values["kept"]).read_bytes() == saved
    assert (table.stored[:3], tuple(logged(folder, table.pupil.id))) == (first, table.stored)
    assert take_notices(folder) == []


@pytest.mark.parametrize("mishap", ["deleted", "touched"])
def test_a_log_that_was_deleted_or_only_touched_is_whole_with_no_notice(table, folder, mishap):
    table.answer(3)
    table.file.unlink() if mishap == "deleted" else os.utime(table.file, (0, 0))
    catch_up(folder)
    assert (tuple(logged(folder, table.pupil.id)), take_notices(folder)) == (table.stored, [])


def test_the_teacher_is_told_even_if_there_is_no_room_for_the_new_log(table, folder, monkeypatch):
    def full(*_):
        raise OSError

    table.answer(1)
    table.file.write_bytes(b"remarks")
    monkeypatch.setattr(folder_module, "write_whole", full)
    catch_up(folder)
    assert [notice.key for notice in take_notices(folder)] == ["store.log_set_aside"]
