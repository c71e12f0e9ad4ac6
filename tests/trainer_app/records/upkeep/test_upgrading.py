"""All that format 1 stored opens whole. Never change these fixtures."""

import copy
import errno
import json
import shutil
import time
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from filelock import FileLock

from exercises.messages import YamsError
from tests.trainer_app.records.playing import logged
from tests.trainer_app.records.upkeep.format_1_values import (
    pupil_values,
    school_values,
    work_values,
)
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.rows import COLUMNS
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.school.access import pupil_of_cookie, pupil_of_link
from trainer_app.records.school.password import has_password, is_password, may_choose_password
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil, pupils_by_id
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import TABLES, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.joining import load_copy
from trainer_app.records.upkeep.opening import open_folder
from trainer_app.records.upkeep.restoring import restore_backup

FIXTURES = Path(__file__).parents[3] / "fixtures/format-1-whole"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text("utf-8"))
SCHOOL, PLANTED = EXPECTED["school"], EXPECTED["school"]["planted"]
NOW = datetime.fromisoformat(EXPECTED["how"]["now"])
JSON_FILES = ["settings", "assignments", "challenges", "groups", "batches", "grades"]


@pytest.fixture(autouse=True)
def on_that_day(monkeypatch):
    monkeypatch.setattr(times, "now", lambda: NOW)


@pytest.fixture
def old(folder):
    return shutil.copytree(FIXTURES / "school", folder.root)


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def copies(root):
    return list(root.glob("backups/before-upgrade-*.zip"))


def kept_aside(root):
    return [path.read_bytes() for path in root.glob("set-aside/*")]


def in_any_order(value):
    return sorted(value, key=json.dumps) if isinstance(value, list) else value


def check_pupil(folder, pupil_id, expected, report):
    found, expected = pupil_values(folder, get_pupil(folder, pupil_id)), copy.deepcopy(expected)
    assert report[pupil_id].items() >= expected.pop("report").items()
    # What a person added to the CSV files is in `set-aside/`, and has a test of its own.
    for key in ("added_cells", "answers_added_cells", "unread_rows"):
        del expected[key]
    if corrected := expected.pop("corrected_row"):
        cells = [row.cells for row in read_answers(folder, pupil_id)]
        assert [corrected[one] for one in COLUMNS[2:]] in [row[2:] for row in cells]
    if pupil_id == PLANTED["spreadsheet"]["pupil"] and time.tzname != ("CET", "CEST"):
        del found["rows_sha256"], expected["rows_sha256"]  # That file's times have no offset.
    if expected["link"] is None:
        expected |= {key: found[key] for key in ("link", "picture_code")}
    for game in expected["open_games"]:
        game["rows_in_doubt"] = len(game["rows_in_doubt"])  # Such a row gets its id when logged.
    assert found == expected


def check_whole(folder, expected, yams):
    report = {one["id"]: one for one in yams.json("report", "--data", folder.root)["pupils"]}
    assert report.keys() == expected["pupils"].keys()
    for pupil_id, values in expected["pupils"].items():
        check_pupil(folder, pupil_id, values, report)
        if folder.is_shared:
            assert logged(folder, pupil_id) == read_answers(folder, pupil_id)
    found = school_values(folder)
    for key in found:
        assert in_any_order(found[key]) == in_any_order(expected[key]), key
    assert {one: pupil_of_cookie(folder, one) for one in expected["cookies"]} == expected["cookies"]
    if card := expected["replaced_card"]:
        assert pupil_of_link(folder, card["key"]) is None
        assert folder.column("SELECT digest FROM ended_cards") == [digest(card["key"])]
    assert find_problems(folder) == []


@pytest.mark.parametrize("name", ["school", "half-restored", "family"])
def test_a_folder_opens_whole(folder, yams, name):
    shutil.copytree(FIXTURES / name, folder.root)
    opened = open_folder(folder.root, is_shared=name != "family")
    check_whole(opened, EXPECTED[name], yams)
    password = EXPECTED[name]["password"]
    assert is_password(opened, password) if password else not has_password(opened)
    backups = {path.name for path in folder.root.glob("backups/*")}
    assert backups >= {*EXPECTED[name]["kept_backups"], *(one.name for one in copies(folder.root))}
    places = {name.partition("/")[0] for name in contents(folder.root)}
    csv_files = {"answers", "pupils.csv"} if opened.is_shared else set()
    assert places - {"rules", "set-aside", "open-to-tablets"} == {
        *("backups", "format.json", "yams.sqlite3", *csv_files)
    }


