"""Each sentence of the coach has its claims here. A sentence without them fails."""

import tomllib
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

import pytest

from exercises.play.coach import reason, review
from exercises.yams.game import Roll, Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Count, Figure
from exercises.yams.scoring import Sheet, all_hands
from exercises.yams.strategy import like_a_child, simulate
from tests.exercises.yams.test_solver import advisor_of
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in

YAMS = shipped_rules()["yams"]
SENTENCES = Path(__file__).parents[3] / "data/messages/en/coach.toml"


@dataclass
class Position:
    sheet: Sheet
    dice: tuple
    rolls_left: int

    def __post_init__(self):
        advisor, asked = advisor_of(self.sheet.rules), (self.sheet, self.dice, self.rolls_left)
        self.values, self.advice = advisor.options(*asked), advisor.best(*asked)
        self.message = reason(self.sheet, self.dice, self.advice)
        if not isinstance(self.advice, Box):
            self.kept = tuple(self.dice[place] for place in self.advice)
            self.thrown = [die for place, die in enumerate(self.dice) if place not in self.advice]

    @property
    def text(self):
        return words_in("en").of(self.message)

    def points(self, box, roll=None):
        """With the dice as they lie, or with `roll` beside the kept ones."""
        return self.sheet.would_score(box, self.dice if roll is None else (*self.kept, *roll))

    def rolls(self):
        return list(product(self.sheet.rules.faces, repeat=len(self.thrown)))

    def making(self, box):
        return [roll for roll in self.rolls() if self.points(box, roll)]

    def check(self, message):
        """Returns the keys that it checked. A box that is named must be empty."""
        values = dict(message.values)
        if "box" in values:
            [values["box"]] = [b for b in self.sheet.empty_boxes if box_name(b) == values["box"]]
        key = message.key.removeprefix("coach.")
        return {key, *(getattr(self, f"says_{key}")(**values) or ())}

    def says_on_average(self):
        assert self.values[self.advice] == pytest.approx(max(self.values.values()), abs=1e-3)

    def says_write(self, box):
        assert box == self.advice
        assert self.points(box) > 0
        self.says_on_average()

    def says_last_box(self, box):
        assert self.sheet.empty_boxes == [box] == [self.advice]

    def says_give_up_box(self, box, count):
        assert (box, self.points(box)) == (self.advice, 0)
        assert count == len(self.sheet.empty_boxes) - 1 > 0

    def says_roll_all(self):
        assert self.advice == ()
        assert all(self.values[()] > self.values[box] for box in self.sheet.empty_boxes)

    def says_keep_because(self, keep, why):
        return self.check(keep) | self.check(why)

    def says_keep(self, count):
        assert count == len(self.kept) > 0
        assert self.rolls_left

    def says_collect(self, face, box):
        assert self.kept == (face,) * self.dice.count(face)
        for roll in self.making(box)[:: len(self.thrown) ** 2]:
            assert self.points(box, roll) == self.points(box) + face * roll.count(face)

    def says_more_alike(self, count, box):
        [face] = set(self.kept)
        others = [other for other in self.sheet.rules.faces if other != face]
        assert face not in self.thrown
        assert not self.points(box)
        assert self.points(box, ([face] * count + others)[: len(self.thrown)])
        assert not self.points(box, ([face] * (count - 1) + others)[: len(self.thrown)])

    def says_next_roll(self, box, odds):
        assert not self.points(box)
        assert odds.key == "coach.odds"
        assert odds.values == {"count": len(self.making(box)), "all": len(self.rolls())}
        assert self.making(box)
        return {"odds"}

    def says_one_face(self, first, last, box, odds):
        assert self.making(box) == [(first,)] == [(last,)]
        return self.says_next_roll(box, odds)

    def says_two_faces(self, first, last, box, odds):
        assert self.making(box) == [(first,), (last,)]
        return self.says_next_roll(box, odds)

    def says_large_dice(self, box):
        faces = self.sheet.rules.faces
        assert box.count is Count.ALL
        assert min(self.kept) > max(self.thrown)
        assert min(self.kept) in faces[len(faces) // 2 :]
        assert self.points(box, faces[-1:] * len(self.thrown)) > self.points(box)

    def says_small_dice(self, box):
        faces = self.sheet.rules.faces
        assert box.figure is Figure.LOW
        assert max(self.kept) < min(self.thrown)
        assert max(self.kept) in faces[: len(faces) // 2]
        assert self.points(box, faces[:1] * len(self.thrown)) > self.points(box) == 0


def never_rolling_again(sheet, dice, rolls_left):
    return like_a_child(sheet, dice, 0)


def careless(seed):
    def decide(sheet, dice, rolls_left):
        return random.choice(list(advisor_of(sheet.rules).options(sheet, dice, rolls_left)))

    random = Random(seed)
    return decide


def games(rules, seeds):
    for seed in map(str, range(seeds)):
        for player in (advisor_of(rules).best, like_a_child, never_rolling_again, careless(seed)):
            yield simulate(rules, player, seed)


def positions(game):
    """Each roll of the game, after the number of its round."""
    sheet = Sheet(game.rules)
    for number, turn in enumerate(game.turns, start=1):
        for done, roll in enumerate(turn.rolls, start=1):
            yield number, Position(sheet, roll.dice, 3 - done)
        sheet = sheet.with_hand(turn.box, turn.rolls[-1].dice)


@pytest.mark.sweep
def test_every_sentence_is_said_and_is_true_in_good_and_bad_games_of_every_rule_set():
    said = set()
    for rules in shipped_rules().values():
        for game in games(rules, seeds=6):
            for _, position in positions(game):
                said |= position.check(position.message)
                assert all(words_in(language).of(position.message) for language in ("fr", "de"))
    assert said == set(tomllib.loads(SENTENCES.read_text("utf-8"))["coach"])


@pytest.mark.parametrize("name", shipped_rules())
def test_the_advice_is_true_of_every_hand_on_the_second_turn_and_on_the_last(name):
    rules = shipped_rules()[name]
    first, *others = rules.boxes
    for written in ([first], others):
        sheet = Sheet(rules, {box.id: 0 for box in written})
        for dice, rolls_left in product(all_hands(rules.faces), range(3)):
            position = Position(sheet, dice, rolls_left)
            position.check(position.message)


def test_the_coach_gives_the_chances_of_a_straight():
    assert Position(Sheet(YAMS), (2, 3, 4, 5, 5), 2).text == (
        "Keep the marked dice. Roll 1 or 6 and you get “Large straight”. You have 2 chances in 6."
    )


def test_no_box_is_saved_for_later_on_the_last_turn():
    sheet = Sheet(YAMS, {box.id: 0 for box in YAMS.boxes if box.id != "yams"})
    assert Position(sheet, (1, 2, 3, 4, 6), 0).text.endswith("it is the last box.")


def test_the_coach_does_not_praise_big_numbers_while_it_throws_a_six():
    position = Position(Sheet(YAMS, {"ones": 2}), (5, 4, 1, 6, 1), 2)
    assert 6 in position.thrown
    assert position.text.endswith("That is the best choice.")


def as_seen(dice, decision):
    return decision if isinstance(decision, Box) else sorted(dice[place] for place in decision)


@pytest.mark.parametrize("name", shipped_rules())
def test_a_review_praises_only_what_the_coach_advised_and_its_costs_are_true(name):
    rules, praised = shipped_rules()[name], 0
    for game in games(rules, seeds=4):
        best, costly = review(rules, game.turns, advisor_of(rules))
        played = list(positions(game))
        for moment in filter(None, [best, *costly]):
            there = [p for number, p in played if (number, p.dice) == (moment.round, moment.dice)]
            assert any(
                p.advice == moment.best
                and p.values[p.advice] - p.values[moment.chosen] == pytest.approx(moment.cost)
                for p in there
                if moment.chosen in p.values
            )
            is_advised = as_seen(moment.dice, moment.chosen) == as_seen(moment.dice, moment.best)
            assert is_advised == (moment is best)
        praised += best is not None
    assert praised >= 8


def test_a_review_finds_nothing_in_perfect_play_and_no_praise_for_a_blunder():
    advisor = advisor_of(YAMS)
    best, costly = review(YAMS, simulate(YAMS, advisor.best, "1").turns, advisor)
    assert (best.cost, costly) == (0, [])
    best, [worst] = review(YAMS, [Turn(0, (Roll((6,) * 5),), YAMS.box("ones"), 0)], advisor)
    assert (best, worst.best.id, worst.cost > 40) == (None, "yams", True)


def test_a_forced_move_is_not_praised():
    rules = shipped_rules()["yams-mini"]
    hand = (1, 2, 3, 4, 6)
    turns = [Turn(0, (Roll(hand),), box, 0) for box in rules.boxes if box.id != "fives"]
    turns.append(Turn(0, (Roll(hand), *[Roll(hand, (0, 1, 2, 3))] * 2), rules.box("fives"), 0))
    assert review(rules, turns, advisor_of(rules))[0] is None
