import tracemalloc
import zipfile
from datetime import timedelta

import pytest

from tests.trainer_app.records.playing import Table
from trainer_app.file_names import safe_file_name
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school import access
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.tablets import remember_open, was_left_open
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep import kept_backups as keeping
from trainer_app.records.upkeep.backup import Snapshot, make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils
from trainer_app.records.upkeep.kept_backups import keep_daily_backup, kept_backups
from trainer_app.records.upkeep.restoring import preview_backup, restore_backup


@pytest.fixture
def wait(monkeypatch):
    def wait(days=1):
        later = times.now() + timedelta(days)
        monkeypatch.setattr(times, "now", lambda: later)

    return wait


@pytest.fixture
def tom(folder):
    table = Table(folder, add_pupil(folder, Pupil("", "Tom", "CE2")))
    table.answer(2)
    return table


@pytest.fixture
def elsewhere(tmp_path):
    return Folder(tmp_path / "elsewhere")


def card(folder, pupil):
    return access.link_of(folder, pupil.id).rpartition("=")[2]


def everything_in(folder):
    found = b""
    for path in (path for path in folder.root.rglob("*") if path.is_file()):
        found += path.name.encode() + path.read_bytes()
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                found += b"".join(map(archive.read, archive.namelist()))
    return found


def test_a_preview_tells_the_date_the_pupils_and_what_would_go(table, folder, wait):
    table.answer(3)
    day, saved, then = times.now().date(), make_backup(folder), len(table.stored)
    wait(9)
    table.answer(2)
    newcomer = add_pupil(folder, Pupil("", "Zoé"))
    preview = preview_backup(folder, saved, "backup.zip")
    assert (preview.made.date(), preview.pupils) == (day, [table.pupil])
    assert (preview.answers, preview.answers_today) == (then, len(table.stored))
    assert (preview.leaving, preview.with_old_card) == ([newcomer], [])


def test_a_restore_can_be_undone_with_the_cards_and_for_thirty_days(table, folder, wait):
    saved = make_backup(folder)
    table.answer(3)
    newcomer = add_pupil(folder, Pupil("", "Zoé"))
    rows, key = table.stored, card(folder, newcomer)
    restore_backup(folder, saved, "backup.zip")
    assert table.stored == ()
    (copy,) = kept_backups(folder)
    restore_backup(folder, copy.path, copy.path.name)
    assert (table.stored, access.pupil_of_link(folder, key)) == (rows, newcomer.id)
    wait(31)
    keep_daily_backup(folder)
    assert [one.kind for one in kept_backups(folder)] == ["daily"]


def test_a_card_first_printed_after_the_backup_works_on_another_computer(table, folder, elsewhere):
    saved = make_backup(folder)
    key = card(folder, table.pupil)
    restore_backup(elsewhere, saved, "backup.zip")
    assert access.pupil_of_link(elsewhere, key) == table.pupil.id
    assert kept_backups(elsewhere) == []


def test_a_replaced_card_that_comes_back_is_named_and_a_newer_backup_ends_it(
    table, folder, elsewhere
):
    lost, older = card(folder, table.pupil), make_backup(folder)
    access.replace_card(folder, table.pupil.id)
    assert preview_backup(folder, older, "").with_old_card == []
    assert preview_backup(elsewhere, older, "").with_old_card == [table.pupil]
    restore_backup(elsewhere, older, "")
    assert card(elsewhere, table.pupil) == lost
    restore_backup(elsewhere, make_backup(folder), "")
    assert card(elsewhere, table.pupil) == card(folder, table.pupil) != lost


@pytest.mark.parametrize("is_open", [False, True])
def test_a_restore_neither_opens_nor_closes_the_app_to_the_tablets(table, folder, is_open):
    set_password(folder, "une craie bleue")
    remember_open(folder, not is_open)
    saved = make_backup(folder)
    remember_open(folder, is_open)
    restore_backup(folder, saved, "")
    assert was_left_open(folder) is is_open


def test_seven_days_of_use_are_kept_and_a_holiday_pushes_none_out(table, folder, wait):
    days = []
    for _ in range(9):
        wait()
        for _ in range(2):
            table.answer(1)
            keep_daily_backup(folder)
        days.append(times.now().date())
    for _ in range(10):
        wait()
        keep_daily_backup(folder)
    last_change = days[-1] + timedelta(1)
    assert [one.made.date() for one in kept_backups(folder)] == [last_change, *days[:2:-1]]


