import pytest

from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from exercises.rewards.choices import Choice
from exercises.worksheets.marks import Marks
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import join, traces_in
from trainer_app.printing.worksheets import Order, sheets_for
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.choices import add_choice, jar_of, read_belongings
from trainer_app.records.games.finished_games import read_games, totals_of
from trainer_app.records.games.marked_sheets import mark_sheet
from trainer_app.records.games.work_done import work_of
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.merging import gain_from_merge, merge_pupils


@pytest.fixture
def double(folder):
    return Table(folder, add_pupil(folder, Pupil("", "Lea")))


def jar(folder, pupil_id):
    return jar_of(learner_of(folder, pupil_id), read_belongings(folder, pupil_id))


def figures(folder, pupil_id):
    games = read_games(folder, pupil_id)
    return len(read_answers(folder, pupil_id)), len(games), jar(folder, pupil_id)


def buy(folder, pupil_id, thing, price):
    choice = Choice(times.now().toordinal(), thing, price, earned=jar(folder, pupil_id))
    add_choice(folder, pupil_id, choice)


def test_merging_gives_one_pupil_all_answers_games_and_work(table, double, folder):
    assign(folder, [double.pupil.id], [Task(2), Task(1, "table_4")], times.now().date())
    table.answer(3)
    double.finish()
    ids = sorted(row.id for row in table.stored + double.stored)
    merge_pupils(folder, table.pupil.id, double.pupil.id)
    table.answer(1)
    assert [row.id for row in table.stored[:-1]] == ids
    assert logged(folder, table.pupil.id) == list(table.stored)
    # All that is left of the absorbed id lets a file from their family find the kept pupil.
    assert {file for file, _ in traces_in(folder, [double.pupil.id])} == {
        "pupils.csv",
        "yams.sqlite3",
    }
    assert all_pupils(folder)[0].other_ids == (double.pupil.id,)
    assert len(totals_of(folder, table.pupil.id, table.journal.setup.rules)) == 1
    assert [done for _, done in work_of(folder, table.pupil.id)] == [[1, 0]]


def play_on_one_day(table, double):
    table.finish()
    double.answer(8)


def play_one_game(table, double):
    table.games.stop(table.pupil.id, table.journal)
    players = table.pupil.player, double.pupil.player
    setup = Setup(Mode.GAME, table.journal.setup.rules, players, "s", 100)
    table.journal = table.games.start(table.pupil.id, setup)
    table.finish()


def have_one_sheet(table, double):
    recipe = sheets_for(table.folder, [table.pupil], Order(1, "drill", topic="add_9"))[0].recipe
    for wrong, one in enumerate((table, double), 1):
        mark_sheet(table.folder, one.pupil.id, recipe, Marks(frozenset({wrong})))


def both_buy(table, double):
    play_on_one_day(table, double)
    buy(table.folder, table.pupil.id, "hat", 30)
    buy(table.folder, double.pupil.id, "scarf", 35)


@pytest.mark.parametrize("do", [play_on_one_day, play_one_game, have_one_sheet, both_buy])
def test_a_merges_preview_is_true_and_the_child_keeps_both_jars(
    table, double, folder, elsewhere, do
):
    do(table, double)
    both = table.pupil.id, double.pupil.id
    (answers, games, own), (_, _, theirs) = (figures(folder, one) for one in both)
    gain = gain_from_merge(folder, *both)
    merge_pupils(folder, *both)
    assert figures(folder, both[0]) == (answers + gain.answers, games + gain.games, gain.jar)
    assert (gain.jar, find_problems(folder)) == (own + theirs, [])
    join(elsewhere, make_backup(folder))
    assert figures(elsewhere, both[0]) == figures(folder, both[0])


def test_a_thing_bought_under_both_names_is_paid_once(table, double, folder):
    play_on_one_day(table, double)
    both = table.pupil.id, double.pupil.id
    earned = sum(jar(folder, one) for one in both)
    for one in both:
        buy(folder, one, "hat", 30)
    gain = gain_from_merge(folder, *both)
    merge_pupils(folder, *both)
    assert jar(folder, both[0]) == gain.jar == earned - 30


def test_adding_a_backup_from_before_two_merges_gives_no_more_stars(table, double, tom, folder):
    for one in (table, double, tom):
        one.answer(8)
    saved = make_backup(folder)
    merge_pupils(folder, double.pupil.id, tom.pupil.id)
    merge_pupils(folder, table.pupil.id, double.pupil.id)
    before = figures(folder, table.pupil.id)
    join(folder, saved)
    assert figures(folder, table.pupil.id) == before


def test_a_pupil_is_not_merged_into_themselves(table, folder):
    with pytest.raises(YamsError, match="same_pupil"):
        merge_pupils(folder, table.pupil.id, table.pupil.id)
