"""How a language's exercise books write calculations: one table of `data/notation.toml`."""

import tomllib
from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    times: str
    divided_by: str
    # Whether three dice that show 4 are 3 times 4, and not 4 times 3.
    count_first: bool
    # What parts a number's digits into threes, and the fewest digits that are parted.
    separator: str
    grouped_from: int
    # Where an addition's carries go: `above` the columns, or just above the `line`.
    carries: str
    # A written product is `stacked`, or on one `line` with its partial products below.
    multiplication: str
    # A written division is a `potence`, on one `line` with its steps below, or a `bracket`.
    division: str


def parse_notations(text: str) -> dict[str, Notation]:
    return {language: Notation(**table) for language, table in tomllib.loads(text).items()}
