"""The things that stars buy, and their prices."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

# A place in the list and its price, with straight lines between them. Two sittings of a slow child
# pay for any thing that their school year reaches, and three of a quick child for any thing at all.
# `benchmarks/rewards.py` measures both.
PRICES = ((0, 30), (8, 80), (16, 90), (58, 90), (64, 200), (79, 235))


class ThingKind(StrEnum):
    """Those on the animal come first, from the back to the front."""

    NECK = "neck"
    GLASSES = "glasses"
    HAT = "hat"
    FRIEND = "friend"
    DICE = "dice"
    TABLE = "table"

    @property
    def is_on_the_animal(self) -> bool:
        return self not in (ThingKind.DICE, ThingKind.TABLE)


@dataclass(frozen=True, eq=False)
class Thing:
    id: str
    kind: ThingKind
    price: int
    # The colours of dice and tables.
    look: Mapping[str, str]


@dataclass(frozen=True)
class Catalogue:
    # In the order in which they come to the shop.
    things: Mapping[str, Thing]
    stickers: tuple[str, ...]
    # By animal and kind: how far down a thing is moved, `y`, and its `scale`.
    fit: Mapping[str, Mapping[str, Mapping[str, float]]]


def price_at(place: int) -> int:
    for (first, low), (last, high) in pairwise(PRICES):
        if place <= last:
            return 5 * round((low + (high - low) * (place - first) / (last - first)) / 5)
    return PRICES[-1][1]


def parse_catalogue(text: str) -> Catalogue:
    table = tomllib.loads(text)
    things = (
        Thing(entry.pop("id"), ThingKind(entry.pop("kind")), price_at(place), entry)
        for place, entry in enumerate(table["thing"])
    )
    return Catalogue({thing.id: thing for thing in things}, tuple(table["stickers"]), table["fit"])
