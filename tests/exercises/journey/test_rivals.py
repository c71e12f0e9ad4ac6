"""What a rival says of its play and of its slips is true."""

from statistics import mean

import pytest

from benchmarks.journey import trial_setup
from exercises.journey.stages import Goal
from exercises.play.robot import claimed_points
from exercises.yams.scoring import Sheet, all_hands, counted_places, score
from exercises.yams.strategy import like_a_child, simulate
from trainer_app.content import journey, levels

MEETINGS = {one.rival.id: one for one in journey().stages.values() if one.goal is Goal.CHECK}


def counted(box, dice):
    return {dice[place] for place in counted_places(box, dice)}


SLIPS = {
    "snail": lambda said, right, box, dice: said == right - 1,
    "hedgehog": lambda said, right, box, dice: right - said in counted(box, dice),
    "crab": lambda said, right, box, dice: str(said) == str(right)[::-1],
    "camel": lambda said, right, box, dice: abs(said - right) == 10,
    "walrus": lambda said, right, box, dice: said == sum(dice),
    "monkey": lambda said, right, box, dice: said < 100,
    "magpie": lambda said, right, box, dice: said - right in counted(box, dice),
    "dragon": lambda said, right, box, dice: abs(said - right) == 1,
    "parrot": lambda said, right, box, dice: said == 2 * right,
}


def rules_of(name, level="ce1"):
    return trial_setup(MEETINGS[name], levels()[level], "").rules


def games_of(name, count=8):
    return [simulate(rules_of(name), MEETINGS[name].rival.strategy, str(n)) for n in range(count)]


def keeps_of(name):
    """Each hand that was rolled again, and the dice kept of it."""
    return [
        (roll.dice, sorted(roll.dice[place] for place in following.kept))
        for game in games_of(name)
        for turn in game.turns
        for roll, following in zip(turn.rolls, turn.rolls[1:], strict=False)
    ]


@pytest.mark.parametrize("name", MEETINGS)
def test_a_rival_slips_only_in_the_way_that_it_owns_up_to(name):
    always, slips = MEETINGS[name].rival.habit._replace(chance=1), 0
    for level in ("cp", "cm"):
        rules = rules_of(name, level)
        for box in rules.boxes:
            for turn, dice in enumerate(all_hands(rules.faces)):
                said = claimed_points(Sheet(rules), box, dice, always, "", turn)
                if said != score(box, dice):
                    slips += 1
                    assert said >= 0
                    assert SLIPS[name](said, score(box, dice), box, dice), (box.id, dice, said)
    assert slips > 100


def test_each_rival_plays_as_it_says():
    def most_rolls(name):
        return max(len(turn.rolls) for game in games_of(name) for turn in game.turns)

    assert (most_rolls("snail"), most_rolls("hedgehog"), most_rolls("monkey")) == (1, 2, 3)
    assert {kept == sorted(set(hand)) for hand, kept in keeps_of("crab")} == {True}
    twins = {
        kept == sorted(d for d in hand if hand.count(d) > 1) for hand, kept in keeps_of("camel")
    }
    assert twins == {True}
    assert {die for _, kept in keeps_of("magpie") for die in kept} == {5, 10}
    assert {kept == [hand[0]] * hand.count(hand[0]) for hand, kept in keeps_of("parrot")} == {True}
    for game in games_of("walrus"):
        assert tuple(turn.box for turn in game.turns) == game.rules.boxes


def test_the_dragon_outplays_a_simple_player_who_outplays_the_snail():
    rules = rules_of("dragon")
    players = MEETINGS["dragon"].rival.strategy, like_a_child, MEETINGS["snail"].rival.strategy
    dragon, child, snail = (
        mean(simulate(rules, one, str(n)).sheet.total for n in range(8)) for one in players
    )
    assert dragon > child > snail
