import errno
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import bytes_of, join, restore, unzipped, zipped
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school import access
from trainer_app.records.school.password import is_password, set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.kept_backups import kept_backups
from trainer_app.records.upkeep.opening import catch_up, open_folder
from trainer_app.records.upkeep.restoring import restore_backup


class Killed(BaseException):
    pass


def contents(folder):
    """The records, and the files that a person sees."""
    patterns = ("pupils.csv", "answers/*", "rules/*", "set-aside/*")
    paths = [path for pattern in patterns for path in folder.root.glob(pattern)]
    answers = {pupil.name: read_answers(folder, pupil.id) for pupil in all_pupils(folder)}
    return answers, {folder.name_of(path): path.read_bytes() for path in paths}


def names(folder):
    return {pupil.name for pupil in all_pupils(folder)}


@pytest.fixture
def saved(table, folder):
    """A backup of Léa. Since then Tom has come, one file has appeared and another has gone."""
    table.answer(2)
    folder.replace(folder.root / "set-aside/old.txt", b"old")
    raw = make_backup(folder)
    folder.replace(folder.root / "set-aside/new.txt", b"new")
    folder.replace(folder.root / "set-aside/old.txt", None)
    Table(folder, add_pupil(folder, Pupil("", "Tom"))).answer(1)
    table.answer(1)
    return raw


@pytest.fixture
def after(folder, saved, tmp_path):
    done = Folder(shutil.copytree(folder.root, tmp_path / "done"))
    restore(done, saved)
    answers, files = contents(done)
    assert ([*answers], len(files), files["set-aside/old.txt"]) == (["Léa"], 3, b"old")
    return answers, files


def test_a_restore_brings_everything_back_but_a_lost_card_and_an_old_password(table, folder):
    set_password(folder, "the old one")
    lost = access.link_of(folder, table.pupil.id)
    table.answer(3)
    saved, then, rows = make_backup(folder), table.journal, table.stored
    table.finish()
    Table(folder, add_pupil(folder, Pupil("", "Tom"))).answer(1)
    set_password(folder, "the new one")
    access.replace_card(folder, table.pupil.id)

    restore(folder, saved)

    assert [journal.text for journal in table.games.of(table.pupil.id)] == [then.text]
    assert table.stored == rows == tuple(logged(folder, table.pupil.id))
    assert (all_pupils(folder), find_problems(folder)) == ([table.pupil], [])
    assert is_password(folder, "the new one")
    assert access.link_of(folder, table.pupil.id) != lost


@pytest.mark.parametrize("held", ["answers/*.csv", "pupils.csv", "set-aside/*"])
def test_a_held_file_stops_no_restore_and_follows_later(folder, saved, after, monkeypatch, held):
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = list(folder.root.glob(held)).__contains__
    restore(folder, saved)
    assert contents(folder)[0] == after[0]
    spreadsheet.holds = lambda _: False
    catch_up(folder)
    assert contents(folder) == after


def test_a_restore_is_whole_by_this_systems_own_rules_for_an_open_file(folder, saved, after):
    with next(folder.root.glob("answers/*")).open("rb"):
        restore(folder, saved)
    catch_up(folder)
    assert contents(folder) == after


def fail_at(patch, number, is_killed):
    """Step `number` meets a full disk, or it and all later ones never happen."""
    steps = count()

    def failing(real):
        def step(*arguments, **named):
            at = next(steps)
            if is_killed and at >= number:
                raise Killed
            if at == number:
                raise OSError(errno.ENOSPC, "full")
            return real(*arguments, **named)

        return step

    for owner, name in [(Path, "replace"), (Path, "unlink"), (Folder, "add")]:
        patch.setattr(owner, name, failing(getattr(owner, name)))
    return steps


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_restore_that_fails_at_any_step_is_whole_or_undone(
    folder, saved, after, monkeypatch, tmp_path, is_killed
):
    monkeypatch.setattr("os.fsync", lambda _: None)
    before, backup, outcomes = contents(folder), read_backup(saved, ""), []
    for number in count():
        running = Folder(shutil.copytree(folder.root, tmp_path / str(number)))
        assert names(running) == {"Léa", "Tom"}
        with monkeypatch.context() as patch:
            steps = fail_at(patch, number, is_killed)
            try:
                restore_backup(Folder(running.root), backup)
                allowed = [after]
            except StorageError:
                allowed = [before]
            except Killed:
                allowed = [before, after]
        # A program that was running never reads half a restore.
        assert contents(running)[0] in [answers for answers, _ in allowed], number
        outcomes.append(contents(open_folder(running.root)))
        assert outcomes[-1] in allowed, number
        add_pupil(running, Pupil("", "Zoé"))
        assert names(open_folder(running.root)) == {*outcomes[-1][0], "Zoé"}
        if next(steps) <= number:
            break
    assert outcomes.count(before) > 3
    assert outcomes.count(after) > 5


