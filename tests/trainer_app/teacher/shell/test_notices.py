import pytest

from tests.trainer_app.records.playing import logged
from tests.trainer_app.teacher.using import opened, press, shown

pytestmark = pytest.mark.usefixtures("signed_in")
TOLD = "modifié en dehors de Yams"


def write_a_remark(table):
    table.file.write_bytes(table.file.read_bytes() + b"bravo\r\n")


def test_a_changed_log_is_told_once_under_its_pupils_name_until_it_is_understood(folder, table):
    table.answer(3)
    write_a_remark(table)
    page = opened(folder, "settings")
    [kept] = folder.root.glob("set-aside/*")
    assert f"Léa\xa0: answers/{table.pupil.id}.csv" in shown(page)
    assert (kept.name in shown(page), b"bravo" in kept.read_bytes()) == (True, True)
    assert shown(page.run()).count(TOLD) == 1
    assert TOLD not in shown(opened(folder, "settings"))
    assert TOLD not in shown(press(page, "Compris"))


def test_a_page_that_refreshes_by_itself_leaves_the_notice_for_the_teachers_return(folder, table):
    table.answer(3)
    page = opened(folder, "settings")
    write_a_remark(table)
    page.session_state["is_refresh"] = True
    assert TOLD not in shown(page.run())
    assert TOLD in shown(opened(folder, "settings"))


def test_a_deleted_log_comes_back_with_no_question(folder, table):
    table.answer(3)
    table.file.unlink()
    assert 'class="yams warning"' not in shown(opened(folder, "settings"))
    assert tuple(logged(folder, table.pupil.id)) == table.stored
