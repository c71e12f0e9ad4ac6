import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from exercises.messages import YamsError
from tests.exercises.playing import next_move
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import join, restore, traces_in
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.answers.history import read_answers
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.upkeep import compacting
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.kept_backups import keep_daily_backup, kept_backups
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.new_year import begin_new_year, plan_new_year
from trainer_app.records.upkeep.opening import catch_up
from trainer_app.records.upkeep.sittings import correct, sittings_of

FORMAT_1 = Path(__file__).parents[3] / "fixtures/format-1-whole/backup.zip"


def test_no_file_holds_an_erased_pupil_even_if_a_server_has_their_game(table, folder, yams):
    folder.serve_many()
    other = Table(folder, add_pupil(folder, Pupil("", "Tom")))
    other.answer(2)
    table.finish()
    set_aside(folder, table.file)
    table.start()
    table.answer(2)
    access.sign_in(folder, access.link_of(folder, table.pupil.id), table.pupil.id)
    assign(folder, [table.pupil.id, other.pupil.id], [Task(1)], times.now().date())
    assert "--yes" in yams.error("pupil", "erase", table.pupil.id, "--data", folder.root)
    traces = ["Léa", table.pupil.id, *(row.id for row in table.stored)]
    assert ("yams.sqlite3-wal", traces[-1]) in traces_in(folder, traces)

    yams.json("pupil", "erase", table.pupil.id, "--yes", "--data", folder.root)

    where = table.pupil.id, table.journal.id, table.journal.moves
    assert table.games.play(*where, lambda journal: next_move(journal.state, "s")) is None
    assert traces_in(folder, traces) == []
    assert ([row.answer for row in other.stored], find_problems(folder)) == (other.typed, [])


