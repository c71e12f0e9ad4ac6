from contextlib import suppress
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.messages import IllegalMoveError
from exercises.play.moves import Answer, Back, Choose, CrossOut, Help
from exercises.play.quiz_game import Totals, play, shown_totals
from exercises.questions.asking import HelpStep
from exercises.questions.calculations import Operation, parse_calculation
from exercises.questions.question import Form, Kind
from exercises.randomness import Stream
from exercises.yams.game import Roll, draw
from tests.exercises.playing import after, choosing, next_move, questions_of_a_game, quiz_at, turn
from trainer_app.content import levels, shipped_rules

UPPER_48 = {"ones": "11123", "twos": "22213", "threes": "33312", "fours": "44412", "fives": "12346"}


def turns(quiz, hands):
    asked = []
    for box, dice in hands.items():
        quiz, asked = turn(quiz, dice, box)
    return quiz, asked


def test_cp_adds_a_product_and_sums_two_terms_at_a_time():
    quiz, asked = turn(quiz_at("cp", "yams-mini"), "54446", "fours")
    assert asked == ["4 + 4 + 4 = ?"]
    assert turn(quiz, "54446", "fives")[1] == ["fives = ?"]
    quiz, asked = turn(quiz, "55526", "chance")
    assert asked == ["5 + 5 = ?", "10 + 5 = ?", "15 + 2 = ?", "17 + 6 = ?"]
    assert shown_totals(quiz, 0) == Totals(12, None, 23, 35)


def test_ce1_asks_the_product_the_subtotal_the_bonus_and_what_was_missing():
    _, asked = turns(quiz_at("ce1"), {**UPPER_48, "sixes": "66612"})
    assert asked == ["6 × 3 = ?", "30 + 18 = ?", "bonus 48/63 = ?", "48 + ? = 63"]


def test_ce2_asks_the_distance_to_the_bonus_and_compares_boxes():
    _, asked = turns(quiz_at("ce2"), {"ones": "11123", "fives": "54446"})
    assert asked == ["5 × 1 = ?", "3 + 5 = ?", "63 - 8 = ?", "4 × 3 = ?", "12 - 5 = ?"]


def test_cm_shows_the_dice_alone_and_asks_exact_missing_factors():
    assert choosing(quiz_at("cm"), "54446", "fours").asking.question.form is Form.HIDDEN
    _, asked = turns(quiz_at("cm"), {"sixes": "66666", "fives": "55555"})
    assert "4 × ? = 8" in asked


def test_a_figure_is_neither_lit_nor_written_out():
    question = choosing(quiz_at("ce1"), "55526", "three_of_a_kind").asking.question
    assert (question.lit, question.form, question.answer) == ((), Form.HIDDEN, 23)


def test_a_subtotal_and_the_total_stay_hidden_until_they_are_computed():
    quiz, _ = turn(quiz_at("ce1"), "54446", "fours")
    quiz = after(choosing(quiz, "55512", "fives"), Answer(15))
    assert shown_totals(quiz, 0) == Totals(None, None, 0, None)
    assert shown_totals(after(quiz, Answer(27)), 0) == Totals(27, None, 0, None)


def test_three_wrong_answers_show_the_solution_cost_no_points_and_come_back_a_turn_later():
    quiz = choosing(quiz_at("ce1"), "54446", "fours")
    for step in (HelpStep.NUDGE, HelpStep.PICTURE, HelpStep.SOLUTION, HelpStep.SOLUTION):
        quiz = after(quiz, Answer(7))
        assert quiz.asking.help is step
    quiz = after(quiz, Answer(12))
    assert (quiz.sheet.written, quiz.seat.stars, quiz.asking) == ({"fours": 12}, 0, None)
    quiz, asked = turn(quiz, "12345", "large_straight")
    assert asked == ["large_straight = ?", "4 × 3 = ?"]
    assert "4 × 3 = ?" not in turn(quiz, "12345", "chance")[1]


def test_a_star_needs_a_first_try_without_help():
    quiz = choosing(quiz_at("ce1"), "54446", "fours")
    assert after(quiz, Answer(12)).seat.stars == 1
    assert after(quiz, Help(), Answer(12)).seat.stars == 0


@pytest.mark.parametrize("commitment", [Answer(1), Help()])
def test_the_child_may_go_back_until_an_answer_or_help(commitment):
    quiz = choosing(quiz_at("ce1"), "54446", "fours")
    assert after(quiz, Back(), Choose("fives"), Choose("sixes")).chosen.id == "sixes"
    for move in (Back(), Choose("fives"), Roll((1, 1, 1, 1, 1))):
        with pytest.raises(IllegalMoveError):
            after(quiz, commitment, move)


def test_a_zero_is_confirmed_once_while_another_box_would_score():
    quiz = after(choosing(quiz_at("ce1"), "54446", "ones"), Answer(0))
    assert (quiz.is_confirming_zero, quiz.sheet.written) == (True, {})
    assert after(quiz, CrossOut()).sheet.written == {"ones": 0}
    assert after(quiz, Back(), Choose("twos"), Answer(0)).sheet.written == {"twos": 0}


@pytest.mark.parametrize(("level", "least"), [("ce1", 22), ("ce2", 28), ("cm", 28)])
def test_an_average_game_asks_enough_questions_that_all_teach_something(level, least):
    games = [list(questions_of_a_game(quiz_at(level), str(seed))) for seed in range(40)]
    assert mean(map(len, games)) >= least
    for questions in games:
        assert sum(question.kind is Kind.OTHER_BOX for question in questions) <= 4
        assert sum(question.kind is Kind.TOTAL for question in questions) == 1
        for question in questions:
            calculation = question.calculation
            assert question.answer >= 0
            assert question.kind in (Kind.BOX, Kind.BONUS) or 0 not in calculation.terms
            if calculation.operation is not Operation.RULE:
                assert parse_calculation(question.text) == calculation
                assert eval(calculation.expression) == question.answer


@given(
    st.sampled_from(list(levels())),
    st.sampled_from(list(shipped_rules())),
    st.integers(1, 3),
    st.integers(),
)
def test_any_moves_end_in_full_sheets_whose_boxes_never_changed(level, rules, players, seed):
    quiz, stream = quiz_at(level, rules, players), Stream(seed)
    while not quiz.is_over:
        before, box = quiz, stream.choice(quiz.game.rules.boxes)
        odd = [Choose(box.id), Answer(stream.between(0, 30)), Help(), Back(), CrossOut()]
        odd.append(draw(quiz.game, str(seed)))
        move = stream.choice(odd) if stream.fraction() < 0.5 else next_move(quiz, str(seed))
        with suppress(IllegalMoveError):
            quiz, _ = play(quiz, move)
        for old, new in zip(before.game.sheets, quiz.game.sheets, strict=True):
            assert old.written.items() <= new.written.items()
    for seat, sheet in enumerate(quiz.game.sheets):
        assert sheet.empty_boxes == []
        points = sum(turn.points for turn in quiz.game.turns if turn.seat == seat)
        assert shown_totals(quiz, seat).total == points + sheet.bonus
