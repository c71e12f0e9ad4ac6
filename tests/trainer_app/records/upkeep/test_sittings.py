from dataclasses import replace

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import join, restore, traces_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.games.work import entries_of
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.matches import matches_of, move_match
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.sittings import (
    correct,
    corrections_of,
    forget_old_corrections,
    sittings_of,
    undo,
)


@pytest.fixture
def lea(table, wait):
    """She played three answers yesterday, and ended that game today."""
    table.answer(3)
    wait()
    table.finish()
    return table.pupil.id


@pytest.fixture
def ali(folder):
    return add_pupil(folder, Pupil("", "Ali")).id


@pytest.fixture
def zoe(folder):
    return add_pupil(folder, Pupil("", "Zoé")).id


def work(folder, pupil_id):
    rows = read_answers(folder, pupil_id)
    assert (logged(folder, pupil_id), progress_of(folder, pupil_id).count) == (rows, len(rows))
    return [row._replace(pupil="") for row in rows], entries_of(folder, pupil_id)


def correct_last(folder, pupil_id, heir=None):
    correct(folder, pupil_id, sittings_of(folder, pupil_id)[0], heir)


def undo_last(folder, pupil_id):
    undo(folder, pupil_id, corrections_of(folder, pupil_id)[0].id)


def file_of(folder, pupil_id):
    return read_deliveries(hand_in_file(folder, get_pupil(folder, pupil_id)), "")[0]


@pytest.mark.parametrize("is_given", [False, True])
def test_a_sitting_goes_with_the_game_that_it_ended_and_comes_back_whole(
    folder, lea, ali, is_given
):
    rows, games = before = work(folder, lea)
    sent, saved = file_of(folder, lea), make_backup(folder)
    correct_last(folder, lea, ali if is_given else None)
    take_in(folder, sent, lea, is_chosen=True)
    join(folder, saved)
    assert work(folder, lea) == (rows[:3], {})
    assert work(folder, ali) == ((rows[3:], games) if is_given else ([], {}))
    restore(folder, make_backup(folder))
    undo_last(folder, lea)
    assert (work(folder, lea), work(folder, ali)) == (before, ([], {}))
    assert corrections_of(folder, lea) == []


def test_a_second_tab_can_neither_correct_nor_undo_again(folder, lea, ali, zoe):
    parts = sittings_of(folder, lea)[0]
    correct(folder, lea, parts, ali)
    with pytest.raises(YamsError, match="changed_meanwhile"):
        correct(folder, lea, parts, zoe)
    [made] = corrections_of(folder, lea)
    undo(folder, lea, made.id)
    with pytest.raises(YamsError, match="changed_meanwhile"):
        undo(folder, lea, made.id)
    with pytest.raises(YamsError, match="same_pupil"):
        correct(folder, lea, parts, lea)


def test_a_chain_is_undone_from_its_end(folder, lea, ali, zoe):
    before = work(folder, lea)
    for holder, heir in ((lea, ali), (ali, zoe), (zoe, None)):
        correct_last(folder, holder, heir)
    with pytest.raises(YamsError, match="moved_again"):
        undo_last(folder, lea)
    for holder in (zoe, ali, lea):
        undo_last(folder, holder)
    assert [work(folder, one) for one in (lea, ali, zoe)] == [before, ([], {}), ([], {})]


def test_a_correction_follows_both_pupils_through_merges(folder, lea, ali, zoe):
    before, sent = work(folder, lea), file_of(folder, lea)
    kept = add_pupil(folder, Pupil("", "Léa M.")).id
    correct_last(folder, lea, ali)
    merge_pupils(folder, zoe, ali)
    merge_pupils(folder, kept, lea)
    assert take_in(folder, sent, kept)[0] == 0
    undo_last(folder, kept)
    assert (work(folder, kept), work(folder, zoe)) == (before, ([], {}))
    correct_last(folder, kept, zoe)
    merge_pupils(folder, kept, zoe)
    assert (work(folder, kept), corrections_of(folder, kept)) == (before, [])


def test_a_given_sitting_is_its_heirs_when_either_is_erased(folder, lea, ali, zoe):
    (rows, games), sent = work(folder, lea), file_of(folder, lea)
    correct_last(folder, lea, ali)
    correct_last(folder, lea, zoe)
    erase_pupils(folder, [zoe])
    assert (take_in(folder, sent, lea)[0], len(corrections_of(folder, lea))) == (0, 1)
    erase_pupils(folder, [lea])
    assert work(folder, ali) == (rows[3:], games)
    assert traces_in(folder, ["Léa", lea, *(row.id for row in rows[:3])]) == []


@pytest.mark.parametrize("is_given", [False, True])
def test_after_an_undo_a_sitting_still_moves_with_its_familys_match(
    folder, elsewhere, ali, zoe, is_given
):
    home = Table(elsewhere, add_pupil(elsewhere, Pupil("", "Zoé")))
    home.finish()
    take_in(folder, file_of(elsewhere, home.pupil.id), ali)
    correct_last(folder, ali, zoe if is_given else None)
    undo_last(folder, ali)
    move_match(folder, matches_of(folder)[0], zoe)
    assert (work(folder, ali), work(folder, zoe)) == (([], {}), work(elsewhere, home.pupil.id))


def test_a_removal_is_not_undone_once_a_file_has_given_the_sitting_to_another(folder, lea, ali):
    sent = file_of(folder, lea)
    correct_last(folder, lea)
    take_in(folder, replace(sent, rows=list(sent.rows)[3:]), ali)
    with pytest.raises(YamsError, match="sitting_elsewhere"):
        undo_last(folder, lea)


def test_after_thirty_days_a_removal_is_final_and_still_holds(folder, lea, wait):
    sent = file_of(folder, lea)
    correct_last(folder, lea)
    for days, left in ((30, 1), (1, 0)):
        wait(days)
        forget_old_corrections(folder)
        assert len(corrections_of(folder, lea)) == left
    assert take_in(folder, sent, lea)[0] == 0
