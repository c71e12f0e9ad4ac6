import re
import subprocess
from dataclasses import replace

import pytest

from benchmarks.harness import YAMS
from exercises.play.fluency import CheckTime
from exercises.questions.levels import Switch
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.listings import Listing
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, save_pupil, store_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.opening import catch_up, open_folder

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


def listed(folder):
    lines = (folder.root / "pupils.csv").read_text("utf-8-sig").splitlines()
    return [line.split(";")[1] for line in lines[1:]]


def test_the_list_keeps_its_columns_and_form(folder):
    lea = Pupil("p1", "=Léa", "A;B", "cp", "de", "fox", "yam", 120, {Switch.COLUMNS: True}, False)
    lea = replace(lea, dice="gold", coach=False, listed_as="Lea", other_ids=("p9", "p8"))
    lea = replace(lea, check_time=CheckTime.NO_CLOCK, comfort=frozenset(Comfort))
    tom = Pupil("p0", "Tom", picture="owl", listings=(Listing("Tom", "A", "ce1", "x"),))
    store_pupils(folder, [lea, tom])
    assert (folder.root / "pupils.csv").read_bytes().decode() == (
        "\ufeffid;name;class;level;language;picture;rules;target;switches;read_aloud;dice;coach;"
        "listed_as;other_ids;listings;check_time;comfort\r\n"
        'p1;\'=Léa;"A;B";cp;de;fox;yam;120;columns=1;0;gold;0;Lea;p9 p8;;no_clock;'
        "large_text plain_background no_motion digit_dice\r\n"
        'p0;Tom;;ce1;fr;owl;;;;;;1;;;"[[""Tom"", ""A"", ""ce1"", ""x""]]";usual;\r\n'
    )


def test_a_list_edited_by_hand_changes_nobody_and_is_set_aside_with_its_notes(folder):
    lea = add_pupil(folder, Pupil("", "Léa"))
    edited = f"Name,ID,Level,Note\nLéna,{lea.id},CP,ok\nTom,p2,cq,".encode("cp1252")
    (folder.root / "pupils.csv").write_bytes(edited)
    assert all_pupils(open_folder(folder.root)) == [lea]
    add_pupil(folder, Pupil("", "Zoé"))
    assert listed(folder) == ["Léa", "Zoé"]
    [kept], [notice] = folder.root.glob("set-aside/*"), take_notices(folder)
    assert (kept.read_bytes(), notice.values["kept"]) == (edited, folder.name_of(kept))
    assert take_notices(open_folder(folder.root)) == []


def test_a_list_that_is_held_or_deleted_stops_no_change_and_catches_up(folder, monkeypatch):
    lea, spreadsheet = add_pupil(folder, Pupil("", "Léa")), OtherProgram(monkeypatch)
    spreadsheet.holds = lambda path: path.name == "pupils.csv"
    save_pupil(folder, replace(lea, name="Léna"))
    add_pupil(folder, Pupil("", "Tom"))
    assert (listed(folder), len(all_pupils(folder))) == (["Léa"], 2)
    spreadsheet.holds = lambda _: False
    catch_up(folder)
    assert listed(folder) == ["Léna", "Tom"]
    (folder.root / "pupils.csv").unlink()
    assert listed(open_folder(folder.root)) == ["Léna", "Tom"]
    assert (take_notices(folder), list(folder.root.glob("set-aside/*"))) == ([], [])


def test_several_processes_add_pupils_at_once(folder):
    commands = [[*YAMS, "pupil", "add", name, "--data", folder.root] for name in "ABCDEF"]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 6
    assert [pupil.name for pupil in all_pupils(folder)] == list("ABCDEF")


def test_a_newer_format_is_refused_untouched(tmp_path):
    (tmp_path / "format.json").write_text('{"format": 99}')
    with pytest.raises(StorageError, match="newer_format"):
        open_folder(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["format.json"]
