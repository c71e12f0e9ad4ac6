import errno
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from exercises.play.moves import Answer, GiveUp
from exercises.yams.game import draw
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import read_games, totals_of
from trainer_app.records.games.open_games import GameSetAsideError
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import find_problems


@contextmanager
def refusing(part, code=errno.EACCES):
    """Writes fail in the folders whose path holds `part`, as when a spreadsheet has a file open."""
    real = Path.open

    def guarded(path, mode="r", *rest, **options):
        if part in path.parent.parts and mode not in ("r", "rb"):
            raise OSError(code, os.strerror(code))
        return real(path, mode, *rest, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        yield


def test_a_restart_resumes_the_same_question_with_the_same_tries(table):
    while not table.journal.state.asking:
        table.play()
    table.play(Answer(999))
    table.restart_server()
    assert table.games.of(table.pupil.id) == [table.journal]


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
    assert table.stored == table.journal.rows
    assert not table.journal_file.exists()


def test_a_game_given_up_keeps_its_answers_and_is_no_best_score(table, folder):
    table.answer(3)
    table.play(GiveUp())
    assert len(table.stored) == 3
    assert totals_of(folder, table.pupil.id, table.journal.setup.rules) == []


def test_a_crash_at_any_byte_of_the_last_row_loses_and_doubles_nothing(table, folder):
    table.answer(3)
    whole = table.file.read_bytes()
    for length in range(whole.rindex(b"\n", 0, -1) + 1, len(whole), 7):
        table.file.write_bytes(whole[:length])
        table.restart_server()
        assert table.file.read_bytes() == whole


def test_a_move_cut_short_in_the_journal_was_never_played(table, folder):
    table.answer(1)
    with table.journal_file.open("ab") as file:
        file.write(b'{"number":')
    table.restart_server()
    assert find_problems(folder) == []
    table.finish()
    assert table.stored == table.journal.rows


def test_rows_wait_in_the_journal_while_a_spreadsheet_locks_the_file(table, folder):
    table.answer(2)
    with refusing("answers"):
        table.finish()
        first = table.journal
        table.start()
        table.answer(2)
    assert len(table.stored) == 2
    table.games.retry(table.pupil.id)
    assert table.stored == first.rows + table.journal.rows
    assert len(read_games(folder, table.pupil.id)) == 1
    assert list(folder.root.glob("ended/*")) == []


def test_the_next_answer_also_brings_the_rows_that_were_held_back(table):
    table.answer(1)
    with refusing("answers"):
        table.answer(2)
    table.answer(1)
    assert table.stored == table.journal.rows


def test_rows_that_a_spreadsheet_saved_over_come_back(table):
    table.answer(2)
    opened = table.file.read_bytes()
    table.answer(3)
    table.file.write_bytes(opened)
    table.answer(1)
    assert table.stored == table.journal.rows


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_move_that_cannot_be_saved_is_refused_and_can_be_played_later(table, folder, code, cause):
    table.answer(2)
    with refusing("data", code), pytest.raises(StorageError) as refusal:
        table.play()
    assert cause in words_in("en").of(refusal.value.message)
    table.finish()
    assert (table.stored, find_problems(folder)) == (table.journal.rows, [])


def test_a_damaged_game_is_set_aside_with_its_answers_kept(table, folder):
    table.answer(4)
    rows = table.journal.rows
    table.file.unlink()
    table.journal_file.write_bytes(b"\xff" + table.journal_file.read_bytes())
    assert [one.key for one in find_problems(folder)] == ["missing.answers", "problem.bad_line"]
    with pytest.raises(GameSetAsideError):
        table.games.of(table.pupil.id)
    table.start()
    assert (table.journal.moves, table.stored, find_problems(folder)) == (0, rows, [])
    assert len(list(folder.root.glob("set-aside/*"))) == 1