def test_a_backup_is_restored_whole_but_for_its_password(folder, yams):
    yams.json("restore", FIXTURES / "backup.zip", "--yes", "--data", folder.root)
    check_whole(folder, EXPECTED["backup"], yams)
    assert len(kept_aside(folder.root)) == EXPECTED["backup"]["set_aside_count"]
    assert not has_password(folder)


def test_a_familys_copy_is_loaded_whole(folder, yams):
    home = Folder(folder.root, is_shared=False)
    load_copy(home, (FIXTURES / "copy.zip").read_bytes(), "copy.zip")
    check_whole(home, EXPECTED["copy"], yams)


def test_a_hand_in_file_is_taken_in_whole(old, folder, yams):
    expected, file = EXPECTED["hand-in"], FIXTURES / "hand-in.txt"
    [delivery] = read_deliveries(file.read_bytes(), file.name)
    assert (delivery.sender, delivery.name) == (expected["pupil"], expected["name"])
    held = work_values(list(delivery.rows), delivery.games)
    assert held == {key: expected[key] for key in held}
    before = pupil_values(open_folder(old), get_pupil(folder, delivery.sender))
    for key, new in expected["new_to_school"].items():
        assert sorted(set(held[key]) - set(before[key])) == new
    assert yams.json("merge", file, "--data", old) == expected["merge"]
    report = {one["id"]: one for one in yams.json("report", "--data", old)["pupils"]}
    check_pupil(folder, delivery.sender, expected["pupil_after_merge"], report)
    assert school_values(folder)["challenges"] == expected["challenges_after_merge"]


def test_remarks_and_unreadable_rows_are_set_aside_and_the_teacher_is_told_once(old):
    before, folder = contents(old), open_folder(old)
    edited = [PLANTED[one]["pupil"] for one in ("spreadsheet", "unreadable_row")]
    files = ["pupils.csv", *(f"answers/{one}.csv" for one in edited)]
    notices = take_notices(folder)
    assert sorted(one.values["file"] for one in notices) == sorted(files)
    for notice in notices:
        assert (old / notice.values["kept"]).read_bytes() == before[notice.values["file"]]
    assert take_notices(open_folder(old)) == []


def test_two_machines_make_the_same_ids(old, tmp_path):
    here, there = map(open_folder, (old, shutil.copytree(old, tmp_path / "there")))
    for table in {*TABLES, "teachers", "sign_ins"} - {"histories"}:  # Its stamps are no ids.
        assert here.rows(f"SELECT * FROM {table}") == there.rows(f"SELECT * FROM {table}"), table


def test_the_copy_has_the_old_layout_and_can_be_restored(old, tmp_path, yams):
    before, folder = contents(old), open_folder(old)
    [kept] = copies(old)
    shutil.unpack_archive(kept, tmp_path / "unpacked")
    left_in_place = ("backups/", "cache/", "open-to-tablets")
    assert contents(tmp_path / "unpacked") == {
        name: raw for name, raw in before.items() if not name.startswith(left_in_place)
    }
    add_pupil(folder, Pupil("", "Tom"))
    restore_backup(folder, read_backup(kept, kept.name))
    check_whole(folder, SCHOOL, yams)


@pytest.mark.parametrize("is_shared", [True, False])
def test_the_copy_goes_after_30_days(old, monkeypatch, is_shared):
    for days, count in ((0, 1), (30, 1), (31, 0)):
        monkeypatch.setattr(times, "now", lambda days=days: NOW + timedelta(days))
        open_folder(old, is_shared).close()
        assert len(copies(old)) == count


def test_the_copy_stays_for_as_long_as_the_store_is_lost(old, monkeypatch):
    open_folder(old).close()
    monkeypatch.setattr(times, "now", lambda: NOW + timedelta(40))
    (old / "yams.sqlite3").write_bytes(b"garbled" * 1000)
    open_folder(old)
    assert len(copies(old)) == 1