def test_house_rules_in_a_folder_with_no_pupil_are_kept_in_a_copy(saved, elsewhere):
    elsewhere.replace(elsewhere.root / "rules/mine.toml", b"mine")
    restore(elsewhere, saved)
    assert unzipped(kept_backups(elsewhere)[0].path.read_bytes())["rules/mine.toml"] == b"mine"


def test_a_folder_that_was_zipped_while_the_app_ran_is_a_backup(table, folder, elsewhere):
    folder.serve_many()
    table.answer(3)
    files = {f"class/{path.name}": bytes_of(folder, path) for path in folder.root.glob("*.*")}
    restore(elsewhere, zipped(files))
    assert tuple(read_answers(elsewhere, table.pupil.id)) == table.stored


@pytest.mark.parametrize(
    "raw",
    [
        b"text",
        b"SQLite format 3\0" + b"?" * 5000,
        zipped({"a.txt": ""}),
        zipped({"format.json": '{"format": 99}'}),
        zipped({"format.json": '{"format": 2}'}),
        zipped({"format.json": '{"format": 2}', "yams.sqlite3": ""}),
        zipped({"format.json": "{}", "pupils.csv": "?"}),
    ],
    ids=range(7),
)
def test_a_bad_backup_changes_nothing(table, folder, yams, tmp_path, raw):
    table.answer(2)
    (file := tmp_path / "bad.zip").write_bytes(raw)
    before = contents(folder), sorted(folder.root.rglob("*"))
    assert "bad.zip" in yams.error("restore", file, "--yes", "--data", folder.root)
    assert (contents(folder), sorted(folder.root.rglob("*"))) == before


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_backup_writes_only_the_folders_own_kinds_of_file(folder, saved, tmp_path, is_format_1):
    files = {"format.json": "{}"} if is_format_1 else unzipped(saved)
    paths = ("../out", "answers/../../out", "rules/../../out", r"rules/..\out", "set-aside/../out")
    restore(folder, zipped(files | dict.fromkeys(paths, "?")))
    assert list(tmp_path.rglob("*out")) == []


def altered(saved, path, script):
    path.write_bytes(unzipped(saved)["yams.sqlite3"])
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA ignore_check_constraints = ON; {script}")
    return path


@pytest.mark.parametrize(
    "script",
    [
        "PRAGMA user_version = 3",
        "DROP TABLE taken",
        "DROP TABLE links; CREATE VIEW links (fragment) AS"
        " WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i FROM n",
        "DROP TABLE links; CREATE TABLE links (a, fragment AS (hex(zeroblob(999))))",
        "DROP TABLE links; CREATE TABLE links (fragment DEFAULT 'as long as one likes')",
        "DROP TABLE links; CREATE TABLE links (fragment); INSERT INTO links VALUES (x'00')",
        "UPDATE pupils SET id = '../../out'",
        "UPDATE pupils SET level = 'none'",
        "INSERT INTO other_ids SELECT '../../out', id FROM pupils",
        "INSERT INTO other_ids SELECT '', id FROM pupils",
        "INSERT INTO other_ids SELECT id, id FROM pupils",
        "DELETE FROM cards",
        "DELETE FROM histories",
        "UPDATE answers SET correct = 2",
        "UPDATE answers SET time = 'noon'",
        "UPDATE answers SET ms = 9000000000000000000",
        "UPDATE answers SET question = CAST(x'ff' AS TEXT)",
        "UPDATE answers SET question = char(13, 10)",
        "UPDATE open_games SET journal = CAST(x'ff' AS TEXT)",
        "INSERT INTO corrections SELECT 'k', id, NULL, '2026-01-01', x'00' FROM pupils",
    ],
)
def test_a_store_with_what_yams_never_writes_is_refused(saved, tmp_path, script):
    with pytest.raises(YamsError, match=r"not_a_backup|newer_file"):
        read_backup(altered(saved, tmp_path / "odd.sqlite3", script), "odd.sqlite3")


@pytest.mark.parametrize("put_back", [restore, join])
def test_an_uploaded_stores_triggers_password_and_staged_files_are_left_behind(
    saved, elsewhere, tmp_path, put_back
):
    script = """
        INSERT INTO teachers (id, password) VALUES ('t', 'theirs');
        INSERT INTO pending_files VALUES ('../out', x'00');
        CREATE TRIGGER odd AFTER INSERT ON answers BEGIN DELETE FROM answers; END;
    """
    put_back(elsewhere, altered(saved, tmp_path / "odd.sqlite3", script))
    table = Table(elsewhere, all_pupils(elsewhere)[0])
    table.answer(1)
    assert (len(table.stored), elsewhere.rows("SELECT * FROM teachers")) == (3, [])
    assert not (tmp_path / "out").exists()
