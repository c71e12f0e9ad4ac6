import io
import json
import shutil
import zipfile
from itertools import permutations

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table
from tests.trainer_app.reports.exporting import written
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school import access
from trainer_app.records.school.password import is_password, set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep import backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.restoring import restore_backup
from trainer_app.reports import exports


@pytest.fixture
def at_home(tmp_path):
    """A family's table, and three files of it: an early one, a later one and a plain one."""
    folder = Folder(tmp_path / "home")
    table = Table(folder, add_pupil(folder, Pupil("", "Léa")))
    table.answer(5)
    (tmp_path / "early.json").write_bytes(hand_in_file(folder, table.pupil))
    table.finish()
    (tmp_path / "late.json").write_bytes(hand_in_file(folder, table.pupil))
    shutil.copy(table.file, tmp_path / "plain.csv")
    return table, [tmp_path / name for name in ("early.json", "late.json", "plain.csv")]


def test_each_answer_counts_once_in_whatever_order_files_come(at_home, yams, tmp_path):
    home, files = at_home
    for number, order in enumerate(permutations(files)):
        school = Folder(tmp_path / str(number))
        pupil = add_pupil(school, Pupil("", "Léa M."))
        first = yams.json("merge", order[0], "--pupil", pupil.id, "--data", school.root)
        rest = yams.json("merge", *order, "--data", school.root)
        assert first["added"] + rest["added"] == len(home.stored)
        assert rest["added"] + rest["already_there"] == 2 * len(home.stored) + 5
        assert read_answers(school, pupil.id) == [
            row._replace(pupil=pupil.id) for row in home.stored
        ]
        assert (len(read_games(school, pupil.id)), find_problems(school)) == (1, [])


def test_an_unknown_pupil_is_never_guessed_and_a_second_match_doubles_nothing(
    at_home, yams, folder
):
    home, files = at_home
    namesake, other = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom"))
    code, out, err = yams.run("merge", files[1], "--json", "--data", folder.root)
    assert (code, json.loads(out)["added"], "late.json" in err) == (1, 0, True)
    yams.json("merge", files[0], "--pupil", other.id, "--data", folder.root)
    counts = yams.json("merge", files[1], "--pupil", namesake.id, "--data", folder.root)
    assert counts == {"added": len(home.stored) - 5, "already_there": 5}


def test_damaged_files_are_refused_by_name_and_the_others_go_in(at_home, yams, folder, tmp_path):
    home, (early, late, plain) = at_home
    late.write_bytes(late.read_bytes()[:-200])
    plain.write_bytes(plain.read_bytes()[:-30])
    (tmp_path / "book.xlsx").write_bytes(
        written(exports.write_xlsx, home.folder, [home.pupil], words_in("fr"))
    )
    pupil = add_pupil(folder, Pupil("", "Léa"))
    files = [late, tmp_path / "gone.csv", plain, early, tmp_path / "book.xlsx"]
    code, out, err = yams.run("merge", *files, "--pupil", pupil.id, "--json", "--data", folder.root)
    assert (code, json.loads(out)) == (1, {"added": len(home.stored), "already_there": 5})
    assert [file.name in line for file, line in zip(files, err.splitlines(), strict=False)] == [
        True
    ] * 3


def test_a_hand_in_file_with_text_before_it_is_called_damaged(at_home):
    with pytest.raises(YamsError) as refusal:
        read_deliveries(b"Bonjour,\r\n" + at_home[1][0].read_bytes(), "mail.txt")
    assert refusal.value.message.key == "error.damaged_file"


def test_a_restore_brings_everything_back_but_a_lost_card_and_an_old_password(table, folder):
    set_password(folder, "the old one")
    lost = access.link_of(folder, table.pupil.id)
    table.answer(3)
    saved, then = backup.make_backup(folder), table.journal
    table.finish()
    Table(folder, add_pupil(folder, Pupil("", "Tom"))).answer(1)
    set_password(folder, "the new one")
    access.replace_card(folder, table.pupil.id)

    restore_backup(folder, saved, "backup.zip")

    assert (table.games.of(table.pupil.id), table.stored) == ([then], then.rows)
    assert (all_pupils(folder), find_problems(folder)) == ([table.pupil], [])
    assert is_password(folder, "the new one")
    assert access.link_of(folder, table.pupil.id) != lost


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "raw",
    [
        b"text",
        zipped({"a.txt": ""}),
        zipped({"format.json": '{"format": 99}'}),
        zipped({"format.json": "{}", "pupils.csv": "?"}),
    ],
    ids=range(4),
)
def test_a_bad_backup_changes_nothing(table, folder, raw):
    table.answer(2)
    before = sorted(folder.root.rglob("*"))
    with pytest.raises(YamsError):
        restore_backup(folder, raw, "backup.zip")
    assert (sorted(folder.root.rglob("*")), table.stored) == (before, table.journal.rows)


def test_a_backup_writes_only_the_folders_own_kinds_of_file(folder, tmp_path):
    restore_backup(folder, zipped({"format.json": "{}", "../out": "", "answers/../../out": ""}), "")
    assert list(tmp_path.rglob("out")) == []
