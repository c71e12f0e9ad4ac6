from functools import partial

import pytest

from tests.trainer_app.records.answers.inventing import START, invented
from tests.trainer_app.records.playing import logged
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.answers import history
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.answers.log import log_lines, log_name
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.answers.rows import HEADER, Row
from trainer_app.records.games.work import move_work
from trainer_app.records.school.pupils import Pupil, add_pupil, store_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.opening import catch_up

CHANGES = {
    "remark": lambda raw: raw.replace(b"\r\n", ";à revoir\r\n".encode(), 2),
    "remark below": lambda raw: raw + b"vu\r\n",
    "corrected": lambda raw: raw.replace(b";1;1;;0;", b";1;0;slip;0;"),
    "commas": lambda raw: raw[3:].replace(b";", b","),
    "row deleted": lambda raw: b"".join(raw.splitlines(True)[::2]),
    "workbook": lambda raw: b"PK\x03\x04 a workbook under the wrong name",
}


def aside(folder):
    return [path.read_bytes() for path in folder.root.glob("set-aside/*")]


def stars(table):
    return learner_of(Folder(table.folder.root), table.pupil.id).stars


def is_current(table):
    return tuple(logged(table.folder, table.pupil.id)) == table.stored


def test_each_answer_is_in_the_file_as_soon_as_it_is_given(table, folder):
    while len(table.typed) < 8:
        table.play()
        assert [row.answer for row in logged(folder, table.pupil.id)] == table.typed
    assert is_current(table)


@pytest.mark.parametrize("batches", [[[0, 1, 2]], [[0], [1], [2]], [[2], [0], [1]]])
def test_the_file_is_what_a_french_spreadsheet_expects_however_its_rows_came(folder, batches):
    asked = "box", "addition_facts", "[6 6 5 1 2]", "sixes", "6 + 6 = ?", 12
    row = Row("a1", START, "p1", "g1", "game", "yams", "ce1", *asked, 0, 1, 0, "", 0, 0)
    rows = [
        row,
        row._replace(id="a2", mode="paper", dice="", answer=None, error="blank"),
        row._replace(id="a3", rules="=1+1", question='7 × 8; "?"', error="-x", help=2, ms=2500),
    ]
    store_pupils(folder, [Pupil("p1", "Léa")])
    for batch in batches:
        add_answers(folder, "p1", [rows[place] for place in batch])
    assert (folder.root / "answers" / "p1.csv").read_bytes().decode() == (
        "\ufeffid;time;pupil;game;mode;rules;level;kind;skill;dice;box;question;"
        "expected;answer;attempt;correct;error;help;ms\r\n"
        "a1;2026-03-02T09:05:00+01:00;p1;g1;game;yams;ce1;box;addition_facts;[6 6 5 1 2];sixes;"
        "6 + 6 = ?;12;0;1;0;;0;0\r\n"
        "a2;2026-03-02T09:05:00+01:00;p1;g1;paper;yams;ce1;box;addition_facts;;sixes;"
        "6 + 6 = ?;12;;1;0;blank;0;\r\n"
        "a3;2026-03-02T09:05:00+01:00;p1;g1;game;'=1+1;ce1;box;addition_facts;[6 6 5 1 2];sixes;"
        '"7 × 8; ""?""";12;0;1;0;\'-x;2;2500\r\n'
    )


@pytest.mark.parametrize(
    "then", [lambda table: table.answer(1), lambda table: catch_up(table.folder)]
)
def test_a_file_that_a_spreadsheet_holds_stops_no_game_and_catches_up(table, monkeypatch, then):
    table.answer(2)
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = table.file.__eq__
    table.finish()
    table.start()
    table.answer(2)
    assert (len(logged(table.folder, table.pupil.id)), stars(table)) == (2, len(table.typed))
    spreadsheet.holds = lambda _: False
    then(table)
    assert (is_current(table), len(table.stored)) == (True, len(table.typed))
    assert (aside(table.folder), take_notices(table.folder)) == ([], [])


