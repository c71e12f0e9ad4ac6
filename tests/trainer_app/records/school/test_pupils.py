import re
import subprocess

import pytest

from benchmarks.harness import YAMS
from exercises.questions.levels import Switch
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, read_pupils_file
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError

NAMES = [
    "=1+1",
    "'=1",
    "-",
    "@Tom",
    "<b>Léa</b>",
    "**Tom**",
    "Nan",
    "Null",
    "明",
    'a;"b"',
    "../x",
    "CON",
]


def test_any_name_comes_back_unchanged_and_is_no_formula_and_no_file_name(folder):
    added = [add_pupil(folder, Pupil("", name, name)) for name in NAMES]
    assert all(re.fullmatch("p[0-9a-z]{7}", pupil.id) for pupil in added)
    assert {(p.name, p.class_name) for p in all_pupils(Folder(folder.root))} == {
        (n, n) for n in NAMES
    }
    assert not re.search(r';"?[=+\-@]', (folder.root / "pupils.csv").read_text("utf-8"))


def test_accents_written_apart_are_joined(folder):
    assert add_pupil(folder, Pupil("", " Le\u0301a ")).name == "Léa"


def test_single_switches_change_a_level(folder):
    changes = {Switch.TIMES_SIGN: False, Switch.COMPARISONS: True}
    add_pupil(folder, Pupil("", "Léa", changed_switches=changes))
    assert all_pupils(folder)[0].switches == {"subtotals", "bonus", "columns", "comparisons"}


def test_a_list_edited_by_hand_keeps_its_notes_and_its_unreadable_rows(folder):
    folder.replace(
        folder.root / "pupils.csv", "Name,ID,Level,Note\nLéa,p1,CP,ok\nTom,p2,cq,".encode("cp1252")
    )
    add_pupil(folder, Pupil("", "Zoé"))
    file = read_pupils_file(folder)
    assert [(p.name, p.level) for p in file.pupils.values()] == [("Léa", "cp"), ("Zoé", "ce1")]
    assert (file.added_cells["p1"], file.unread[0][:2]) == (["ok"], ["p2", "Tom"])


def test_several_processes_add_pupils_at_once(folder):
    commands = [[*YAMS, "pupil", "add", name, "--data", folder.root] for name in "ABCDEF"]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 6
    assert [pupil.name for pupil in all_pupils(folder)] == list("ABCDEF")


def test_a_newer_format_is_refused_untouched(tmp_path):
    (tmp_path / "format.json").write_text('{"format": 99}')
    with pytest.raises(StorageError, match="newer_format"):
        Folder(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["format.json"]
