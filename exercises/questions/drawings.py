"""What a picture of help can show. The board draws each kind."""

from dataclasses import dataclass

UNKNOWN = "?"


@dataclass(frozen=True)
class Groups:
    """Dice in groups, each ringed if it has several, and labelled. A number above ten is a tile."""

    groups: list[list[int]]
    labels: list[str]


@dataclass(frozen=True)
class NumberLine:
    """Labelled stops, and the label of the jump from each to the next; None for no jump."""

    stops: list[int]
    jumps: list[str | None]
    tick: int = 0
    flag: int | None = None
    # The line is coloured from its start to here.
    reached: int | None = None


@dataclass(frozen=True)
class Hand:
    """The dice as they lie. Those at the `counted` places are ringed, and the others fade."""

    dice: list[int]
    counted: list[int]


@dataclass(frozen=True)
class Blocks:
    """Hundreds, tens and ones: for each place, from the units, each term's digit."""

    places: list[list[int]]


@dataclass(frozen=True)
class Ladder:
    """Each face from the lowest to the highest, and how many dice show it."""

    faces: list[int]
    counts: list[int]


@dataclass(frozen=True)
class Hops:
    """The stops in the order of the way, the moves between them, and their ranks on the line."""

    stops: list[str]
    moves: list[str]
    ranks: list[int]


@dataclass(frozen=True)
class Bars:
    """Rows of equal length, each cut into labelled pieces, and each piece's share of its row."""

    rows: list[list[str]]
    shares: list[list[float]]


@dataclass(frozen=True)
class Crossed:
    """A column's own counters, those it received by a borrow, and how many are crossed out."""

    own: int
    received: int
    crossed: int


Drawing = Crossed | Groups | Hand | NumberLine | Blocks | Ladder | Hops | Bars
