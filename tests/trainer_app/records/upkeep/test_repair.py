import shutil
from datetime import UTC, datetime, timedelta

import pytest
from trainer_app.records.storage.own_copy import WRITTEN
from trainer_app.records.upkeep.missing import start_copies

from exercises.messages import YamsError
from trainer_app.records.answers.history import read_answers, remove_rows
from trainer_app.records.answers.rows import COLUMNS
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils
from trainer_app.records.upkeep.repair import accept_losses, repair
from trainer_app.reports.frames import load_class


def problems(folder):
    return [problem.key for problem in find_problems(folder)]


def delete_column(file, column):
    lines = [line.split(";") for line in file.read_text("utf-8-sig").splitlines()]
    place = COLUMNS.index(column)
    file.write_text("".join(";".join(c[:place] + c[place + 1 :]) + "\n" for c in lines), "utf-8")


def files_naming(folder, text):
    files = (path for path in folder.root.rglob("*") if path.is_file())
    return [path for path in files if text in path.name or text.encode() in path.read_bytes()]


@pytest.fixture
def stale(table):
    """A spreadsheet opens the file after 5 answers, and saves it after the game."""
    table.answer(5)
    held = table.file.read_bytes()
    table.finish()
    table.file.write_bytes(held)
    return table


def test_check_counts_what_a_spreadsheet_saved_over_and_repair_puts_it_back(stale, folder, yams):
    code, out, err = yams.run("check", "--data", folder.root)
    assert code == 1
    assert f"Léa: {len(stale.journal.rows) - 5} answers are missing" in out
    assert "--repair" in err
    assert len(stale.stored) == 5
    assert yams.json("check", "--repair", "--data", folder.root) == {"problems": []}
    assert stale.stored == stale.journal.rows


def test_answers_removed_on_purpose_stay_removed_once_confirmed(stale, folder, yams):
    assert "answers are missing" in yams.error("check", "--on-purpose", "--data", folder.root)
    assert yams.json("check", "--on-purpose", "--yes", "--data", folder.root) == {"problems": []}
    assert repair(folder) == (0, 0)
    assert len(stale.stored) == 5


@pytest.mark.parametrize("kept", [None, 0, 7, 60, 500, -30])
def test_a_deleted_or_cut_answers_file_comes_back_after_more_play(table, folder, kept):
    table.finish()
    first = table.stored
    if kept is None:
        table.file.unlink()
    else:
        table.file.write_bytes(table.file.read_bytes()[:kept])
    table.start()
    table.answer(2)
    assert problems(folder)
    repair(folder)
    assert table.stored == first + table.journal.rows
    assert problems(folder) == []


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("column", COLUMNS)
def test_no_deleted_column_is_lost_or_stored_as_zero(table, folder, column, plays_on):
    table.answer(4)
    table.games.stop(table.pupil.id, table.journal)
    first = table.stored
    delete_column(table.file, column)
    assert problems(folder) or table.stored == first
    table.start()
    table.answer(int(plays_on))
    assert set(table.stored) <= {*first, *table.journal.rows} or not plays_on
    repair(folder)
    assert table.stored == first + table.journal.rows
    assert problems(folder) == []


def test_a_renamed_answer_column_is_named(table, folder):
    table.answer(2)
    table.file.write_bytes(table.file.read_bytes().replace(b";answer;", b";reponse;"))
    assert read_answers(folder, table.pupil.id).problems[0].values["column"] == "answer"


def test_pupils_come_back_whole_wherever_their_list_is_cut(table, folder):
    add_pupil(folder, Pupil("", "Zoé", "CE2", "ce2", coach=False))
    file, pupils = folder.root / "pupils.csv", all_pupils(folder)
    whole = file.read_bytes()
    for length in range(0, len(whole.rstrip(b";\r\n")), 7):
        file.write_bytes(whole[:length])
        assert "missing.pupils" in problems(folder), length
        repair(folder)
        assert all_pupils(folder) == pupils, length
        assert problems(folder) == [], length


def test_nobody_gets_a_new_id_while_pupils_are_missing(table, folder):
    table.answer(2)
    (folder.root / "pupils.csv").unlink()
    assert problems(folder) == ["missing.pupils"]
    with pytest.raises(YamsError, match="pupils_missing"):
        add_pupil(folder, Pupil("", "Léa"))
    assert repair(folder) == (1, 0)
    assert all_pupils(folder) == [table.pupil]


def test_a_pupil_removed_on_purpose_is_erased(table, folder):
    table.answer(2)
    (folder.root / "pupils.csv").unlink()
    accept_losses(folder, [])
    assert files_naming(folder, table.pupil.id) == []


@pytest.mark.parametrize(
    "mark", [" (conflicted copy 2027-01-04)", ".sync-conflict-1-A", "-PC", " 2"]
)
def test_a_conflicted_copy_is_merged_and_then_erased_with_the_pupil(table, folder, mark):
    table.answer(3)
    held = table.file.read_bytes()
    table.finish()
    table.file.rename(table.file.with_name(f"{table.pupil.id}{mark}.csv"))
    table.file.write_bytes(held)
    shutil.rmtree(folder.root / WRITTEN)
    assert problems(folder) == ["missing.conflict"]
    repair(folder)
    assert table.stored == table.journal.rows
    assert problems(folder) == []
    erase_pupils(folder, [table.pupil.id])
    assert files_naming(folder, table.pupil.id) == []


def test_what_a_merged_pupil_had_lost_goes_to_the_one_who_is_kept(stale, folder):
    kept = add_pupil(folder, Pupil("", "Léa B."))
    merge_pupils(folder, kept.id, stale.pupil.id)
    repair(folder)
    assert read_answers(folder, kept.id) == [
        row._replace(pupil=kept.id) for row in stale.journal.rows
    ]


def test_rows_that_the_app_removes_are_not_missed(table, folder):
    table.finish()
    first, *others = table.stored
    assert remove_rows(folder, table.pupil.id, [first.id]) == [first]
    assert problems(folder) == []
    assert list(table.stored) == others


def test_a_folder_with_no_copy_yet_gets_one(table, folder):
    table.finish()
    shutil.rmtree(folder.root / WRITTEN)
    assert problems(folder) == []
    start_copies(folder)
    table.file.unlink()
    (folder.root / "pupils.csv").unlink()
    assert repair(folder) == (1, len(table.journal.rows))


def test_a_folder_in_a_browser_keeps_no_second_copy(tmp_path):
    add_pupil(Folder(tmp_path, is_shared=False), Pupil("", "Léa"))
    assert not (tmp_path / WRITTEN).exists()


@pytest.mark.parametrize("year", [1970, 2001, times.now().year + 5])
def test_a_wrong_clock_spoils_no_game_and_counts_in_no_period(table, folder, monkeypatch, year):
    with monkeypatch.context() as patch:
        patch.setattr(times, "now", lambda: datetime(year, 1, 5, tzinfo=UTC))
        table.answer(3)
    table.restart_server()
    assert table.games.of(table.pupil.id) == [table.journal]
    assert problems(folder) == ["problem.clock"]
    week = load_class(folder, [table.pupil], times.now().date() - timedelta(6))
    assert week.tries.empty
    assert [problem.key for problem in week.problems] == ["problem.clock"]
    assert not load_class(folder, [table.pupil]).tries.empty
