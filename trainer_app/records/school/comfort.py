"""What an adult may switch on to make the screen easier for one child."""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum


class Comfort(StrEnum):
    """A child's link names each by its first letter."""

    LARGE_TEXT = "large_text"
    PLAIN_BACKGROUND = "plain_background"
    NO_MOTION = "no_motion"
    DIGIT_DICE = "digit_dice"


Comforts = frozenset[Comfort]


def in_order(comforts: Collection[Comfort]) -> list[Comfort]:
    return [one for one in Comfort if one in comforts]


def switched(comforts: Comforts, changes: Mapping[Comfort, bool]) -> Comforts:
    return frozenset(one for one in Comfort if changes.get(one, one in comforts))


def read_comforts(cell: str) -> Comforts:
    """Raises `ValueError` with the first word that names none."""
    names = re.findall(r"[^\s,;]+", cell.lower())
    if unknown := [name for name in names if name not in list(Comfort)]:
        raise ValueError(unknown[0])
    return frozenset(map(Comfort, names))


def initials(comforts: Comforts) -> str:
    return "".join(one[0] for one in in_order(comforts))


def from_initials(letters: str) -> Comforts:
    """A letter that a later release has added is passed over."""
    return frozenset(one for one in Comfort if one[0] in letters)
