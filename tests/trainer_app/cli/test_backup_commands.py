import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.harness import Child
from exercises.yams.rule_file import rules_to_toml
from tests.trainer_app.records.playing import Table, logged
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.rule_sets import house_rules
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import read_backup
from trainer_app.records.upkeep.joining import load_copy
from trainer_app.records.upkeep.losses import backup_contents
from trainer_app.records.upkeep.restoring import preview_backup, restore_backup


@pytest.fixture
def backup(yams, folder, table, tmp_path):
    """It holds Léa's first three answers. She gives two more afterwards."""
    table.answer(3)
    file = tmp_path / "backup.zip"
    assert yams.json("backup", "-o", file, "--data", folder.root) == {"file": str(file)}
    table.answer(2)
    return file


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_each_backup_made_while_a_child_plays_holds_all_her_answers_up_to_a_moment(
    yams, folder, server, tmp_path
):
    lea = add_pupil(folder, Pupil("", "Léa"))
    child, file, held = Child(server.port, link_of(folder, lea.id)), tmp_path / "backup.zip", []
    child.send("start")
    with ThreadPoolExecutor() as pool:
        game, is_over = pool.submit(child.finish_game), False
        while not is_over:
            is_over = game.done()
            yams.json("backup", "-o", file, "--data", folder.root)
            held.append(read_answers(read_backup(file, file.name).records, lea.id))
        assert game.result()["end"]
    answers = read_answers(folder, lea.id)
    assert all(own == answers[: len(own)] for own in held)
    assert len(held[0]) < len(held[-1]) == len(answers)


def test_a_restore_says_who_leaves_and_waits_for_yes(yams, folder, table, backup):
    add_pupil(folder, Pupil("", "Tom"))
    question = yams.error("restore", backup, "--data", folder.root)
    assert all(part in question for part in ("backup: 3. Today: 5.", "list: Tom.", "--yes"))
    assert (len(all_pupils(folder)), len(table.stored)) == (2, 5)
    result = yams.json("restore", backup, "--yes", "--data", folder.root)
    assert result == {"pupils": 1, "answers": 3, "left_out": []}
    assert (all_pupils(folder), len(logged(folder, table.pupil.id))) == ([table.pupil], 3)


@pytest.mark.parametrize(("typed", "code", "answers"), [("y\n", 0, 3), ("\n", 1, 5), ("", 130, 5)])
def test_a_terminal_is_asked(yams, folder, table, backup, monkeypatch, typed, code, answers):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    assert yams.run("restore", backup, "--data", folder.root)[0] == code
    assert len(table.stored) == answers


def test_a_colleagues_backup_is_added_once_and_joins_nobody_by_name(yams, table, backup, tmp_path):
    other = Folder(tmp_path / "other")
    namesake = Table(other, add_pupil(other, Pupil("", "Léa")))
    namesake.answer(1)
    assert "Nothing is deleted" in yams.error("restore", backup, "--add", "--data", other.root)
    for pupils, answers in ((1, 3), (0, 0)):
        result = yams.json("restore", backup, "--add", "--yes", "--data", other.root)
        assert result == {"pupils": pupils, "answers": answers, "left_out": []}
    assert [len(logged(other, one.pupil.id)) for one in (table, namesake)] == [3, 1]


@pytest.mark.parametrize("way", [[], ["--add"]])
def test_an_erased_pupil_is_named_and_does_not_come_back(yams, folder, table, backup, way):
    yams.json("pupil", "erase", table.pupil.id, "--yes", "--data", folder.root)
    code, _, err = yams.run("restore", backup, *way, "--yes", "--data", folder.root)
    assert (code, "stays erased: Léa." in err, all_pupils(folder)) == (0, True, [])


def test_a_new_folder_is_made_only_once_the_restore_is_confirmed(yams, table, backup, tmp_path):
    new = Folder(tmp_path / "new")
    yams.error("restore", backup, "--data", new.root)
    assert not new.root.exists()
    yams.json("restore", backup, "--yes", "--data", new.root)
    assert tuple(logged(new, table.pupil.id)) == table.stored[:3]


