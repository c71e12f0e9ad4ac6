import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from benchmarks.harness import Child
from exercises.worksheets.marks import Marks
from exercises.worksheets.recipe import Recipe
from tests.trainer_app.records.playing import Table, logged
from trainer_app.content import levels, shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.marked_sheets import mark_sheet
from trainer_app.records.school.access import link_of
from trainer_app.records.school.password import (
    has_password,
    may_choose_password,
    set_password,
    store_password,
)
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.kept_backups import keep_daily_backup
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.opening import open_folder
from trainer_app.records.upkeep.repair import repair
from trainer_app.records.upkeep.sittings import correct, sittings_of
from trainer_app.reports.frames import load_class

DAMAGES = {
    "missing": lambda _: None,
    "empty": lambda _: b"",
    "cut": lambda raw: raw[: len(raw) // 2],
    "garbled": lambda raw: raw[::-1],
    "garbled after its first page": lambda raw: raw[:4096] + raw[:4095:-1],
}


def problems(folder):
    return [problem.key for problem in find_problems(folder)]


def contents(folder):
    folder.close()
    return {path: path.read_bytes() for path in folder.root.rglob("*.*")}


def damage(folder, how="missing"):
    folder.close()
    raw = DAMAGES[how](folder.path.read_bytes())
    folder.path.unlink() if raw is None else folder.path.write_bytes(raw)


def repaired(folder):
    """What the repair says, by key. It must leave a sound store, with logs that match it."""
    told = repair(open_folder(folder.root))
    assert problems(folder) == []
    for pupil in all_pupils(folder):
        assert logged(folder, pupil.id) == read_answers(folder, pupil.id)
    assert (has_password(folder), may_choose_password(folder)) == (False, False)
    return {one.key.removeprefix("store."): one.values for one in told}


@pytest.fixture
def tom(folder, table):
    """Léa and Tom have each played, and then the day's backup was made."""
    table.answer(4)
    table.games.stop(table.pupil.id, table.journal)
    tom = Table(folder, add_pupil(folder, Pupil("", "Tom")))
    tom.answer(3)
    keep_daily_backup(folder)
    return tom


@pytest.mark.parametrize("how", DAMAGES)
def test_every_command_reports_a_lost_store_and_none_replaces_it(
    table, folder, yams, how, tmp_path
):
    table.answer(2)
    lea, out, pupils = table.pupil.id, tmp_path / "out", folder.root / "pupils.csv"
    damage(folder, how)
    before = contents(folder)
    for words in [
        *(["report"], ["check"], ["demo"], ["backup", "-o", out], ["serve", "--no-browser"]),
        *(["merge", table.file], ["worksheet", "--all-pupils", "-o", out]),
        *(["pupil", "add", "Tom"], ["pupil", "list"], ["pupil", "import", pupils]),
        *(["pupil", "erase", lea, "--yes"], ["pupil", "export", lea, "-o", out]),
        *(
            ["pupil", "merge", lea, "other", "--yes"],
            ["marks", "1J44-0GAC-MNGH-68", "--pupil", lea],
        ),
    ]:
        code, *said = yams.run(*words, "--data", folder.root)
        assert (code, "yams.sqlite3" in "".join(said)) == (1, True), (words, said)
        assert "--repair" in "".join(said), words
    with pytest.raises(StorageError, match="store_"):
        set_password(folder, "a visitor's choice", only_first=True)
    assert contents(folder) == before
    assert not out.exists()


@pytest.mark.parametrize("also", [["format.json"], ["format.json", "pupils.csv"]])
def test_logs_that_stand_alone_are_neither_a_new_folder_nor_an_old_one(table, folder, also):
    table.answer(2)
    rows = table.stored
    damage(folder)
    for name in also:
        (folder.root / name).unlink()
    assert problems(open_folder(folder.root)) == ["error.store_missing"]
    repaired(folder)
    assert table.stored == rows


def test_a_store_that_vanishes_under_a_server_is_reported_until_repaired(table, folder, server):
    child = Child(server.port, link_of(folder, table.pupil.id))
    table.answer(3)
    keep_daily_backup(folder)
    rows = table.stored
    assert "error" not in child.send("start")
    folder.close()

    def is_reported():
        form = b"password=a+visitors+choice&again=a+visitors+choice"
        status, page = child.request("POST", "/yams/teacher/sign-in", form)
        return status >= 500 and b"yams.sqlite3" in page and "error" in child.send("start")

    folder.path.unlink()
    assert is_reported()
    assert not folder.path.exists()
    repaired(folder)
    assert table.stored == rows
    assert "error" not in Child(server.port, link_of(folder, table.pupil.id)).send("start")
    folder.close()
    os.truncate(folder.path, 0)
    assert is_reported()
    shutil.rmtree(folder.root)
    assert is_reported()
    assert not folder.path.exists()


@pytest.mark.parametrize("how", DAMAGES)
def test_the_backup_and_the_logs_give_back_every_pupil_and_answer(tom, table, folder, yams, how):
    store_password(folder, {"scrypt": ""})
    tom.answer(2)
    add_pupil(folder, Pupil("", "Zoé", "CE2", "ce2", coach=False))
    before = all_pupils(folder), table.stored, tom.stored, link_of(folder, tom.pupil.id)
    damage(folder, how)
    code, out, err = yams.run("check", "--repair", "--json", "--data", folder.root)
    assert (code, out) == (0, '{"problems": []}\n')
    assert "Pupils: 3. Answers: 9." in err
    assert "since the backup" in err
    assert (all_pupils(folder), table.stored, tom.stored, link_of(folder, tom.pupil.id)) == before
    assert len(read_games(folder, table.pupil.id)) == 1
    assert (may_choose_password(folder), take_notices(folder)) == (False, [])
    assert len(list(folder.root.glob("set-aside/*"))) == (how != "missing")


@pytest.mark.parametrize("backup", [None, b"PK cut short"])
def test_with_no_usable_backup_it_says_that_games_and_cards_are_lost(tom, table, folder, backup):
    before, link = (all_pupils(folder), table.stored, tom.stored), link_of(folder, tom.pupil.id)
    [path] = folder.root.glob("backups/*")
    path.write_bytes(backup) if backup else path.unlink()
    damage(folder)
    told = repaired(folder)
    assert told == {"rebuilt": {"pupils": 2, "answers": 7}, "lost_all": {}, "needs_password": {}}
    assert (all_pupils(folder), table.stored, tom.stored) == before
    assert (read_games(folder, table.pupil.id), link_of(folder, tom.pupil.id) == link) == (
        [],
        False,
    )


@pytest.mark.parametrize("log_was_held", [False, True])
@pytest.mark.parametrize("change", ["merge", "move", "erase"])
def test_changes_since_the_backup_hold(tom, table, folder, change, log_was_held):
    lea, held = table.pupil.id, table.file.read_bytes()
    if change == "merge":
        merge_pupils(folder, tom.pupil.id, lea)
    elif change == "move":
        correct(folder, lea, sittings_of(folder, lea)[0], tom.pupil.id)
    else:
        erase_pupils(folder, [lea])
    before = all_pupils(folder), table.stored, tom.stored
    if log_was_held:
        table.file.write_bytes(held)
        os.utime(table.file, (0, 0))
    damage(folder)
    assert repaired(folder)["rebuilt"] == {"pupils": len(before[0]), "answers": len(before[2])}
    assert (all_pupils(folder), table.stored, tom.stored) == before


def test_a_sheet_marked_again_since_the_backup_has_its_later_answers(table, folder):
    recipe = Recipe("facts", levels()["ce1"], shipped_rules()["yams"], "en", seed=1)
    mark_sheet(folder, table.pupil.id, recipe, Marks(frozenset({2}), frozenset(), {}))
    keep_daily_backup(folder)
    mark_sheet(folder, table.pupil.id, recipe, Marks(frozenset({3}), frozenset(), {}))
    rows = table.stored
    damage(folder)
    repaired(folder)
    assert (table.stored, take_notices(folder)) == (rows, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [(b";2500\r", b";2500;a remark\r"), (b";2500\r", b";9\r"), (b";answer;", b";x;")],
)
def test_an_edited_log_is_set_aside_and_the_backups_rows_win(tom, folder, old, new):
    rows = tom.stored
    tom.file.write_bytes(edited := tom.file.read_bytes().replace(old, new, 1))
    damage(folder)
    repaired(folder)
    [notice] = take_notices(folder)
    assert (tom.stored, (folder.root / notice.values["kept"]).read_bytes()) == (rows, edited)


def test_missing_csv_files_come_back_from_the_backup(tom, folder):
    before = all_pupils(folder), tom.stored, (folder.root / "pupils.csv").read_bytes()
    for path in (tom.file, folder.root / "pupils.csv"):
        path.unlink()
    damage(folder)
    assert "nameless" not in repaired(folder)
    assert (all_pupils(folder), tom.stored, (folder.root / "pupils.csv").read_bytes()) == before


def test_a_log_whose_pupil_is_on_no_list_keeps_its_answers_under_its_id(table, folder):
    table.answer(2)
    rows = table.stored
    (folder.root / "pupils.csv").unlink()
    damage(folder)
    assert repaired(folder)["nameless"] == {"count": 1}
    assert (get_pupil(folder, table.pupil.id).name, table.stored) == (table.pupil.id, rows)


@pytest.mark.parametrize("length", [0, 7, 60, -60, -42, -30])
def test_pupils_come_back_whole_wherever_their_list_is_cut(tom, folder, length):
    file, pupils = folder.root / "pupils.csv", all_pupils(folder)
    file.write_bytes(file.read_bytes()[:length])
    damage(folder)
    repaired(folder)
    assert all_pupils(folder) == pupils


def test_the_copy_from_the_upgrade_serves_as_a_backup_but_not_for_the_password(folder):
    shutil.copytree(Path(__file__).parents[3] / "fixtures/format-1/folder", folder.root)
    open_folder(folder.root).close()
    games = [read_games(folder, pupil.id) for pupil in all_pupils(folder)]
    damage(folder)
    assert "lost_since" in repaired(folder)
    assert [read_games(folder, pupil.id) for pupil in all_pupils(folder)] == games


def test_a_sync_tools_copy_of_the_store_is_joined_and_set_aside(table, folder):
    table.answer(2)
    folder.close()
    earlier = folder.path.read_bytes()
    table.answer(3)
    rows = table.stored
    folder.close()
    folder.path.rename(folder.root / "yams (conflicted copy).sqlite3")
    folder.path.write_bytes(earlier)
    assert problems(folder) == ["problem.conflict"]
    assert repair(folder)[0].values == {"pupils": 0, "answers": 3}
    assert (table.stored, problems(folder)) == (rows, [])


def test_check_changes_nothing_and_a_repair_of_a_sound_store_loses_nothing(tom, folder, yams):
    store_password(folder, {"scrypt": ""})
    tom.file.write_bytes(b"saved over")
    before = contents(folder)
    assert yams.json("check", "--data", folder.root) == {"problems": []}
    assert contents(folder) == before
    assert yams.json("check", "--repair", "--data", folder.root) == {"problems": []}
    assert (has_password(folder), len(logged(folder, tom.pupil.id))) == (True, 3)


@pytest.mark.parametrize("year", [1970, 2001, times.now().year + 5])
def test_a_wrong_clock_spoils_no_game_and_counts_in_no_period(table, folder, monkeypatch, year):
    with monkeypatch.context() as patch:
        patch.setattr(times, "now", lambda: datetime(year, 1, 5, tzinfo=UTC))
        table.answer(3)
    table.restart_server()
    assert table.games.of(table.pupil.id)[0].state == table.journal.state
    assert table.games.of(table.pupil.id)[0].text == table.journal.text
    assert problems(folder) == ["problem.clock"]
    week = load_class(folder, [table.pupil], times.now().date() - timedelta(6))
    assert week.tries.empty
    assert [problem.key for problem in week.problems] == ["problem.clock"]
    assert not load_class(folder, [table.pupil]).tries.empty
