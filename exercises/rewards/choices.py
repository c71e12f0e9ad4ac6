"""What a child has chosen. Choices only add up, so two devices' lists are simply united."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

# Beside the kinds of things, a child can name the one that they are saving for.
WISH = "wish"


@dataclass(frozen=True)
class Choice:
    day: int
    bought: str = ""
    price: int = 0
    # All the stars that the child had earned when they paid.
    earned: int = 0
    # A thing's id by its kind, or under `WISH`. An empty id takes the thing off.
    worn: Mapping[str, str] = field(default_factory=dict)
    # The goals whose stickers the child has seen in the album, and what format 1 had given.
    stuck: tuple[str, ...] = ()
    # Stars that the answers no longer give, as when two pupils who played on one day are merged.
    gift: int = 0


@dataclass(frozen=True)
class Belongings:
    # The first purchase of each thing, oldest first: one bought on two devices is paid once.
    purchases: Mapping[str, Choice]
    worn: Mapping[str, str]
    stuck: frozenset[str]
    gifts: int = 0


def belongings_of(choices: Iterable[Choice]) -> Belongings:
    """`choices` are in the order in which they were made."""
    purchases: dict[str, Choice] = {}
    worn: dict[str, str] = {}
    stuck: set[str] = set()
    gifts = 0
    for choice in choices:
        gifts += choice.gift
        if choice.bought:
            purchases.setdefault(choice.bought, choice)
        worn |= choice.worn
        stuck.update(choice.stuck)
    return Belongings(purchases, worn, frozenset(stuck), gifts)
