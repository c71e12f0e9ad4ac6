"""Ways to play a whole game without a person."""

from collections.abc import Callable
from functools import lru_cache
from statistics import median
from typing import Protocol

from exercises.yams.dice import HAND_SIZE, Dice
from exercises.yams.game import Game, draw, new_game, roll, write
from exercises.yams.rules import Box, Count, Rules
from exercises.yams.scoring import Sheet, highest_total

# The places of the dice to keep for another roll, or the box to write.
Decision = tuple[int, ...] | Box
Strategy = Callable[[Sheet, Dice, int], Decision]


class Advisor(Protocol):
    """Knows what each decision is worth with perfect play."""

    def options(self, sheet: Sheet, dice: Dice, rolls_left: int) -> dict[Decision, float]: ...

    def best(self, sheet: Sheet, dice: Dice, rolls_left: int) -> Decision: ...


def like_a_child(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    """Collect the most common face, stop at a figure, and take the most points in sight."""
    best = max(sheet.empty_boxes, key=lambda box: sheet.would_score(box, dice))
    has_figure = best.points and sheet.would_score(best, dice)
    if not rolls_left or has_figure:
        return best
    wanted = {box.face for box in sheet.empty_boxes}
    any_face_helps = any(box.size or box.count is Count.ALL for box in sheet.empty_boxes)
    face = max(dice, key=lambda die: (die in wanted or any_face_helps, dice.count(die), die))
    kept = tuple(place for place, die in enumerate(dice) if die == face)
    return best if len(kept) == HAND_SIZE else kept


def hasty(sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
    """The same, but never rolling a third time."""
    return like_a_child(sheet, dice, max(rolls_left - 1, 0))


def simulate(rules: Rules, strategy: Strategy, seed: str) -> Game:
    game = new_game(rules)
    while not game.is_over:
        decision = strategy(game.sheet, game.dice, game.rolls_left) if game.rolls else ()
        if isinstance(decision, Box):
            game = write(game, decision)
        else:
            game = roll(game, draw(game, seed, decision))
    return game


@lru_cache(maxsize=32)
def simulated_target(rules: Rules, games: int = 200) -> int:
    """The median total of `like_a_child`, to the nearest 5. Shipped targets used 2,000 games."""
    totals = [simulate(rules, like_a_child, f"target {n}").sheet.total for n in range(games)]
    return max(5, 5 * round(median(totals) / 5))


def highest_target(rules: Rules) -> int:
    """A target must be one that a game can exceed."""
    return max(1, highest_total(rules) - 1)


def default_target(rules: Rules, earlier_totals: list[int]) -> int:
    """A total that this child beats about half the time: their own median, once it is known."""
    if len(earlier_totals) >= 5:
        return min(max(1, int(median(earlier_totals[-10:]))), highest_target(rules))
    return rules.target or simulated_target(rules)
