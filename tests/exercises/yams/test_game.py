from collections import Counter
from dataclasses import replace

import pytest

from exercises.messages import IllegalMoveError
from exercises.randomness import Stream
from exercises.yams.game import Roll, beats, draw, new_game, places, roll, write
from exercises.yams.scoring import Sheet
from exercises.yams.strategy import default_target, like_a_child, simulate
from trainer_app.content import shipped_rules

YAMS = shipped_rules()["yams"]
HAND = Roll((5, 4, 4, 4, 6))


def test_a_turn_has_three_rolls_and_a_kept_die_can_be_released():
    game = roll(roll(new_game(YAMS), HAND), Roll((5, 1, 1, 1, 1), (0,)))
    game = roll(game, Roll((2, 1, 1, 1, 1), (1, 2, 3, 4)))
    with pytest.raises(IllegalMoveError, match="no_roll_left"):
        roll(game, HAND)


def test_a_kept_die_cannot_change_and_nothing_is_kept_before_the_first_roll():
    with pytest.raises(IllegalMoveError, match="bad_keep"):
        roll(roll(new_game(YAMS), HAND), Roll((1, 1, 1, 1, 1), (0,)))
    with pytest.raises(IllegalMoveError, match="bad_keep"):
        draw(new_game(YAMS), "seed", (0,))


def test_a_box_written_zero_is_filled():
    game = write(roll(new_game(YAMS), HAND), YAMS.box("ones"))
    with pytest.raises(IllegalMoveError, match="box_written"):
        write(roll(game, HAND), YAMS.box("ones"))


def test_a_die_does_not_depend_on_what_else_was_kept():
    game = roll(new_game(YAMS), HAND)
    for seed in "abcdef":
        assert draw(game, seed, (0,)).dice[3:] == draw(game, seed, (1, 2)).dice[3:]


def test_dice_are_fair():
    counts = Counter(die for n in range(6000) for die in draw(new_game(YAMS), str(n)).dice)
    chi_square = sum((counts[face] - 5000) ** 2 / 5000 for face in range(1, 7))
    assert chi_square < 20.5  # The 99.9th percentile with five degrees of freedom.


def test_seeded_choices_are_pinned():
    stream = Stream("yams", 1)
    assert [stream.between(1, 1000) for _ in range(4)] == [613, 441, 178, 67]


def test_equal_totals_share_a_place_and_a_target_must_be_exceeded():
    sheets = tuple(Sheet(YAMS, {"chance": points}) for points in (20, 25, 25, 9))
    assert places(replace(new_game(YAMS, 4), sheets=sheets)) == [3, 1, 1, 4]
    assert (beats(150, 150), beats(151, 150)) == (False, True)


@pytest.mark.parametrize("rules", shipped_rules().values(), ids=shipped_rules())
def test_a_simulated_child_beats_the_default_target_about_half_the_time(rules):
    totals = [simulate(rules, like_a_child, f"other {n}").sheet.total for n in range(300)]
    assert 0.38 < sum(beats(total, default_target(rules, [])) for total in totals) / 300 < 0.62


def test_after_five_games_the_target_is_the_childs_own_median():
    assert default_target(YAMS, [90, 100, 110, 120]) == YAMS.target
    assert default_target(YAMS, [90, 100, 110, 120, 300]) == 110
