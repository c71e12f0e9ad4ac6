"""A written calculation as squares of an exercise book. Rows and columns count from the top left.

Which squares there are depends only on how long the numbers are, so an empty grid gives nothing
away. A square that stays empty has no text.
"""

from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    GIVEN = "given"
    CARRY = "carry"  # Written small, in a low row of its own.
    WORKING = "working"
    ANSWER = "answer"


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    role: Role
    text: str
    # The digit's place in its number, 0 for the units. A sign has none, nor a division's working.
    place: int | None = None
    # The most digits that the square takes: a broken ten makes 13.
    size: int = 1
    # Whether writing here crosses out the digit below.
    strikes: bool = False


@dataclass(frozen=True)
class Rule:
    """A line along the top of `length` squares, or down their left side."""

    row: int
    column: int
    length: int
    is_upright: bool = False


@dataclass
class Grid:
    cells: list[Cell] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    # The squares of the working and the answer that get a digit, in the order of the method.
    order: list[Cell] = field(default_factory=list)
    from_the_units: bool = True

    @property
    def rows(self) -> int:
        return 1 + max(cell.row for cell in self.cells)

    @property
    def columns(self) -> int:
        return 1 + max(cell.column for cell in self.cells)

    @property
    def low_rows(self) -> set[int]:
        return {cell.row for cell in self.cells if cell.role is Role.CARRY}

    @property
    def narrow_columns(self) -> set[int]:
        """Those that hold nothing but a sign."""
        wide = {c.column for c in self.cells if c.role is not Role.GIVEN or c.text.isdigit()}
        return set(range(self.columns)) - wide

    def sign(self, row: int, column: int, text: str) -> None:
        self.cells.append(Cell(row, column, Role.GIVEN, text))

    def number(self, row: int, units: int, role: Role, value: int, squares: int = 0) -> None:
        """Write a number that ends in the column `units`, with empty squares up to `squares`."""
        digits = str(value)[::-1]
        for place in range(max(squares, len(digits))):
            cell = Cell(row, units - place, role, digits[place : place + 1], place)
            self.cells.append(cell)
            if cell.text and role is not Role.GIVEN:
                self.order.append(cell)

    def carries(self, row: int, units: int, carried: list[int]) -> None:
        """`carried` is what comes into each column, units first."""
        for place, carry in enumerate(carried[1:], 1):
            self.cells.append(Cell(row, units - place, Role.CARRY, str(carry or ""), place))
