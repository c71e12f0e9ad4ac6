from concurrent.futures import ThreadPoolExecutor

import pytest

from exercises.messages import YamsError
from exercises.play.moves import Answer, GiveUp
from exercises.yams.game import draw
from tests.exercises.playing import next_move
from tests.trainer_app.pupil.sitting import contents, failing_at
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import read_games, totals_of
from trainer_app.records.games.journal import with_move
from trainer_app.records.games.open_games import GameSetAsideError
from trainer_app.records.storage import times
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import find_problems


def test_a_restart_resumes_the_same_question_with_the_same_tries(table):
    while not table.journal.state.asking:
        table.play()
    where = table.pupil.id, table.journal.id, table.journal.moves
    journal = table.games.play(*where, lambda _: Answer(999))
    table.restart_server()
    assert table.games.of(table.pupil.id) == [journal]


def test_the_same_move_from_many_tabs_counts_once(table):
    def roll(_):
        move = lambda journal: draw(journal.state.game, "s")  # noqa: E731
        return table.games.play(table.pupil.id, table.journal.id, 0, move).moves

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(roll, range(16))) == {1}


def test_starting_twice_keeps_the_open_game(table):
    table.answer(2)
    before = table.journal
    table.start()
    assert table.journal == before


def test_a_finished_game_becomes_a_record_and_its_journal_goes(table, folder):
    table.finish()
    assert totals_of(folder, table.pupil.id, table.journal.setup.rules) == [
        table.journal.state.sheet.total
    ]
    assert [row.answer for row in table.stored] == table.typed
    assert read_games(folder, table.pupil.id)[0].is_complete is True
    assert table.games.of(table.pupil.id) == []


def test_a_game_given_up_keeps_its_answers_and_is_no_best_score(table, folder):
    table.answer(3)
    table.play(GiveUp())
    assert len(table.stored) == 3
    assert totals_of(folder, table.pupil.id, table.journal.setup.rules) == []


@pytest.mark.parametrize("step", ["INSERT ON answers", "DELETE ON open_games", "INSERT ON games"])
def test_a_last_move_its_answer_and_the_record_are_stored_together_or_not_at_all(
    table, folder, step
):
    while not with_move(
        table.journal, next_move(table.journal.state, "s"), times.now(), 0
    ).state.is_over:
        table.play()
    before = contents(folder)
    with failing_at(folder, step), pytest.raises(YamsError):
        table.play()
    assert contents(folder) == before
    table.play()
    assert [row.answer for row in table.stored] == table.typed
    assert (len(read_games(folder, table.pupil.id)), find_problems(folder)) == (1, [])


@pytest.mark.parametrize(
    ("limit", "usual", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 1000000", "disk is full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_move_that_cannot_be_saved_is_refused_and_can_be_played_later(
    table, folder, limit, usual, cause
):
    table.answer(2)
    folder.rows(f"PRAGMA {limit}")
    with pytest.raises(StorageError) as refusal:
        table.finish()
    assert cause in words_in("en").of(refusal.value.message)
    folder.rows(f"PRAGMA {usual}")
    table.finish()
    assert ([row.answer for row in table.stored], find_problems(folder)) == (table.typed, [])


def test_a_damaged_game_is_set_aside_with_its_answers_kept(table, folder):
    table.answer(4)
    rows, damaged = table.stored, table.journal.text[:-9]
    folder.run("UPDATE open_games SET journal = ?", damaged)
    with pytest.raises(GameSetAsideError):
        table.games.of(table.pupil.id)
    table.start()
    assert (table.journal.moves, table.stored, find_problems(folder)) == (0, rows, [])
    assert [path.read_text("utf-8") for path in folder.root.glob("set-aside/*")] == [damaged]
