from datetime import datetime
from random import Random

import pytest

from exercises.play.moves import Answer, Back, Choose, GiveUp
from exercises.play.retracing import Logged, turns_of
from exercises.play.simulated import next_move
from exercises.questions.question import Kind
from exercises.questions.skills import Skill
from exercises.yams.game import Roll
from tests.exercises.playing import after, quiz_at
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import finish
from tests.trainer_app.records.playing import Table
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import words_in
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.work import move_work
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.reports.replay import question_name, replay_of


def played(level, rules):
    """A whole game, and each of its questions with the turn in which it was really asked."""
    quiz, asked = quiz_at(level, rules), []
    while not quiz.is_over:
        if quiz.asking:
            question = quiz.asking.question
            is_past_the_turn = not quiz.chosen and not quiz.seat.began_final_addition
            box = question.box.id if question.box else ""
            is_in_columns = question.skill is Skill.COLUMN_ADDITION
            logged = Logged(question.kind, question.dice, box, question.text, is_in_columns)
            asked.append((logged, len(quiz.game.turns) - is_past_the_turn))
        quiz = after(quiz, next_move(quiz, level + rules))
    return quiz, asked


@pytest.mark.parametrize("rules", shipped_rules())
@pytest.mark.parametrize("level", levels())
def test_an_answer_is_never_put_in_the_wrong_turn_even_if_rows_are_lost_or_added(level, rules):
    quiz, asked = played(level, rules)

    def found(rows):
        return turns_of([logged for logged, _ in rows], quiz.game.rules, quiz.game.turns, 150)

    assert found(asked) == [turn for _, turn in asked]
    chance = Random(1)
    damaged = [row for row in asked for _ in range(chance.choice([0, 0, 1, 2]))]
    damaged.insert(3, (Logged(Kind.BOX, (1, 1), "ones", "1 + 1 = ?"), None))
    numbers = found(damaged)
    assert all(number in (turn, None) for number, (_, turn) in zip(numbers, damaged, strict=True))
    assert numbers.count(None) < len(damaged) / 3


@pytest.mark.parametrize("level", ["ce1", "cm"])
def test_the_sum_of_a_short_games_two_lower_boxes_has_its_place(folder, monkeypatch, level):
    monkeypatch.setattr(times, "now", lambda: datetime(2026, 12, 24, 9).astimezone())
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa", level=level)))
    child.send("daily")
    finish(child)
    [game] = read_games(folder, child.pupil.id)
    assert Kind.LOWER_TOTAL in [row.kind for row in child.rows]
    assert replay_of(folder, child.pupil.id, game).others == []


def test_a_box_left_at_zero_stays_in_its_turn_and_an_unfinished_turn_is_kept_apart(folder):
    table = Table(folder, add_pupil(folder, Pupil("", "Léa", level="ce2")))
    moves = [Roll((2, 2, 3, 4, 4)), Choose("sixes"), Answer(0), Back(), Choose("fours"), Answer(9)]
    moves += [Answer(8), Roll((5, 5, 1, 2, 3)), Choose("fives"), Answer(11), GiveUp()]
    for move in moves:
        table.play(move)
    [game] = read_games(folder, table.pupil.id)
    replay = replay_of(folder, table.pupil.id, game)

    def typed(asked):
        return [[row.answer for row in tries] for tries in asked]

    assert [(turn.box.id, typed(asked)) for turn, asked in replay.turns] == [
        ("fours", [[0], [9, 8]])
    ]
    assert (typed(replay.others), replay.at_the_end) == ([[11]], [])

    move_work(folder, table.pupil.id, None, [row.id for row in table.stored[:2]])
    assert typed(replay_of(folder, table.pupil.id, game).turns[0][1]) == [[8]]


def test_a_logged_question_is_named_in_the_teachers_words():
    boxes = shipped_rules()["yams"].boxes
    logged = [("63 - 48 = ?", ""), ("full_house = ?", "full_house"), ("bonus 25/63 = ?", "")]
    assert [words_in("en").of(question_name(*one, boxes)) for one in logged] == [
        "63 − 48 = ?",
        words_in("en")("box.full_house"),
        "Bonus 25/63",
    ]
