"""What a rule set is made of."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from exercises.messages import YamsError, quoted
from exercises.yams.dice import ORDINARY_FACES


class Figure(StrEnum):
    """What a hand must show for a box to score."""

    FACE = "face"
    ANY = "any"
    ALIKE = "alike"
    FULL_HOUSE = "full_house"
    RUN = "run"
    EXACTLY = "exactly"
    HIGH = "high"
    LOW = "low"


class Count(StrEnum):
    """Which dice are added to the box's fixed points."""

    NONE = "none"
    ALL = "all"
    MATCHING = "matching"
    FIGURE = "figure"


@dataclass(frozen=True)
class Box:
    id: str
    figure: Figure
    count: Count = Count.NONE
    points: int = 0
    face: int = 0
    size: int = 0
    dice: tuple[int, ...] = ()
    name: str = ""

    @property
    def is_upper(self) -> bool:
        return self.figure is Figure.FACE


@dataclass(frozen=True)
class Bonus:
    threshold: int
    points: int
    plus_excess: bool = False


@dataclass(frozen=True)
class Rules:
    id: str
    faces: tuple[int, ...]
    boxes: tuple[Box, ...]
    bonus: Bonus | None = None
    target: int | None = None
    name: str = ""
    # The round, from 1, whose box is written at three times its points. Only stages have one.
    triple_round: int = 0

    @cached_property
    def upper(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if box.is_upper)

    @cached_property
    def lower(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if not box.is_upper)

    @property
    def has_ordinary_dice(self) -> bool:
        return self.faces == ORDINARY_FACES

    def box(self, box_id: str) -> Box:
        for box in self.boxes:
            if box.id == box_id:
                return box
        known = ", ".join(box.id for box in self.boxes)
        raise YamsError("error.unknown_box", box=quoted(box_id), known=known)

    def counterpart(self, box: Box) -> Box | None:
        """Low for High, and High for Low."""
        wanted = {Figure.HIGH: Figure.LOW, Figure.LOW: Figure.HIGH}.get(box.figure)
        return next(other for other in self.boxes if other.figure is wanted) if wanted else None
