"""How a language's exercise books write calculations: one table of `data/notation.toml`."""

import re
import tomllib
from dataclasses import dataclass

# A number, a blank, or the place of a value in a message.
_TERM = r"(?:[0-9]+|[?…]|\{\w+\})"
_PRODUCT = re.compile(rf"{_TERM}(?:\s×\s{_TERM})+")
_WITH_REMAINDER = re.compile(rf"([0-9]+) = ([0-9]+) × ({_TERM}) \+ ({_TERM})(?![0-9]| [+−×])")


@dataclass(frozen=True)
class Notation:
    times: str
    divided_by: str
    # Whether three dice that show 4 are 3 times 4, and not 4 times 3.
    count_first: bool
    # How a division that leaves a remainder is written, in the log's signs.
    remainder: str
    # What parts a number's digits into threes, and the fewest digits that are parted.
    separator: str
    grouped_from: int
    # Where an addition's carries go: `above` the columns, or just above the `line`.
    carries: str
    # A written product is `stacked`, or on one `line` with its partial products below.
    multiplication: str
    # A written division is a `potence`, on one `line` with its steps below, or a `bracket`.
    division: str

    def write(self, maths: str) -> str:
        """From the log's notation to this one: `4000 × 3 = 12000` → `3 · 4000 = 12 000`."""
        maths = _WITH_REMAINDER.sub(self._with_remainder, maths)
        return re.sub("[0-9]{4,}", lambda digits: self.number(int(digits[0])), self.signs(maths))

    def signs(self, text: str) -> str:
        """With this notation's signs and its order of factors."""
        if self.count_first:
            text = _PRODUCT.sub(lambda found: "".join(re.split(r"(\s×\s)", found[0])[::-1]), text)
        return text.replace("×", self.times).replace("÷", self.divided_by)

    def number(self, number: int) -> str:
        if abs(number) < 10 ** (self.grouped_from - 1):
            return str(number)
        return f"{number:,}".replace(",", self.separator)

    def _with_remainder(self, found: re.Match[str]) -> str:
        dividend, divisor, quotient, rest = found.groups()
        if rest.isdecimal() and int(rest) >= int(divisor):
            return found[0]
        return self.remainder.format(
            dividend=dividend, divisor=divisor, quotient=quotient, rest=rest
        )


def parse_notations(text: str) -> dict[str, Notation]:
    return {language: Notation(**table) for language, table in tomllib.loads(text).items()}