@pytest.mark.parametrize(
    "then", [lambda table: table.answer(1), lambda table: table.restart_server()]
)
@pytest.mark.parametrize("loss", ["saved over", "cut", "emptied", "deleted", "folder deleted"])
def test_a_file_that_lost_rows_changes_no_figure_and_catches_up(table, loss, then):
    table.answer(2)
    opened = table.file.read_bytes()
    table.answer(3)
    table.file.unlink()
    if loss == "folder deleted":
        table.file.parent.rmdir()
    elif loss != "deleted":
        table.file.write_bytes({"saved over": opened, "cut": opened[:-20], "emptied": b""}[loss])
    assert stars(table) == 5
    then(table)
    assert (is_current(table), len(table.stored)) == (True, len(table.typed))
    assert find_problems(table.folder) == []


@pytest.mark.parametrize(
    "then", [lambda table: table.answer(1), lambda table: table.restart_server()]
)
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_changed_file_is_set_aside_whole_and_the_teacher_is_told_once(
    table, folder, change, then
):
    table.answer(4)
    rows, changed = table.stored, change(table.file.read_bytes())
    table.file.write_bytes(changed)
    assert stars(table) == 4
    then(table)
    assert (is_current(table), table.stored[:4], aside(folder)) == (True, rows, [changed])
    [notice] = take_notices(folder)
    assert notice.values["file"] == log_name(table.pupil.id)
    assert (folder.root / notice.values["kept"]).read_bytes() == changed
    table.answer(1)
    table.restart_server()
    assert (take_notices(folder), aside(folder), find_problems(folder)) == ([], [changed], [])


def test_a_file_that_was_only_opened_and_saved_as_it_was_stays(table, folder):
    table.answer(2)
    table.file.write_bytes(table.file.read_bytes())
    table.answer(1)
    assert (is_current(table), aside(folder), take_notices(folder)) == (True, [], [])


@pytest.mark.parametrize("padding", [b"", b"\0" * 9])
def test_a_crash_at_any_byte_of_the_last_row_loses_and_doubles_nothing(table, monkeypatch, padding):
    def tear(length, folder, pupil_id):
        with table.file.open("ab") as file:
            file.write(log_lines(folder, pupil_id).splitlines(True)[-1][:length] + padding)

    table.answer(1)
    for length in (0, 1, 30, 77, -2, -1, None):
        with monkeypatch.context() as crash:
            crash.setattr(history, "write_log", partial(tear, length))
            table.answer(1)
        table.restart_server()
        assert (is_current(table), len(table.stored)) == (True, len(table.typed))
    assert (aside(table.folder), take_notices(table.folder)) == ([], [])


def test_late_answers_and_removals_keep_the_order_of_the_ids(folder):
    lea, held = add_pupil(folder, Pupil("", "Léa")).id, set()
    for numbers in (range(10, 30, 2), [40], [15, 41], [1], [12, 13], [42]):
        add_answers(folder, lea, invented(lea, numbers))
        held |= set(numbers)
        assert logged(folder, lea) == invented(lea, sorted(held))
    for number in (42, 15, 1):
        move_work(folder, lea, None, [f"a{number:05}"])
        held.remove(number)
        assert logged(folder, lea) == invented(lea, sorted(held))
    assert aside(folder) == []


def test_a_cell_with_a_line_break_spoils_no_row_when_a_late_answer_comes(folder):
    lea = add_pupil(folder, Pupil("", "Léa")).id
    first, second, late, last = invented(lea, range(4))
    add_answers(folder, lea, [first._replace(question="1 +\r\n1 = ?"), second, last])
    add_answers(folder, lea, [late])
    assert (folder.root / log_name(lea)).read_bytes() == HEADER + log_lines(folder, lea)


def test_a_browser_keeps_no_csv_file(tmp_path):
    folder = Folder(tmp_path, is_shared=False)
    lea = add_pupil(folder, Pupil("", "Léa")).id
    add_answers(folder, lea, rows := invented(lea, range(3)))
    assert (read_answers(folder, lea), list(tmp_path.rglob("*.csv"))) == (rows, [])
