"""Things to tell a user, as data that the app puts into their language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    key: str
    values: Mapping[str, "Text | int"]


class Maths(str):
    """Numbers and signs in the log's notation, which a user is shown in their language's.

    Any other string may be a user's own text, and is shown as it is.
    """

    __slots__ = ()


class SetOut(Maths):
    """Maths whose factors keep their order, as a written multiplication sets them out."""

    __slots__ = ()


Text = Message | str


def say(key: str, /, **values: Text | int) -> Message:
    return Message(key, values)


def in_a_row(calculations: Iterable[str]) -> Maths:
    """Calculations parted by commas. A line may end between two of them, but not inside one."""
    return Maths(", ".join(one.replace(" ", "\u00a0") for one in calculations))


class YamsError(Exception):
    """A refusal whose cause the user is told."""

    def __init__(self, key: str, /, **values: Text | int) -> None:
        super().__init__(key, values)
        self.message = Message(key, values)


class IllegalMoveError(YamsError):
    """The move is not allowed now."""


def quoted(value: object) -> str:
    """A user's input, cut to one short line for an error message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return text if len(text) <= 60 else text[:60] + "…"