def leave_a_stale_cell(folder, text):
    with closing(sqlite3.connect(folder.path, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO ended_cards VALUES (?)", [text])
        db.execute("DELETE FROM ended_cards")


def test_an_erasure_clears_the_stale_copy_of_a_row_that_sqlite_left_in_a_page(table, tom, folder):
    leave_a_stale_cell(folder, f"row of {table.pupil.id}, Léa")
    erase_pupils(folder, [table.pupil.id])
    assert traces_in(folder, ["Léa", table.pupil.id]) == []


@pytest.mark.parametrize(
    "name",
    [
        "yams (conflicted copy).sqlite3",
        "yams.sqlite3.sync-conflict-20261103",
        ".stversions/yams~20261103-101500.sqlite3",
        "set-aside/yams.t1.sqlite3",
    ],
)
def test_an_erasure_reaches_copies_of_the_store(table, tom, folder, name):
    table.answer(2)
    traces, copy = ["Léa", table.pupil.id, table.stored[0].id], folder.root / name
    copy.parent.mkdir(exist_ok=True)
    shutil.copy(folder.path, copy)
    erase_pupils(folder, [table.pupil.id])
    assert traces_in(folder, traces) == []
    if copy.suffix == ".sqlite3":
        assert tuple(read_answers(read_backup(copy, "").records, tom.pupil.id)) == tom.stored


def test_a_log_that_a_spreadsheet_holds_is_reported_and_goes_later(table, folder, monkeypatch):
    table.answer(2)
    traces, spreadsheet = ["Léa", table.pupil.id], OtherProgram(monkeypatch)
    spreadsheet.holds = table.file.__eq__
    erase_pupils(folder, [table.pupil.id])
    assert (table.stored, [one.key for one in find_problems(folder)]) == ((), ["problem.unswept"])
    spreadsheet.holds = lambda _: False
    catch_up(folder)
    assert (traces_in(folder, traces), find_problems(folder)) == ([], [])


def test_a_sitting_played_under_another_name_leaves_the_kept_backups_too(table, tom, folder):
    keep_daily_backup(folder)
    given = [row.id for row in tom.stored]
    correct(folder, tom.pupil.id, sittings_of(folder, tom.pupil.id)[0], table.pupil.id)
    erase_pupils(folder, [table.pupil.id])
    restore(folder, kept_backups(folder)[0].path)
    assert (all_pupils(folder), tom.stored) == ([tom.pupil], ())
    # The ids alone stay, so that no file of Tom's gives him these answers again.
    assert folder.column("SELECT id FROM taken") == given


def test_a_file_that_was_given_to_a_classmate_stays_with_no_name(table, tom, folder):
    table.answer(3)
    [sent] = read_deliveries(hand_in_file(folder, table.pupil), "")
    take_in(folder, sent, tom.pupil.id, is_chosen=True)
    correct(
        folder,
        tom.pupil.id,
        [replace(sittings_of(folder, tom.pupil.id)[0][-1], rows=[tom.stored[-1]])],
    )
    rows, saved = tom.stored, make_backup(folder)
    erase_pupils(folder, [table.pupil.id])
    assert (tom.stored, traces_in(folder, ["Léa", table.pupil.id])) == (rows, [])
    restore(folder, saved)
    assert (tom.stored, traces_in(folder, ["Léa", table.pupil.id])) == (rows, [])


@pytest.mark.parametrize("put_back", [restore, join])
def test_an_erased_pupil_does_not_come_back_with_a_backup(table, tom, folder, put_back):
    table.finish()
    for path in (table.file, folder.root / "pupils.csv"):
        set_aside(folder, path)
    traces, saved = ["Léa", table.pupil.id, table.stored[0].id], make_backup(folder)
    erase_pupils(folder, [table.pupil.id])
    shutil.rmtree(folder.root / "set-aside")
    put_back(folder, saved)
    assert (all_pupils(folder), traces_in(folder, traces)) == ([tom.pupil], [])
    assert "Tom" in next(folder.root.glob("set-aside/pupils*")).read_text("utf-8")


@pytest.mark.parametrize("how", [[], ["--add"]])
def test_an_erased_pupil_does_not_come_back_with_a_backup_of_format_1(folder, yams, how):
    restore(folder, FORMAT_1)
    *others, gone = sorted(all_pupils(folder), key=lambda one: len(read_answers(folder, one.id)))
    traces = [gone.id, *gone.other_ids, *(row.id for row in read_answers(folder, gone.id))]
    erase_pupils(folder, [gone.id])
    result = yams.json("restore", FORMAT_1, *how, "--yes", "--data", folder.root)
    assert result["left_out"] == [{"id": gone.id, "name": gone.name}]
    assert {one.id for one in all_pupils(folder)} == {one.id for one in others}
    assert traces_in(folder, traces) == []


def test_an_erasure_travels_with_a_newer_backup(table, tom, folder, elsewhere):
    older = make_backup(folder)
    erase_pupils(folder, [table.pupil.id])
    join(elsewhere, make_backup(folder))
    join(elsewhere, older)
    assert all_pupils(elsewhere) == [tom.pupil]


def test_a_pupil_who_was_once_merged_into_an_erased_one_is_not_erased(table, tom, folder):
    apart = make_backup(folder)
    merge_pupils(folder, table.pupil.id, tom.pupil.id)
    together = make_backup(folder)
    restore(folder, apart)
    erase_pupils(folder, [table.pupil.id])
    for saved in (together, together, apart):
        restore(folder, saved)
    assert (all_pupils(folder), len(tom.stored)) == ([tom.pupil], 2)


def test_a_second_new_year_on_one_day_changes_nothing(table, tom, folder, wait):
    def begin(leavers):
        plan = plan_new_year(all_pupils(folder), leavers, [], {})
        begin_new_year(folder, plan, times.now().date())
        return get_pupil(folder, table.pupil.id).level

    assert (table.pupil.level, begin([])) == ("ce1", "ce2")
    before = all_pupils(folder)
    with pytest.raises(YamsError, match="year_begun_today"):
        begin([tom.pupil.id])
    assert (all_pupils(folder), len(logged(folder, tom.pupil.id))) == (before, 2)
    wait(365)
    assert (begin([tom.pupil.id]), traces_in(folder, [tom.pupil.id])) == ("cm", [])


def test_a_demo_needs_an_empty_folder_and_real_pupils_clear_it_once_confirmed(folder, yams):
    yams.json("demo", "--pupils", 3, "--answers", 100, "--data", folder.root)
    report = yams.json("report", "--data", folder.root)["pupils"]
    assert [("simulé" in pupil["name"], 70 < pupil["questions"] < 130) for pupil in report] == [
        (True, True)
    ] * 3
    assert find_problems(folder) == []
    assert "empty" in yams.error("demo", "--data", folder.root)
    assert "simulated class" in yams.error("pupil", "add", "Léa", "--data", folder.root)
    yams.json("pupil", "add", "Léa", "--yes", "--data", folder.root)
    assert ([pupil.name for pupil in all_pupils(folder)], list(folder.root.glob("answers/*"))) == (
        ["Léa"],
        [],
    )
    assert traces_in(folder, ["simulé"]) == []


def test_an_erasure_and_a_repair_leave_a_teachers_own_files_alone(table, tom, folder, yams):
    names = ("notes.sqlite3", "notes.sqlite3-wal", "film.mp4.part", "last year/yams.sqlite3")
    for name in names:
        (folder.root / name).parent.mkdir(exist_ok=True)
        (folder.root / name).write_text("mine")
    erase_pupils(folder, [table.pupil.id])
    assert yams.json("check", "--repair", "--data", folder.root) == {"problems": []}
    assert [(folder.root / name).read_text() for name in names] == ["mine"] * len(names)


def test_a_backup_from_while_they_were_merged_loses_the_erased_pupils_name(table, tom, folder):
    apart = make_backup(folder)
    merge_pupils(folder, tom.pupil.id, table.pupil.id)
    restore(folder, apart)
    erase_pupils(folder, [table.pupil.id])
    assert kept_backups(folder)
    assert traces_in(folder, ["Léa", table.pupil.id]) == []


def test_a_large_store_is_written_again_only_once_no_child_plays(table, tom, folder, monkeypatch):
    monkeypatch.setattr(compacting, "QUICK_BYTES", 0)
    leave_a_stale_cell(folder, "a row of Léa")
    folder.serve_many()
    erase_pupils(folder, [table.pupil.id])
    assert traces_in(folder, ["Léa"]) != []
    assert [one.key for one in find_problems(folder)] == ["problem.uncompacted"]
    monkeypatch.setattr(compacting, "QUIET_SECONDS", 0)
    catch_up(folder)
    assert (traces_in(folder, ["Léa"]), find_problems(folder)) == ([], [])


def test_an_erasure_first_says_that_a_sitting_given_to_the_pupil_goes_too(table, tom, folder, yams):
    correct(folder, tom.pupil.id, sittings_of(folder, tom.pupil.id)[0], table.pupil.id)
    said = [
        yams.error("pupil", "erase", one.pupil.id, "--data", folder.root) for one in (table, tom)
    ]
    assert ["includes 1 session" in text for text in said] == [True, False]
