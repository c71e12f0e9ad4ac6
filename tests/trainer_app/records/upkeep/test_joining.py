import shutil

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import join, restore
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.games.work import entries_of
from trainer_app.records.intake.hand_in import read_deliveries, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.access import link_of
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports.totals import rewards_of


def work(folder):
    assert find_problems(folder) == []
    ids = [pupil.id for pupil in all_pupils(folder)]
    assert all(logged(folder, one) == read_answers(folder, one) for one in ids)
    return {one: (read_answers(folder, one), entries_of(folder, one)) for one in ids}


def test_two_laptops_are_joined_in_both_directions_and_never_by_name(table, folder, elsewhere):
    table.finish()
    namesake = Table(elsewhere, add_pupil(elsewhere, Pupil("", "Léa")))
    namesake.answer(4)
    assign(elsewhere, [namesake.pupil.id], [Task(1)], times.now().date())
    both, theirs = work(folder) | work(elsewhere), make_backup(elsewhere)

    joined = join(folder, theirs)

    assert ([pupil.name for pupil in joined.pupils], joined.answers) == (["Léa 2"], 4)
    assert join(folder, theirs) == ([], 0)
    join(elsewhere, make_backup(folder))
    assert work(folder) == work(elsewhere) == both
    assert all_assignments(folder) == all_assignments(elsewhere) != []
    assert all(link_of(folder, one) == link_of(elsewhere, one) for one in both)
    assert OpenGames(folder).of(namesake.pupil.id)[0].text == namesake.journal.text


def test_a_conflicted_copy_adds_what_the_other_computer_saw(table, tom, folder, tmp_path, yams):
    table.answer(2)
    other = Folder(shutil.copytree(folder.root, tmp_path / "other"))
    there = Table(other, table.pupil)
    there.finish()
    tom.answer(3)
    expected = work(folder) | {table.pupil.id: work(other)[table.pupil.id]}
    copy = shutil.copy(other.path, tmp_path / "yams (conflicted copy).sqlite3")
    result = yams.json("restore", copy, "--add", "--yes", "--data", folder.root)
    assert (result["pupils"], result["answers"]) == (0, len(there.typed))
    assert (work(folder), table.games.of(table.pupil.id)) == (expected, [])


@pytest.mark.parametrize("is_merged_there", [False, True])
def test_a_merged_pupils_new_work_goes_to_the_kept_one(
    table, tom, folder, elsewhere, is_merged_there
):
    restore(elsewhere, make_backup(folder))
    merge_pupils(folder, table.pupil.id, tom.pupil.id)
    Table(elsewhere, tom.pupil).answer(3)
    if is_merged_there:
        merge_pupils(elsewhere, tom.pupil.id, table.pupil.id)
    assert join(folder, make_backup(elsewhere)) == ([], 3)
    [pupil] = all_pupils(folder)
    assert (pupil.id, pupil.other_ids, len(table.stored)) == (table.pupil.id, (tom.pupil.id,), 5)


def test_an_erasure_or_a_merge_on_the_other_laptop_deletes_nothing_here(
    table, tom, folder, elsewhere
):
    table.answer(2)
    zoe = add_pupil(folder, Pupil("", "Zoé"))
    before, saved = work(folder), make_backup(folder)
    restore(elsewhere, saved)
    erase_pupils(elsewhere, [table.pupil.id])
    merge_pupils(elsewhere, zoe.id, tom.pupil.id)
    join(folder, make_backup(elsewhere))
    assert work(folder) == before
    restore(folder, saved)
    assert work(folder) == before


def test_a_simulated_class_is_not_added_to_a_real_one(table, folder, elsewhere):
    add_pupil(elsewhere, Pupil("", "Tom"))
    change_settings(elsewhere, simulated=True)
    with pytest.raises(YamsError, match="joins_simulated"):
        join(folder, make_backup(elsewhere))
    assert all_pupils(folder) == [table.pupil]


def test_a_merge_made_elsewhere_gives_no_stars_to_pupils_who_are_still_two(
    table, tom, folder, elsewhere
):
    table.answer(6)
    tom.answer(6)
    jars = [rewards_of(folder, one.pupil.id)["stars"] for one in (table, tom)]
    restore(elsewhere, make_backup(folder))
    merge_pupils(elsewhere, table.pupil.id, tom.pupil.id)
    assert rewards_of(elsewhere, table.pupil.id)["stars"] == sum(jars) > 60

    join(folder, make_backup(elsewhere))
    [sent] = read_deliveries(hand_in_file(elsewhere, table.pupil), "file.txt")
    take_in(folder, sent, table.pupil.id)

    assert [rewards_of(folder, one.pupil.id)["stars"] for one in (table, tom)] == jars
    merge_pupils(folder, tom.pupil.id, table.pupil.id)
    join(folder, make_backup(elsewhere))
    assert rewards_of(folder, tom.pupil.id)["stars"] == sum(jars)
