import io
import json
import struct
import unicodedata
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.upkeep.traces import traces_in
from trainer_app.records.answers.history import count_answers
from trainer_app.records.homework.receipts import received_until
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.matches import matches_of, move_match
from trainer_app.records.intake.waiting_files import add_known, waiting_files
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, store_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.dropped_files import receive_dropped, unpack
from trainer_app.records.upkeep.erasing import erase_pupils

OLD = Path(__file__).parents[3] / "fixtures" / "format-1-whole"


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(raw := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return raw.getvalue()


def files_of(raw, place=""):
    archive = zipfile.ZipFile(io.BytesIO(raw))
    return {place + name: archive.read(name) for name in archive.namelist()}


def keys(messages):
    return [one.key for one in messages]


def answers(folder):
    return {pupil.name: count_answers(folder, pupil.id) for pupil in all_pupils(folder)}


@pytest.fixture
def home(folder, tmp_path):
    """Léa and Tom are in the class, and their sister Zoé is not."""
    device = Folder(tmp_path / "home")
    store_pupils(device, [add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom")])
    add_pupil(device, Pupil("", "Zoé"))
    for count, pupil in enumerate(all_pupils(device), 2):
        Table(device, pupil).answer(count)
    return device


@pytest.fixture
def merge(folder, yams, tmp_path):
    def run(raw, *options):
        (path := tmp_path / "mail.zip").write_bytes(raw)
        return yams.run("merge", path, *options, "--data", folder.root)

    return run


def test_each_file_of_a_zip_is_accounted_for_and_a_bad_one_holds_no_other_back(folder, home, merge):
    lea, tom, _ = (hand_in_file(home, pupil) for pupil in all_pupils(home))
    files = {
        "semaine/": b"",
        "semaine/Léa.txt": lea,
        "__MACOSX/semaine/._Léa.txt": b"\0\5\x16\7",
        "semaine/.DS_Store": b"\0",
        "semaine/photo.jpg": b"\xff\xd8\xff\xe0" * 50,
        "mot.txt": b"Bonjour, voici le fichier.",
        "torn.txt": tom[:200],
        "parents\\Tom.zip": zip_of({"Tom.dat": tom}),
    }
    code, out, err = merge(zip_of(files))
    assert (code, answers(folder)) == (1, {"Léa": 2, "Tom": 3})
    assert [line.split()[0] for line in out.splitlines()[:2]] == [
        "mail.zip/semaine/Léa.txt",
        "mail.zip/parents/Tom.zip/Tom.dat",
    ]
    named = zip(("photo.jpg", "mot.txt", "torn.txt"), err.splitlines(), strict=True)
    assert all(name in line for name, line in named)
    del files["torn.txt"]
    code, out, _ = merge(zip_of(files), "--json")
    assert (code, json.loads(out)) == (0, {"added": 0, "already_there": 5})


@pytest.mark.parametrize("written", [unicodedata.normalize("NFD", "Léa").encode(), b"L\x82a"])
def test_a_name_is_read_as_macos_and_windows_write_it(folder, written):
    raw = zip_of({"x" * len(written): b"?"}).replace(b"x" * len(written), written)
    assert unpack(folder, raw, "a.zip").left_out[0].values["file"] == "a.zip/Léa"


@pytest.mark.parametrize(
    "wrapped",
    [
        lambda copy: copy,
        lambda copy: zip_of({"Dupont/copie.zip": copy}),
        lambda copy: zip_of(files_of(copy, "copie/") | {"__MACOSX/copie/._format.json": b"\0"}),
    ],
)
def test_a_copy_brings_the_work_of_the_schools_own_children_and_nothing_else(folder, home, wrapped):
    before = all_pupils(folder)
    notes = receive_dropped(folder, wrapped(make_backup(home)), "copie.zip")
    assert (keys(notes), notes[0].values["name"]) == (["dropped.other_child"], "Zoé")
    assert [(one.name, one.added) for one in add_known(folder)] == [("Léa", 2), ("Tom", 3)]
    assert (all_pupils(folder), waiting_files(folder)) == (before, {})
    assert traces_in(folder, ["Zoé", all_pupils(home)[2].id]) == []


def test_a_copy_of_the_first_format_is_taken_in_and_a_schools_backup_is_not(folder, merge):
    copy = (OLD / "copy.zip").read_bytes()
    records = read_backup(copy, "").records
    child = max(all_pupils(records), key=lambda one: count_answers(records, one.id))
    store_pupils(folder, [child])
    assert keys(unpack(folder, (OLD / "backup.zip").read_bytes(), "").refusals) == [
        "error.is_a_backup"
    ]
    assert merge(copy)[0] == 0
    assert answers(folder) == {child.name: count_answers(records, child.id)}


def test_a_copy_with_no_known_child_waits_and_an_erased_child_does_not_come_back(
    folder, home, tmp_path
):
    other = Folder(tmp_path / "other school")
    assert receive_dropped(other, make_backup(home), "copie.zip") == []
    assert (add_known(other), len(waiting_files(other))) == ([], 3)
    erase_pupils(folder, [all_pupils(folder)[0].id])
    assert "error.erased_sender" in keys(receive_dropped(folder, make_backup(home), "copie.zip"))
    assert [one.name for one in waiting_files(folder).values()] == ["Tom"]


def test_naming_a_pupil_never_gives_them_two_childrens_work(folder, home, merge):
    ali = add_pupil(folder, Pupil("", "Ali"))
    lea, _, zoe = all_pupils(home)
    both = zip_of({one.name: hand_in_file(home, one) for one in (lea, zoe)})
    assert [merge(raw, "--pupil", ali.id)[0] for raw in (both, make_backup(home))] == [1, 1]
    assert merge(make_backup(home), "--pupil", lea.id)[0] == 0
    assert answers(folder) == {"Ali": 0, "Léa": 2, "Tom": 0}


def test_a_zip_that_cannot_be_used_says_why(folder):
    def with_field(offset, form, value):
        raw = bytearray(zip_of({"a.txt": b"a" * 99}))
        struct.pack_into(form, raw, raw.index(b"PK\1\2") + offset, value)
        return bytes(raw)

    deep = b"?"
    for _ in range(4):
        deep = zip_of({"in.zip": deep})
    half = zip_of({str(number): b"" for number in range(600)})
    for raw, key in (
        (zip_of({}), "dropped.no_work"),
        (half[:-30], "error.damaged_file"),
        (zip_of({"1.zip": half, "2.zip": half}), "dropped.too_much"),
        (with_field(24, "<I", 201 * 10**6), "dropped.too_much"),
        (with_field(24, "<I", 5), "error.damaged_file"),
        (with_field(8, "<H", 1), "dropped.locked"),
        (zip_of({"a": b"a"}, zipfile.ZIP_BZIP2), "dropped.locked"),
        (zip_of({"format.json": b"{"}), "error.not_a_backup"),
        (deep, "dropped.too_deep"),
    ):
        assert keys(unpack(folder, raw, "a.zip").refusals) == [key]


def test_a_file_says_when_it_was_made_but_never_a_day_to_come(folder, home):
    lea, now = all_pupils(home)[0], times.now()
    for days in (3, 1, 2):
        receive_dropped(folder, hand_in_file(home, lea, now - timedelta(days)), "léa.txt")
    assert [one.made for one in waiting_files(folder).values()] == [now - timedelta(1)]
    ahead = hand_in_file(home, lea, now + timedelta(9))
    assert now <= read_deliveries(ahead, "")[0].made <= times.now()
    for odd in (None, 7, "soon", "0001-01-01T00:00+23:00"):
        raw = json.dumps(json.loads(ahead) | {"made": odd}).encode()
        assert read_deliveries(raw, "")[0].made is None


def test_each_file_notes_how_far_it_tells_even_with_nothing_new(folder, home):
    lea, now = all_pupils(home)[0], times.now()

    def told_after(raw):
        receive_dropped(folder, raw, "sent")
        add_known(folder)
        return received_until(folder, lea.id)

    earlier = json.loads(hand_in_file(home, lea))
    del earlier["made"]
    earlier["answers"] = earlier["answers"].replace(str(now.date()), "2026-09-07")
    assert told_after(json.dumps(earlier).encode()) == date(2026, 9, 7)
    assert told_after(hand_in_file(home, lea, now - timedelta(5))) == (now - timedelta(5)).date()
    assert told_after(make_backup(home, now - timedelta(2))) == (now - timedelta(2)).date()


def test_a_file_that_went_to_the_wrong_pupil_tells_nothing_of_them_once_it_is_moved(folder, home):
    lea, tom, zoe = all_pupils(home)
    [sent] = read_deliveries(hand_in_file(home, zoe), "")
    take_in(folder, sent, lea.id)
    move_match(folder, matches_of(folder, lea.id)[0], tom.id)
    assert [received_until(folder, one.id) for one in (lea, tom)] == [None, times.now().date()]
