"""Everything that a player can do, and its form in a journal or a request."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from exercises.messages import IllegalMoveError
from exercises.yams.game import Roll


@dataclass(frozen=True)
class Choose:
    box: str


@dataclass(frozen=True)
class Answer:
    typed: int


@dataclass(frozen=True)
class Help:
    pass


@dataclass(frozen=True)
class Back:
    """Leave the chosen box empty after all."""


@dataclass(frozen=True)
class CrossOut:
    pass


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class Correct:
    """A real die was tapped in wrongly."""

    dice: tuple[int, ...]


@dataclass(frozen=True)
class Announce:
    """A robot's box, and the points that it claims."""

    box: str
    points: int


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class Timed:
    """In a fluency check: an answer, or None to pass, after so long in view."""

    typed: int | None
    ms: int


Move = Correct | Announce | Skip | Roll | Choose | Answer | Help | Back | CrossOut | GiveUp | Timed

# Journals store these names.
_BY_NAME: dict[str, type[Move]] = {
    "roll": Roll,
    "choose": Choose,
    "answer": Answer,
    "help": Help,
    "back": Back,
    "cross_out": CrossOut,
    "give_up": GiveUp,
    "correct": Correct,
    "announce": Announce,
    "skip": Skip,
    "timed": Timed,
}
_NAME_OF = {kind: name for name, kind in _BY_NAME.items()}


def move_to_table(move: Move) -> dict[str, Any]:
    return {"do": _NAME_OF[type(move)], **vars(move)}


def move_from_table(table: Mapping[str, Any]) -> Move:
    match table:
        case {"do": "roll", "dice": dice, "kept": kept}:
            return Roll(whole_numbers(dice), whole_numbers(kept))
        case {"do": "choose", "box": str(box)}:
            return Choose(box)
        case {"do": "correct", "dice": dice}:
            return Correct(whole_numbers(dice))
        case {"do": "announce", "box": str(box), "points": points}:
            return Announce(box, *whole_numbers([points]))
        case {"do": "answer", "typed": typed}:
            return Answer(*whole_numbers([typed]))
        case {"do": "timed", "typed": typed, "ms": int(ms)} if ms >= 0:
            return Timed(None if typed is None else whole_numbers([typed])[0], ms)
        case {"do": str(name)} if name in _BY_NAME and not _BY_NAME[name].__match_args__:
            return _BY_NAME[name]()  # type: ignore[call-arg]
    raise IllegalMoveError("error.bad_request")


def whole_numbers(values: object) -> tuple[int, ...]:
    if not isinstance(values, list | tuple) or any(type(value) is not int for value in values):
        raise IllegalMoveError("error.bad_request")
    return tuple(values)
