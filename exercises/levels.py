"""A level is a named set of switches, each of which adds or changes a kind of question."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum


class Switch(StrEnum):
    STEP_SUMS = "step_sums"
    TIMES_SIGN = "times_sign"
    SUBTOTALS = "subtotals"
    BONUS = "bonus"
    COLUMNS = "columns"
    BONUS_DISTANCE = "bonus_distance"
    COMPARISONS = "comparisons"
    TARGET_GAP = "target_gap"
    LONG_ADDITION = "long_addition"
    DICE_ONLY = "dice_only"
    MISSING_FACTORS = "missing_factors"


Switches = frozenset[Switch]


@dataclass(frozen=True)
class Level:
    id: str
    age: str
    rules: str
    switches: Switches


def parse_levels(text: str) -> dict[str, Level]:
    """The levels of the file, easiest first."""
    return {
        name: Level(name, level["age"], level["rules"], frozenset(map(Switch, level["switches"])))
        for name, level in tomllib.loads(text).items()
    }
