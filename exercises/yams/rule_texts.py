"""A rule set in words and examples, derived from its file."""

from functools import lru_cache

from exercises.messages import Message, Text, say
from exercises.yams.dice import Dice
from exercises.yams.rules import Bonus, Box, Count, Figure
from exercises.yams.scoring import all_hands, score

NAMED_BOXES = (
    "pair",
    "mini_straight",
    "three_of_a_kind",
    "four_of_a_kind",
    "full_house",
    "small_straight",
    "large_straight",
    "straight",
    "yams",
    "yam",
    "chance",
    "high",
    "low",
)


def box_name(box: Box) -> Text:
    if box.name:
        return box.name
    if box.is_upper:
        return say(f"face.{box.face}")
    return say(f"box.{box.id}") if box.id in NAMED_BOXES else box.id


def box_needs(box: Box) -> Message:
    return say(f"needs.{box.figure}", size=box.size, dice=" ".join(map(str, box.dice)))


def box_gives(box: Box) -> Message:
    counted = say(f"gives.{box.count}", count=box.points, size=box.size)
    if box.points and box.count is not Count.NONE:
        return say("rule.plus", counted=counted, points=box.points)
    return counted


def box_rule(box: Box) -> Message:
    if box.is_upper:
        return say("rule.face", face=box.face)
    key = "rule.always" if box.figure is Figure.ANY else "rule.figure"
    return say(key, needs=box_needs(box), gives=box_gives(box))


def bonus_rule(bonus: Bonus) -> Message:
    key = "rule.bonus_plus_excess" if bonus.plus_excess else "rule.bonus"
    return say(key, threshold=bonus.threshold, count=bonus.points)


@lru_cache(maxsize=256)
def example_hand(box: Box, faces: tuple[int, ...]) -> Dice:
    """A hand that scores in the box and shows as little else as it can."""

    def clarity(hand: Dice) -> tuple[int, ...]:
        if box.is_upper:
            return hand.count(box.face) == 3, len(set(hand)), -sum(hand)
        longer_run = box.figure is Figure.RUN and hand[-1] - hand[0] == len(set(hand)) - 1
        variety = len(set(hand)) if box.size else min(len(set(hand)), 4)
        usual = {Figure.HIGH: 5 * faces[-1], Figure.LOW: 0}.get(box.figure, 4 * faces[-1] - 4)
        return variety, not longer_run, -abs(sum(hand) - usual)

    hand = max((hand for hand in all_hands(faces) if score(box, hand)), key=clarity)
    if box.figure is Figure.ALIKE or box.is_upper:
        return tuple(sorted(hand, key=hand.count, reverse=True))
    return hand
