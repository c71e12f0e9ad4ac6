"""A level is a named set of switches, each of which adds or changes a kind of question."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

# The school years of the syllabus, as levels number them.
CP, CE1, CE2, CM = range(4)
# A printed code names the edition whose topics and numbers made its sheet, so that it gives the
# same items in every release. What a released edition draws never changes.
FIRST_EDITION, EDITION = 1, 2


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
    DIVISION = "division"
    WRITTEN_DIVISION = "written_division"
    # The method of subtraction: add ten to both numbers, in place of breaking a ten.
    TEN_TO_BOTH = "ten_to_both"


Switches = frozenset[Switch]


@dataclass(frozen=True)
class Level:
    id: str
    number: int
    age: str
    rules: str
    switches: Switches
    read_aloud: bool
    # The numbers of drills and worksheets.
    tables: tuple[int, ...]
    dice_in_a_sum: int
    largest_die: int
    complements_to: tuple[int, ...]
    largest_term: int
    edition: int = EDITION


def parse_levels(text: str) -> dict[str, Level]:
    """The levels of the file, easiest first."""
    return {name: _level(name, table) for name, table in tomllib.loads(text).items()}


def _level(name: str, table: dict[str, Any]) -> Level:
    table["switches"] = frozenset(map(Switch, table["switches"]))
    table["tables"] = tuple(table["tables"])
    table["complements_to"] = tuple(table["complements_to"])
    return Level(name, **table)
