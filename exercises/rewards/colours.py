"""Dice colours, which no star buys: each has a goal, of effort or of mastery."""

from collections.abc import Collection
from dataclasses import dataclass

from exercises.rewards.standing import Standing

PLAIN_DICE = "ivory"


@dataclass(frozen=True)
class Colour:
    id: str
    # The count of a `Standing` that earns it.
    measure: str
    needed: int

    def reached(self, standing: Standing, stuck: Collection[str] = ()) -> int:
        count = self.needed if self.id in stuck else int(getattr(standing, self.measure))
        return min(count, self.needed)

    def is_earned(self, standing: Standing, stuck: Collection[str] = ()) -> bool:
        return self.reached(standing, stuck) == self.needed


COLOURS = {
    colour.id: colour
    for colour in (
        Colour(PLAIN_DICE, "stars", 0),
        Colour("sky", "stars", 20),
        Colour("mint", "games", 3),
        Colour("coral", "corrections", 10),
        Colour("violet", "rounds", 5),
        Colour("night", "facts", 10),
        Colour("gold", "facts", 40),
    )
}
