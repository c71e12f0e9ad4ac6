"""What became of each line of a class list."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Entry:
    """A child. The surname is held only to tell two of them apart."""

    first_name: str
    surname: str
    level: str | None
    class_name: str

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.surname}".strip()


class Why(StrEnum):
    """Why a line is left out. Each has a message `left_out.*`."""

    TITLE = "title"
    TOTAL = "total"
    NOTE = "note"
    NO_NAME = "no_name"
    REPEAT = "repeat"
    MISREAD = "misread"
    HIDDEN_SHEET = "hidden_sheet"
    OTHER_SHEET = "other_sheet"


@dataclass(frozen=True)
class ListLine:
    """A header, a pupil, or a line left out.

    A line that holds several children side by side gives one of these for each, from its `column`.
    `sheet` is empty for a text file, and `number` counts from 1, as in the file.
    """

    sheet: str
    number: int
    cells: tuple[str, ...]
    # None for a header. For a line left out, its best reading, whose first name may be empty.
    entry: Entry | None = None
    why: Why | None = None
    column: int = 0

    @property
    def is_header(self) -> bool:
        return self.entry is None

    @property
    def is_pupil(self) -> bool:
        return self.entry is not None and self.why is None

    @property
    def place(self) -> tuple[str, int, int]:
        """No two lines of one list have the same."""
        return self.sheet, self.number, self.column
