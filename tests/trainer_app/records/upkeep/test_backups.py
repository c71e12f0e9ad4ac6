import tracemalloc
from datetime import timedelta

import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.upkeep.traces import restore, traces_in, unzipped
from trainer_app.file_names import safe_file_name
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.school import access
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.tablets import remember_open, was_left_open
from trainer_app.records.storage import times
from trainer_app.records.upkeep import kept_backups as keeping
from trainer_app.records.upkeep.backup import backup_pieces, make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.kept_backups import keep_daily_backup, kept_backups
from trainer_app.records.upkeep.losses import restore_losses
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.restoring import preview_backup


def card(folder, pupil):
    return access.link_of(folder, pupil.id).rpartition("=")[2]


def preview(folder, source):
    return preview_backup(folder, read_backup(source, "backup.zip"))


def test_a_preview_tells_the_date_the_pupils_and_what_would_go(table, folder, wait):
    table.answer(3)
    day, saved, then = times.now().date(), make_backup(folder), len(table.stored)
    wait(9)
    table.answer(2)
    newcomer = add_pupil(folder, Pupil("", "Zoé"))
    told = preview(folder, saved)
    assert (told.made.date(), told.pupils) == (day, [table.pupil])
    assert (told.answers, told.answers_today) == (then, len(table.stored))
    assert (told.leaving, told.with_old_card) == ([newcomer], [])


def test_a_restore_can_be_undone_with_the_cards_and_for_thirty_days(table, folder, wait):
    saved = make_backup(folder)
    table.answer(3)
    newcomer = add_pupil(folder, Pupil("", "Zoé"))
    rows, key = table.stored, card(folder, newcomer)
    restore(folder, saved)
    assert table.stored == ()
    (copy,) = kept_backups(folder)
    restore(folder, copy.path)
    assert (table.stored, access.pupil_of_link(folder, key)) == (rows, newcomer.id)
    wait(31)
    keep_daily_backup(folder)
    assert [one.kind for one in kept_backups(folder)] == ["daily"]


def test_a_card_first_printed_after_the_backup_works_on_another_computer(table, folder, elsewhere):
    saved = make_backup(folder)
    key = card(folder, table.pupil)
    restore(elsewhere, saved)
    assert access.pupil_of_link(elsewhere, key) == table.pupil.id
    assert kept_backups(elsewhere) == []


def test_the_warning_about_cards_names_a_pupil_once_and_a_whole_class_never(
    table, folder, elsewhere
):
    def warnings():
        losses = restore_losses(preview(elsewhere, make_backup(folder)), is_adding=False)
        return " ".join(map(words_in("en").of, losses))

    assert warnings().count(table.pupil.name) == 1
    add_pupil(folder, Pupil("", "Tom"))
    assert "new cards for all its pupils" in warnings()
    assert table.pupil.name not in warnings()


def test_a_replaced_card_that_comes_back_is_named_and_a_newer_backup_ends_it(
    table, folder, elsewhere
):
    lost, older = card(folder, table.pupil), make_backup(folder)
    access.replace_card(folder, table.pupil.id)
    assert preview(folder, older).with_old_card == []
    assert preview(elsewhere, older).with_old_card == [table.pupil]
    restore(elsewhere, older)
    assert card(elsewhere, table.pupil) == lost
    restore(elsewhere, make_backup(folder))
    assert card(elsewhere, table.pupil) == card(folder, table.pupil) != lost


@pytest.mark.parametrize("is_open", [False, True])
def test_a_restore_neither_opens_nor_closes_the_app_to_the_tablets(table, folder, is_open):
    set_password(folder, "une craie bleue")
    remember_open(folder, not is_open)
    saved = make_backup(folder)
    remember_open(folder, is_open)
    restore(folder, saved)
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
    assert len(preview(folder, kept_backups(folder)[0].path).pupils) == 3
    restore(folder, make_backup(folder))
    (folder.root / "backups" / "daily-torn.zip").write_bytes("PK Léa".encode())
    traces = ["Léa", "Lélé", table.pupil.id, double.pupil.id, *(row.id for row in table.stored)]
    rows = tom.stored

    erase_pupils(folder, [table.pupil.id])

    assert traces_in(folder, traces) == []
    _, daily = kept_backups(folder)
    restore(folder, daily.path)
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
    assert traces_in(folder, ["Léa", table.pupil.id]) == []
    assert copies[1].read_bytes() == tom.file.read_bytes()
    assert b"Tom" in copies[2].read_bytes()


def test_a_backup_is_of_one_moment_while_children_play_on(table, tom, folder, elsewhere):
    table.answer(2)
    rows, pieces = table.stored, backup_pieces(folder)
    next(pieces)
    table.finish()
    merge_pupils(folder, table.pupil.id, tom.pupil.id)
    restore(elsewhere, b"".join(pieces))
    assert tuple(read_answers(elsewhere, table.pupil.id)) == rows
    assert all_pupils(elsewhere) == [table.pupil, tom.pupil]


def test_a_backup_never_holds_all_the_answers_in_memory(table, folder):
    table.answer(1)
    long = table.stored[0]._replace(box="12;" * 100_000)
    add_answers(folder, table.pupil.id, [long._replace(id=f"a{number}") for number in range(40)])
    tracemalloc.start()
    try:
        assert sum(map(len, backup_pieces(folder)))
        assert tracemalloc.get_traced_memory()[1] < 3 * 10**6
    finally:
        tracemalloc.stop()


def test_a_backup_holds_no_password_and_no_sign_in(table, folder):
    set_password(folder, "une craie bleue")
    access.sign_in(folder, "", table.pupil.id)
    own = folder.column("SELECT password FROM teachers UNION SELECT digest FROM sign_ins")
    folder.replace(folder.root / "set-aside/secrets.t1.json", own[-1].encode())
    held = b"".join(unzipped(make_backup(folder)).values())
    assert [secret.encode() in held for secret in own] == [False, False]


@pytest.mark.parametrize("name", ["प्रिया", "கவிதா", "Zoé"])
def test_a_files_name_keeps_its_vowel_signs_and_no_path(name):
    assert safe_file_name(f'../{name}: "1".pdf') == f"yams-{name}-1.pdf"
