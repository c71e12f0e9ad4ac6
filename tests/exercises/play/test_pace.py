from dataclasses import replace
from itertools import pairwise, product
from statistics import mean

import pytest

from benchmarks.pace import PROFILES, is_trivial
from exercises.play.moves import Announce, Answer, Help
from exercises.play.players import Player, Strength
from exercises.play.projection import class_game
from exercises.play.quiz_game import new_quiz_game, play, shown_totals
from exercises.play.retracing import Logged, turns_of
from exercises.play.robot import SIMPLE_STRATEGIES, robot_move
from exercises.play.simulated import SimulatedPupil, next_move
from exercises.questions.calculations import Operation, add, multiply, parse_calculation
from exercises.questions.levels import CE2, Switch
from exercises.questions.pace import LEAST_EASE, MOST_EASE, Gait, Pace, Pacing, worth_asking
from exercises.questions.question import Form, Kind, drill_question
from exercises.questions.skills import skill_of
from exercises.randomness import Stream
from exercises.tutor.learner import Evidence, Learner
from exercises.tutor.starting_pace import pace_of
from exercises.yams.game import Roll
from tests.exercises.playing import after, choosing, turn
from trainer_app.content import levels, shipped_rules

ROBOT = Player(robot=Strength.CLEVER)
HARDER = {Kind.TIMES_SCORE, Kind.WORTH_IN_DICE}


def child(level, ease=0, without=()):
    found = levels()[level]
    return Player("p", level, found.switches - set(without), pace=Pace(found.number, ease))


def with_spares(ease=0, without=()):
    """A third-year child with every kind of spare, and no operation to take their place."""
    return replace(child("cm", ease, [Switch.DIVISION, *without]), pace=Pace(CE2, ease))


def table(*players, rules="yams"):
    return new_quiz_game(shipped_rules()[rules], players, 150)


def asked(quiz, seed, pupil=None):
    """Each question with the seat that answers it. With no `pupil`, every answer is right."""
    found = []
    while not quiz.is_over:
        if quiz.asking and not quiz.asking.tries:
            found.append((quiz.answerer, quiz.asking.question))
        if quiz.asking and pupil:
            move = Answer(pupil(quiz.asking))
        elif quiz.player.robot and not quiz.asking:
            move = robot_move(quiz, seed, SIMPLE_STRATEGIES[quiz.player.robot])
        else:
            move = next_move(quiz, seed)
        quiz, _ = play(quiz, move)
    return found


def questions(player, games=10, pupil=None):
    return [one for seed in range(games) for _, one in asked(table(player), str(seed), pupil)]


def simulated(name):
    profile = PROFILES[name]
    pupil = SimulatedPupil(Stream(name), slip=profile.slip, gaps=profile.gaps)
    return lambda asking: pupil.answer(asking)[0]


def always_lost(asking):
    return asking.question.answer + (asking.tries < 3)


def is_asked(text, player):
    return bool(worth_asking([drill_question(parse_calculation(text))], Pacing(player.pace)))


@pytest.mark.parametrize("text", ["46 + 1", "1 × 1", "20 + 10", "12 − 10", "5 − 3"])
def test_what_is_trivial_at_nine_is_still_asked_at_seven_and_of_a_child_who_struggles(text):
    assert not is_asked(text, child("cm"))
    assert not is_asked(text, child("ce1", MOST_EASE))
    assert is_asked(text, child("ce1"))
    assert is_asked(text, child("cm", LEAST_EASE))


@pytest.mark.parametrize("text", ["2 + 40 + 50", "34 + 5", "8 + 7", "6 × 3"])
def test_one_step_is_too_little_for_a_quick_child_alone(text):
    assert (is_asked(text, child("cm")), is_asked(text, child("cm", MOST_EASE))) == (True, False)


def test_a_harder_question_is_traced_to_its_turn():
    quiz, _ = turn(table(with_spares(MOST_EASE)), "66612", "sixes")
    quiz = after(choosing(quiz, "55123", "fives"), Answer(10))
    harder = quiz.waiting[-1]
    logged = Logged(harder.kind, (), "", harder.text)
    assert harder.kind in HARDER
    assert turns_of([logged], quiz.game.rules, quiz.game.turns, None) == [1]


