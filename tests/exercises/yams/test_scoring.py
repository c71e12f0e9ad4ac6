from collections import Counter
from itertools import product

import pytest

from exercises.yams.scoring import Sheet, bonus_points, score
from trainer_app.content import shipped_rules

YAMS, STRICT, MINI, YAM = map(shipped_rules().get, ("yams", "yams-strict", "yams-mini", "yam"))
HANDS = list(product(range(1, 7), repeat=5))


@pytest.mark.parametrize(
    ("rules", "examples"),
    [
        (YAMS, "ones 11146 3, twos 22563 4, threes 33324 9, fours 44265 8, fives 55516 15"),
        (YAMS, "sixes 66314 12, fours 54446 12, fives 54446 5, chance 54446 23, ones 54446 0"),
        (YAMS, "three_of_a_kind 55526 23, four_of_a_kind 55551 21, three_of_a_kind 55551 21"),
        (YAMS, "full_house 55522 25, full_house 55555 0, yams 55555 50, yams 55551 0"),
        (YAMS, "small_straight 12346 30, small_straight 23345 30, small_straight 12345 30"),
        (YAMS, "small_straight 12356 0, large_straight 23456 40, large_straight 13456 0"),
        (YAM, "ones 15523 1, fives 15523 10, full_house 55522 39, full_house 55555 0"),
        (YAM, "straight 23456 50, straight 12345 45, straight 12346 0, yam 22222 50"),
    ],
)
def test_the_examples_of_the_rules_score_as_written(rules, examples):
    for example in examples.split(", "):
        box, dice, points = example.split()
        assert score(rules.box(box), tuple(map(int, dice))) == int(points), example


def test_every_hand_scores_as_an_independent_reading_of_the_rules_says():
    for hand in HANDS:
        counts, total = sorted(Counter(hand).values()), sum(hand)
        faces = "".join(map(str, sorted(set(hand))))
        upper = [face * hand.count(face) for face in range(1, 7)]
        is_large = faces in ("12345", "23456")
        assert [score(box, hand) for box in YAMS.boxes] == [
            *upper,
            total * (counts[-1] >= 3),
            total * (counts[-1] >= 4),
            25 * (counts == [2, 3]),
            30 * any(run in faces for run in ("1234", "2345", "3456")),
            40 * is_large,
            50 * (counts == [5]),
            total,
        ]
        assert [score(box, hand) for box in YAM.boxes] == [
            *upper,
            total,
            total,
            (total + 20) * (counts == [2, 3]),
            (total + 30) * is_large,
            (total + 40) * (counts == [5]),
        ]
        assert [score(box, hand) for box in MINI.boxes] == [*upper, total]


def test_each_figure_comes_as_often_as_combinatorics_says():
    found = [sum(score(box, hand) > 0 for hand in HANDS) for box in YAMS.lower]
    assert found == [1656, 156, 300, 1200, 240, 6, 7776]


@pytest.mark.parametrize(
    ("rules", "first", "points"), [(YAMS, 63, 35), (STRICT, 64, 35), (YAM, 60, 30)]
)
def test_the_bonus_starts_at_its_threshold(rules, first, points):
    found = [bonus_points(rules.bonus, upper) for upper in (first - 1, first, first + 9)]
    assert found == [0, points, points]


def test_the_short_game_has_no_bonus_and_the_strict_one_differs_by_its_bonus_alone():
    assert bonus_points(MINI.bonus, 105) == 0
    assert STRICT.boxes == YAMS.boxes


def test_a_tie_scores_in_high_and_zero_in_low():
    twenty = (4, 4, 4, 4, 4)
    high = [Sheet(YAM, {"low": low}).would_score(YAM.box("high"), twenty) for low in (19, 20, 21)]
    low = [Sheet(YAM, {"high": high}).would_score(YAM.box("low"), twenty) for high in (19, 20, 21)]
    assert (high, low) == ([20, 20, 0], [0, 0, 20])


def test_the_first_of_high_and_low_is_never_taken_back():
    sheet = Sheet(YAM, {"high": 12}).with_hand(YAM.box("low"), (6, 6, 6, 6, 5))
    assert sheet.written == {"high": 12, "low": 0}


def test_a_second_yams_is_no_joker():
    sheet = Sheet(YAMS, {"yams": 50, "sixes": 30})
    assert sheet.with_hand(YAMS.box("large_straight"), (6,) * 5).total == 80