def test_the_oldest_backups_go_to_stay_within_the_size(table, folder, wait, monkeypatch):
    keep_daily_backup(folder)
    limit = kept_backups(folder)[0].size * 2.5
    monkeypatch.setattr(keeping, "MOST_MB", limit / 10**6)
    for name in ("Tom", "Zoé", "Ali"):
        wait()
        add_pupil(folder, Pupil("", name))
        keep_daily_backup(folder)
    kept = kept_backups(folder)
    assert sum(one.size for one in kept) <= limit
    assert kept[0].made.date() == times.now().date()


def test_an_erasure_reaches_every_kept_backup_and_the_others_stay_whole(table, tom, folder, wait):
    double = Table(folder, add_pupil(folder, Pupil("", "Lélé")))
    double.answer(2)
    table.finish()
    keep_daily_backup(folder)
    day = kept_backups(folder)[0].made
    wait()
    merge_pupils(folder, table.pupil.id, double.pupil.id)
    assert len(preview_backup(folder, kept_backups(folder)[0].path, "").pupils) == 3
    restore_backup(folder, make_backup(folder), "")
    (folder.root / "backups" / "daily-torn.zip").write_bytes("PK Léa".encode())
    traces = ["Léa", "Lélé", table.pupil.id, double.pupil.id, *(row.id for row in table.stored)]
    rows = tom.stored

    erase_pupils(folder, [table.pupil.id])

    left = everything_in(folder)
    assert [trace for trace in traces if trace.encode() in left] == []
    _, daily = kept_backups(folder)
    restore_backup(folder, daily.path, "")
    assert (daily.made, all_pupils(folder), tom.stored) == (day, [tom.pupil], rows)
    assert find_problems(folder) == []


@pytest.mark.parametrize(
    "name",
    [
        "{place}/{stem} (conflicted copy 2026-11-03).csv",
        "{place}/{stem}-LAPTOP-7.csv",
        "{place}/{stem}.sync-conflict-20261103-101500-ABCDEFG.csv",
        "{place}/Copie de {stem}.csv",
        ".stversions/{place}/{stem}~20261103-101500.csv",
    ],
)
def test_an_erasure_reaches_a_sync_tools_copies(table, tom, folder, name):
    table.answer(2)
    copies = []
    for path in (table.file, tom.file, folder.root / "pupils.csv"):
        place = folder.name_of(path.parent)
        copies.append(folder.root / name.format(place=place, stem=path.stem))
        copies[-1].parent.mkdir(parents=True, exist_ok=True)
        copies[-1].write_bytes(path.read_bytes())
    erase_pupils(folder, [table.pupil.id])
    assert not any(trace.encode() in everything_in(folder) for trace in ("Léa", table.pupil.id))
    assert copies[1].read_bytes() == tom.file.read_bytes()
    assert b"Tom" in copies[2].read_bytes()


def test_a_backup_is_of_one_moment_while_children_play_on(table, tom, folder, elsewhere):
    table.answer(2)
    rows, snapshot = table.stored, Snapshot(folder)
    table.finish()
    restore_backup(elsewhere, b"".join(snapshot.zipped()), "")
    assert tuple(read_answers(elsewhere, table.pupil.id)) == rows
    merge_pupils(folder, table.pupil.id, tom.pupil.id)
    with pytest.raises(StorageError):
        list(snapshot.zipped())


def test_a_backup_never_holds_all_the_answers_in_memory(table, folder):
    (folder.root / "answers").mkdir(exist_ok=True)
    for number in range(40):
        (folder.root / "answers" / f"p{number}.csv").write_bytes(b"12;" * 100_000)
    tracemalloc.start()
    try:
        assert sum(map(len, Snapshot(folder).zipped()))
        assert tracemalloc.get_traced_memory()[1] < 3 * 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["प्रिया", "கவிதா", "Zoé"])
def test_a_files_name_keeps_its_vowel_signs_and_no_path(name):
    assert safe_file_name(f'../{name}: "1".pdf') == f"yams-{name}-1.pdf"
