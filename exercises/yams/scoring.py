"""What a hand scores in a box, and what a sheet adds up to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from exercises.messages import IllegalMoveError, YamsError
from exercises.yams.dice import HAND_SIZE, Dice
from exercises.yams.rules import Bonus, Box, Count, Figure, Rules

TRIPLE = 3


def shows_figure(box: Box, dice: Dice, counterpart: int | None = None) -> bool:
    """Whether the hand has what the box needs. `counterpart` is the written High or Low."""
    match box.figure:
        case Figure.FACE:
            return box.face in dice
        case Figure.ANY:
            return True
        case Figure.ALIKE:
            return max(map(dice.count, dice)) >= box.size
        case Figure.FULL_HOUSE:
            return sorted(map(dice.count, set(dice))) == [2, 3]
        case Figure.RUN:
            return any(all(low + step in dice for step in range(box.size)) for low in dice)
        case Figure.EXACTLY:
            return tuple(sorted(dice)) == box.dice
        case Figure.HIGH:
            return counterpart is None or sum(dice) >= counterpart
        case Figure.LOW:
            return counterpart is None or sum(dice) < counterpart


def counted_places(box: Box, dice: Dice) -> tuple[int, ...]:
    """The places of the dice that are added up when the figure is there."""
    if box.count is Count.NONE:
        return ()
    if box.count is Count.ALL:
        return tuple(range(len(dice)))
    face = box.face or max(dice, key=lambda die: (dice.count(die) >= box.size, die))
    places = tuple(place for place, die in enumerate(dice) if die == face)
    return places[: box.size] if box.count is Count.FIGURE else places


def terms(box: Box, dice: Dice) -> tuple[int, ...]:
    """The numbers that make the box's points when the figure is there."""
    counted = tuple(dice[place] for place in counted_places(box, dice))
    return (*counted, box.points) if box.points else counted


def score(box: Box, dice: Dice, counterpart: int | None = None) -> int:
    return sum(terms(box, dice)) if shows_figure(box, dice, counterpart) else 0


def bonus_points(bonus: Bonus | None, upper: int) -> int:
    if bonus is None or upper < bonus.threshold:
        return 0
    return bonus.points + (upper - bonus.threshold if bonus.plus_excess else 0)


@cache
def all_hands(faces: tuple[int, ...]) -> tuple[Dice, ...]:
    """Every hand once, with its dice in rising order."""
    return tuple(combinations_with_replacement(faces, HAND_SIZE))


@lru_cache(maxsize=64)
def highest_total(rules: Rules) -> int:
    """No game goes above it."""
    best = {box.id: max(score(box, hand) for hand in all_hands(rules.faces)) for box in rules.boxes}
    return Sheet(rules, best).total


@dataclass(frozen=True)
class Sheet:
    """One player's written boxes. A box written 0 is filled, not empty."""

    rules: Rules
    written: Mapping[str, int] = field(default_factory=dict)

    @property
    def empty_boxes(self) -> list[Box]:
        return [box for box in self.rules.boxes if box.id not in self.written]

    def points_in(self, boxes: tuple[Box, ...]) -> Iterator[int]:
        return (self.written[box.id] for box in boxes if box.id in self.written)

    def is_full(self, boxes: tuple[Box, ...]) -> bool:
        return all(box.id in self.written for box in boxes)

    @property
    def upper(self) -> int:
        return sum(self.points_in(self.rules.upper))

    @property
    def lower(self) -> int:
        return sum(self.points_in(self.rules.lower))

    @property
    def bonus(self) -> int:
        return bonus_points(self.rules.bonus, self.upper)

    @property
    def total(self) -> int:
        return self.upper + self.bonus + self.lower

    @property
    def next_counts_triple(self) -> bool:
        return len(self.written) + 1 == self.rules.triple_round

    def is_tripled(self, box: Box) -> bool:
        place = self.rules.triple_round
        return 0 < place <= len(self.written) and list(self.written)[place - 1] == box.id

    def counterpart_points(self, box: Box) -> int | None:
        counterpart = self.rules.counterpart(box)
        return self.written.get(counterpart.id) if counterpart else None

    def would_score(self, box: Box, dice: Dice) -> int:
        return score(box, dice, self.counterpart_points(box))

    def with_hand(self, box: Box, dice: Dice) -> "Sheet":
        if box.id in self.written:
            raise IllegalMoveError("error.box_written")
        points = self.would_score(box, dice) * (TRIPLE if self.next_counts_triple else 1)
        return Sheet(self.rules, {**self.written, box.id: points})


def checked_sheet(rules: Rules, written: Mapping[str, int]) -> Sheet:
    """A sheet from outside the game, refused if no hand gives one of its numbers."""
    for box_id, points in written.items():
        box = rules.box(box_id)
        possible = {score(box, hand) for hand in all_hands(rules.faces)}
        if points not in possible and not (points == 0 and rules.counterpart(box)):
            raise YamsError("error.impossible_points", box=box_id, points=points)
    return Sheet(rules, dict(written))
