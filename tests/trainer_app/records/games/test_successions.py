from collections import defaultdict

import pytest

from exercises.play.activities import Mode, Setup
from exercises.play.players import Player, Strength
from exercises.play.robot import robot_move
from tests.exercises.playing import next_move
from tests.trainer_app.pupil.sitting import traces
from tests.trainer_app.records.playing import Table
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.losses import erasure_losses, merge_losses
from trainer_app.records.upkeep.merging import merge_pupils


def first_box(sheet, dice, rolls_left):
    return next(box for box in shipped_rules()["yams"].boxes if box.id not in dict(sheet.written))


class Together(Table):
    """Léa's game with Tom, a few turns in."""

    def __init__(self, folder, *others):
        # By seat, the numbers typed there while it was a pupil's.
        self.typed_at = defaultdict(list)
        self.tom, self.others = add_pupil(folder, Pupil("", "Tom")), others
        super().__init__(folder, add_pupil(folder, Pupil("", "Léa")))
        while len(self.journal.state.game.turns) < 7:
            quiz = self.journal.state
            is_robots = quiz.player.robot and not quiz.asking
            self.play(robot_move(quiz, "s", first_box) if is_robots else None)

    def play(self, move=None):
        super().play(move)
        for one in self.journal.to_log:
            if self.journal.setup.players[one.answerer].pupil:
                self.typed_at[one.answerer].append(one.attempt.typed)

    def start(self):
        players = (self.pupil.player, self.tom.player, *self.others)
        setup = Setup(Mode.GAME, shipped_rules()["yams"], players, "s")
        self.journal = self.games.start(self.pupil.id, setup)


def said(losses):
    return " ".join(map(words_in("en").of, losses))


def test_an_erased_classmate_becomes_a_guest_and_the_game_goes_on(folder):
    table = Together(folder)
    before, toms = table.journal, read_answers(folder, table.tom.id)
    warning = said(erasure_losses(folder, [table.tom.id]))
    assert f"1 pupil, {len(toms)} answers, 0 games" in warning
    assert "(Léa, Tom) goes on, with a guest" in warning

    erase_pupils(folder, [table.tom.id])

    assert table.games.of(table.pupil.id)[0].state.game == before.state.game
    assert not any(trace.encode() in traces(folder) for trace in (table.tom.id, toms[0].id))
    table.finish()
    assert ([row.answer for row in table.stored], find_problems(folder)) == (table.typed_at[0], [])
    assert len(read_games(folder, table.pupil.id)) == 1


@pytest.mark.parametrize("has_robot", [False, True])
def test_a_game_that_cannot_go_on_is_named_first_and_the_classmate_keeps_their_answers(
    folder, has_robot
):
    table = Together(folder, *[Player(robot=Strength.BEGINNER)] * has_robot)
    erased, stays = (table.tom, table.pupil) if has_robot else (table.pupil, table.tom)
    assert "(Léa, Tom) cannot go on" in said(erasure_losses(folder, [erased.id]))
    own = read_answers(folder, stays.id)
    assert [row.answer for row in own] == table.typed_at[0 if has_robot else 1]
    erase_pupils(folder, [erased.id])
    assert (read_answers(folder, stays.id), folder.rows("SELECT * FROM open_games")) == (own, [])


@pytest.mark.parametrize(
    ("kept", "absorbed"), [("new", "lea"), ("new", "tom"), ("lea", "tom"), ("tom", "lea")]
)
def test_after_a_merge_the_game_goes_on_and_each_answer_counts_once(folder, kept, absorbed):
    table = Together(folder)
    pupils = {"lea": table.pupil, "tom": table.tom, "new": add_pupil(folder, Pupil("", "Zoé"))}
    before = table.journal
    assert "goes on" in said(merge_losses(folder, pupils[kept].id, pupils[absorbed].id))

    merge_pupils(folder, pupils[kept].id, pupils.pop(absorbed).id)

    table.pupil = pupils.get("lea", pupils[kept])
    assert table.games.of(table.pupil.id)[0].state.game == before.state.game
    table.finish()
    stored = [row.answer for one in pupils.values() for row in read_answers(folder, one.id)]
    assert sorted(stored) == sorted(table.typed_at[0] + table.typed_at[1])
    assert (len(read_games(folder, pupils[kept].id)), find_problems(folder)) == (1, [])


def test_of_two_open_games_a_merge_keeps_the_kept_pupils_and_says_so(table, folder):
    double = Table(folder, add_pupil(folder, Pupil("", "Lili")))
    double.answer(2)
    assert "(Lili) cannot go on" in said(merge_losses(folder, table.pupil.id, double.pupil.id))
    merge_pupils(folder, table.pupil.id, double.pupil.id)
    assert (OpenGames(folder).of(table.pupil.id), len(table.stored)) == ([table.journal], 2)


def test_a_move_made_while_a_player_is_erased_does_not_bring_them_back(folder):
    table = Together(folder)

    def move(journal):
        erase_pupils(folder, [table.tom.id])
        return next_move(journal.state, "s")

    after = table.games.play(table.pupil.id, table.journal.id, table.journal.moves, move)
    assert (after.moves, after.setup.players[1].is_guest) == (table.journal.moves, True)