def test_a_missing_store_refuses_a_backup_and_is_restored_after_yes(yams, folder, table, backup):
    folder.close()
    folder.path.unlink()
    assert "check --repair" in yams.error("backup", "-o", backup, "--data", folder.root)
    question = yams.error("restore", backup, "--data", folder.root)
    assert all(said in question for said in ("rebuilt", "will be replaced", "check --repair"))
    assert not folder.path.exists()
    code, _, err = yams.run("restore", backup, "--yes", "--data", folder.root)
    assert (code, "yams password" in err, len(table.stored)) == (0, True, 3)


def test_a_restore_names_the_pupils_first_and_a_merge_points_to_it(yams, folder, table, backup):
    assert "It holds 1 pupil. (Léa)" in yams.error("restore", backup, "--data", folder.root)
    add_pupil(folder, Pupil("", "Tom", "CE1"))  # With no class, it would pass for a family's copy.
    yams.json("backup", "-o", backup, "--data", folder.root)
    assert "restore --add" in yams.run("merge", backup, "--data", folder.root)[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("backup", "--output"),
        ("backup -o {here}/nowhere/b.zip", "does not exist"),
        ("backup -o {here}", "it is a folder"),
        ("backup -o {data}/yams.sqlite3", "protected"),
        ("backup -o {data}/yams.sqlite3-wal", "protected"),
        ("backup -o {data}/format.json", "protected"),
        ("backup -o {data}/pupils.csv", "protected"),
        ("backup -o {data}/answers/p1.csv", "protected"),
        ("restore", "FILE"),
        ("restore {here}/gone.zip --yes", "does not exist"),
        ("restore {here} --yes", "is not a Yams backup"),
        ("restore {here}/torn.zip --yes", "not a Yams backup"),
        ("restore {data}/pupils.csv --add --yes", "not a Yams backup"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(yams, folder, table, backup, arguments, cause):
    (backup.parent / "torn.zip").write_bytes(backup.read_bytes()[:-200])
    words = [word.format(here=backup.parent, data=folder.root) for word in arguments.split()]
    assert cause in yams.error(*words, "--data", folder.root)
    assert len(table.stored) == 5
    assert not list(backup.parent.rglob("*.part"))


@pytest.fixture
def unpacked(yams, folder, table, tmp_path):
    """What Safari leaves of a backup with house rules and three answers."""
    table.answer(3)
    (folder.root / "rules").mkdir(exist_ok=True)
    (folder.root / "rules/maison.toml").write_text(rules_to_toml(shipped_rules()["yams"]))
    yams.json("backup", "-o", tmp_path / "saved.zip", "--data", folder.root)
    shutil.unpack_archive(tmp_path / "saved.zip", tmp_path / "saved")
    (tmp_path / "saved/.DS_Store").write_bytes(b"\0")
    return tmp_path / "saved"


@pytest.mark.parametrize("part", ["", "yams.sqlite3"])
def test_an_unpacked_backup_is_restored_with_its_house_rules(yams, unpacked, tmp_path, part):
    done = yams.json("restore", unpacked / part, "--yes", "--data", tmp_path / "new")
    assert (done["pupils"], done["answers"]) == (1, 3)
    assert list(house_rules(Folder(tmp_path / "new"))) == ["maison"]


def test_an_uploaded_store_claims_no_date_and_removes_no_file(folder, unpacked):
    (folder.root / "rules/maison.toml").rename(folder.root / "rules/autre.toml")
    backup = read_backup((unpacked / "yams.sqlite3").read_bytes(), "yams.sqlite3")
    assert backup_contents(preview_backup(folder, backup), str).key == "backups.holds_undated"
    restore_backup(folder, backup)
    assert list(house_rules(folder)) == ["autre", "maison"]


def test_a_family_loads_the_store_of_an_unpacked_copy(unpacked, tmp_path):
    home = Folder(tmp_path / "home")
    [lea] = load_copy(home, (unpacked / "yams.sqlite3").read_bytes(), "yams.sqlite3")
    assert len(read_answers(home, lea.id)) == 3


def test_another_folder_is_no_backup(yams, unpacked, folder):
    refusal = yams.error("restore", unpacked / "rules", "--yes", "--data", folder.root)
    assert "rules is not a Yams backup" in refusal