def test_a_quick_child_meets_under_half_the_trivial_follow_ups_from_the_first_game():
    def share(player):
        found = questions(player, pupil=simulated("quick"))
        return mean(is_trivial(one) for one in found if one.kind is not Kind.BOX)

    assert share(child("cm")) < share(replace(child("cm"), pace=None)) / 2


def test_harder_ones_come_in_the_first_game_and_never_to_a_slow_child():
    for seed in map(str, range(5)):
        assert HARDER & {one.kind for _, one in asked(table(with_spares()), seed)}
    slow = replace(with_spares(), pace=Pace(CE2, MOST_EASE, is_slow=True))
    assert not HARDER & {one.kind for one in questions(slow, 5)}


def test_a_quick_child_who_starts_to_struggle_gets_the_ordinary_ones_back():
    quiz, first = turn(table(with_spares(MOST_EASE)), "66612", "sixes")
    assert "18 + 1 = ?" not in turn(quiz, "12346", "ones")[1]
    for dice, box in (("55512", "fives"), ("44412", "fours"), ("33312", "threes")):
        quiz = choosing(quiz, dice, box)
        while quiz.asking:
            quiz = after(quiz, Help(), Answer(quiz.asking.question.answer))
    assert (first[0], quiz.seat.pacing.pace.gait) == ("6 × 3 = ?", Gait.STRUGGLING)
    assert "54 + 1 = ?" in turn(quiz, "12346", "ones")[1]


def test_a_subtotal_that_is_not_asked_is_shown():
    quiz, _ = turn(table(child("cm")), "66612", "sixes")
    quiz = after(choosing(quiz, "12346", "ones"), Answer(1))
    assert shown_totals(quiz, 0).upper == 19


@pytest.mark.parametrize(("level", "least"), [("ce1", 22), ("ce2", 28), ("cm", 30)])
@pytest.mark.parametrize("name", ["ordinary", "quick"])
def test_a_game_keeps_its_length_and_asks_every_box(level, least, name):
    found = questions(child(level), 20, simulated(name))
    assert least <= len(found) / 20 <= least + 5
    assert sum(one.kind is Kind.BOX for one in found) == 13 * 20
    assert sum(one.kind is Kind.TOTAL for one in found) == 20


@pytest.mark.parametrize(
    ("switch", "kinds"),
    [
        (Switch.TIMES_SIGN, HARDER),
        (Switch.SUBTOTALS, {Kind.BOXES_SUM, *HARDER}),
        (Switch.COMPARISONS, {Kind.BOXES_GAP}),
        (Switch.BONUS_DISTANCE, {Kind.BONUS_DISTANCE}),
        (Switch.MISSING_FACTORS, {Kind.WORTH_IN_DICE}),
    ],
)
def test_a_switch_that_is_off_stays_off_for_a_quick_child(switch, kinds):
    assert kinds <= {one.kind for one in questions(with_spares(MOST_EASE), 4)}
    assert not kinds & {one.kind for one in questions(with_spares(MOST_EASE, [switch]), 4)}


def repeats_in(found, seat):
    mine = [one for answerer, one in found if answerer == seat]
    return [
        (one, then)
        for one, then in pairwise(mine)
        if one.calculation.operation is then.calculation.operation is not Operation.RULE
        and sorted(one.calculation.terms) == sorted(then.calculation.terms)
    ]


@pytest.mark.parametrize("level", list(levels()))
def test_no_calculation_comes_twice_running(level):
    rules = ("yams", "yams-mini", "yams-tables")
    pupils = ((None, MOST_EASE), (simulated("weak"), 0), (always_lost, LEAST_EASE))
    for name, (pupil, ease), others in product(rules, pupils, ([], [ROBOT], [child(level)])):
        quiz = table(child(level, ease), *others, rules=name)
        assert repeats_in(asked(quiz, f"{level}{name}{ease}", pupil), 0) == []


