"""How each rival chooses dice and boxes. None needs the solver's table."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import combinations
from statistics import fmean, median

from exercises.randomness import Stream
from exercises.yams.dice import HAND_SIZE, Dice
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet, score
from exercises.yams.strategy import Decision, hasty, like_a_child

_PLACES = range(HAND_SIZE)


def rolls_once(sheet: Sheet, dice: Dice, _rolls_left: int) -> Decision:
    return like_a_child(sheet, dice, 0)


def keeps_large_dice(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    middle = median(sheet.rules.faces)
    return _keeping((place for place in _PLACES if dice[place] > middle), sheet, dice, rolls_left)


def keeps_different_dice(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    return _keeping({dice.index(die) for die in dice}, sheet, dice, rolls_left)


def keeps_twins(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    twins = (place for place in _PLACES if dice.count(dice[place]) > 1)
    return _keeping(twins, sheet, dice, rolls_left)


def repeats_the_first_die(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    return _keeping((place for place in _PLACES if dice[place] == dice[0]), sheet, dice, rolls_left)


def keeps_at_random(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    whim = Stream(*dice, rolls_left, len(sheet.written))
    return _keeping((place for place in _PLACES if whim.between(0, 1)), sheet, dice, rolls_left)


def fills_in_order(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    """Play as if the first empty box were the only one."""
    later = dict.fromkeys((box.id for box in sheet.empty_boxes[1:]), 0)
    return like_a_child(Sheet(sheet.rules, {**sheet.written, **later}), dice, rolls_left)


def looks_ahead(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    """Weigh every keep by one more roll, and a box by how far it beats its usual score."""
    faces, boxes = sheet.rules.faces, sheet.empty_boxes
    usual = {box.id: _usual_score(box, faces) for box in boxes}

    def gain(box: Box, hand: Dice) -> float:
        return sheet.would_score(box, hand) - usual[box.id]

    if rolls_left:
        worth = _worth_of_keeps(faces, lambda hand: max(gain(box, hand) for box in boxes))
        kept = max(_keeps(), key=lambda places: worth(tuple(sorted(dice[at] for at in places))))
        if len(kept) < HAND_SIZE:
            return kept
    return max(boxes, key=lambda box: gain(box, dice))


TACTICS = {
    tactic.__name__: tactic
    for tactic in (
        rolls_once,
        hasty,
        keeps_large_dice,
        keeps_different_dice,
        keeps_twins,
        repeats_the_first_die,
        keeps_at_random,
        fills_in_order,
        looks_ahead,
    )
}


def _keeping(places: Iterable[int], sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    kept = tuple(sorted(places))
    return kept if rolls_left and len(kept) < HAND_SIZE else like_a_child(sheet, dice, 0)


def _keeps() -> list[tuple[int, ...]]:
    """The largest first, so that a tie rolls fewer dice."""
    return [kept for size in range(HAND_SIZE, -1, -1) for kept in combinations(_PLACES, size)]


def _worth_of_keeps(faces: Dice, of_hand: Callable[[Dice], float]) -> Callable[[Dice], float]:
    """The mean worth of the hand that sorted kept dice end as, once the others are rolled."""

    @cache
    def worth(kept: Dice) -> float:
        if len(kept) == HAND_SIZE:
            return of_hand(kept)
        return fmean([worth(tuple(sorted((*kept, face)))) for face in faces])

    return worth


@lru_cache(maxsize=64)
def _usual_score(box: Box, faces: Dice) -> float:
    """One roll's mean, raised for the rolls that follow but never near the box's best."""
    best = max(score(box, (face,) * HAND_SIZE) for face in faces) or box.points
    return min(2 * _worth_of_keeps(faces, lambda hand: score(box, hand))(()), 0.7 * best)