def test_the_copy_goes_at_the_first_erasure(old):
    folder, pupil_id = open_folder(old), PLANTED["spreadsheet"]["pupil"]
    erase_pupils(folder, [pupil_id])
    folder.close()
    assert copies(old) == []
    assert not [name for name, raw in contents(old).items() if pupil_id.encode() in raw]
    for path in old.glob("backups/*"):
        with zipfile.ZipFile(path) as archive:
            assert not any(pupil_id.encode() in archive.read(one) for one in archive.namelist())


@pytest.mark.parametrize(
    ("step", "code"),
    [("filelock.FileLock.acquire", errno.EROFS)]
    + [
        (f"trainer_app.records.storage.folder.{one}", errno.ENOSPC)
        for one in ("flush", "write_whole")
    ],
)
def test_a_folder_that_cannot_be_written_is_read_and_left_as_it_is(old, monkeypatch, step, code):
    def refuse(*_, **__):
        raise OSError(code, "")

    before = contents(old)
    monkeypatch.setattr(step, refuse)
    folder = open_folder(old)
    for pupil_id, values in SCHOOL["pupils"].items():
        assert [row.id for row in read_answers(folder, pupil_id)] == values["answer_ids"]
    with pytest.raises(StorageError, match="cannot_save"):
        add_pupil(folder, Pupil("", "Tom"))
    assert pupils_by_id(folder).keys() == SCHOOL["pupils"].keys()
    assert contents(old) == before


def test_a_folder_that_an_older_release_is_serving_is_left_as_it_is(old):
    before = contents(old)
    with FileLock(old / "server.lock"), pytest.raises(YamsError, match="older_app_runs"):
        open_folder(old)
    assert contents(old) == before


@pytest.mark.parametrize("damage", [b"", b'{"cut', b"[1]", b'{"first_day": 5, "x": 5}'])
def test_damaged_files_are_set_aside_and_named_and_the_answers_go_in(old, damage):
    names = [f"{one}.json" for one in JSON_FILES] + ["matches/pf48h32j.peqmhqjv.json"]
    for name in names:
        (old / name).write_bytes(damage)
    folder = open_folder(old)
    kept = {one.values["file"]: old / one.values["kept"] for one in take_notices(folder)}
    assert [kept[name].read_bytes() for name in names] == [damage] * len(names)
    for pupil_id, values in SCHOOL["pupils"].items():
        assert [row.id for row in read_answers(folder, pupil_id)] == values["answer_ids"]
    assert find_problems(folder) == []


def test_one_damaged_entry_costs_no_other(old):
    work = json.loads((old / "assignments.json").read_bytes())
    work[SCHOOL["assignments"][0]["id"]]["due"] = "soon"
    (old / "assignments.json").write_text(json.dumps(work))
    games = old / "games/pxe7xw7c.jsonl"
    games.write_bytes(raw := b'{"id": "g\n' + games.read_bytes())
    folder = open_folder(old)
    assert school_values(folder)["assignments"] == SCHOOL["assignments"][1:]
    found = pupil_values(folder, get_pupil(folder, "pxe7xw7c"))
    assert found["games"] == SCHOOL["pupils"]["pxe7xw7c"]["games"]
    assert {raw, json.dumps(work).encode()} <= set(kept_aside(old))


@pytest.mark.parametrize("damage", [None, b"", b'{"pass', b'{"password": 1}', b'{"passw0rd": {}}'])
def test_a_lost_or_damaged_secrets_file_lets_no_visitor_choose_the_password(old, damage):
    (old / "secrets.json").unlink()
    if damage is not None:
        (old / "secrets.json").write_bytes(damage)
    folder = open_folder(old)
    assert (has_password(folder), may_choose_password(folder)) == (False, False)


def test_a_damaged_plan_of_a_restore_is_named_and_nothing_changes(folder, yams):
    shutil.copytree(FIXTURES / "half-restored", folder.root)
    (folder.root / "unpacking/plan.json").write_bytes(b"{")
    before = contents(folder.root)
    assert "plan.json" in yams.error("report", "--data", folder.root)
    assert contents(folder.root) == before