def test_a_box_whose_product_was_just_answered_is_asked_as_a_sum():
    quiz, _ = turn(table(child("ce1"), ROBOT), "44412", "fours")
    check = after(quiz, Roll((4, 4, 6, 4, 5)), Announce("fours", 16)).asking.question
    assert (check.text, check.claimed) == ("4 + 4 + 4 = ?", 16)
    quiz = after(quiz, Roll((5, 5, 1, 2, 3)), Announce("fives", 10), Answer(10))
    assert choosing(quiz, "55346", "fives").asking.question.text == "5 + 5 = ?"
    assert choosing(quiz, "55546", "fives").asking.question.text == "5 × 3 = ?"


def test_a_box_whose_sum_was_just_answered_is_asked_from_the_dice_alone():
    quiz, _ = turn(table(child("cp"), ROBOT, rules="yams-mini"), "44123", "fours")
    check = after(quiz, Roll((4, 5, 6, 4, 5)), Announce("fours", 9)).asking.question
    assert (check.form, check.lit, check.answer) == (Form.HIDDEN, (0, 3), 8)
    assert check.text == "fours = ?"


def test_a_sum_of_five_dice_that_was_just_answered_is_asked_by_its_last_step():
    quiz, _ = turn(table(child("ce1")), "66621", "chance")
    assert choosing(quiz, "66621", "three_of_a_kind").asking.question.text == "20 + 1 = ?"


def test_a_game_does_not_begin_with_the_question_that_ended_the_last_one():
    quiz = table(replace(child("ce1"), last_asked=multiply(3, 4)))
    assert choosing(quiz, "44412", "fours").asking.question.text == "4 + 4 + 4 = ?"


def test_at_the_projector_one_team_is_not_asked_what_the_other_has_just_answered():
    quiz = class_game(shipped_rules()["yams"], levels()["ce1"], has_robot=False)
    quiz, first = turn(quiz, "44412", "fours")
    assert first + turn(quiz, "33334", "threes")[1] == ["4 × 3 = ?", "3 + 3 + 3 + 3 = ?"]


def test_a_first_step_that_was_just_answered_is_passed_over():
    quiz, first = turn(table(child("cp"), rules="yams-mini"), "44123", "fours")
    assert (first, turn(quiz, "44123", "chance")[1][0]) == (["4 + 4 = ?"], "8 + 1 = ?")


def test_a_calculation_is_not_asked_again_where_the_game_has_just_asked_it():
    quiz = after(choosing(table(child("ce1")), "66621", "chance"), *map(Answer, (7, 7, 7, 21)))
    assert turn(quiz, "44412", "fours")[1] == ["4 × 3 = ?", "6 + 6 + 6 + 2 + 1 = ?"]
    quiz = replace(quiz, seats=(replace(quiz.seat, pacing=Pacing(quiz.player.pace)),))
    assert turn(quiz, "12666", "three_of_a_kind")[1] == ["1 + 2 + 6 + 6 + 6 = ?", "21 + 21 = ?"]


def learner_after(*answers):
    learner = Learner()
    for calculation, is_right, ms, level in answers:
        skill = skill_of(calculation)
        learner.observe(Evidence(skill, calculation, 0, is_right, ms=ms, level=level))
    return learner


@pytest.mark.parametrize(
    ("is_right", "ms", "level", "gait"),
    [
        (True, 3000, "cm", Gait.QUICK),
        (True, 9000, "cm", Gait.STEADY),
        (False, 3000, "cm", Gait.STRUGGLING),
        (True, 3000, "cp", Gait.STEADY),
    ],
)
def test_a_game_starts_at_the_pace_of_the_latest_answers_at_that_level(is_right, ms, level, gait):
    facts = [(multiply(6, count), is_right, ms, level) for count in range(1, 11)]
    long_sums = [(add(47, more), is_right, 20_000, level) for more in range(20, 40)]
    assert pace_of(learner_after(*facts, *long_sums), levels()["cm"]).gait is gait
