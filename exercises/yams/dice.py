"""Hands of five dice, and where fair ones come from."""

import re
from collections.abc import Collection, Sequence

from exercises.messages import YamsError, quoted
from exercises.randomness import Stream

Dice = tuple[int, ...]
HAND_SIZE = 5
ROLLS_PER_TURN = 3
ORDINARY_FACES = (1, 2, 3, 4, 5, 6)


class BadDiceError(YamsError):
    """These are not five dice of the rule set."""


def check_hand(dice: Sequence[int], faces: Sequence[int]) -> Dice:
    if len(dice) != HAND_SIZE:
        raise BadDiceError("error.dice_count", dice=quoted(_listed(dice)), count=len(dice))
    for die in dice:
        if die not in faces:
            raise BadDiceError("error.dice_face", face=die, faces=_listed(faces))
    return tuple(dice)


def parse_hand(text: str, faces: Sequence[int]) -> Dice:
    """Read `5,4,4,4,6`, also with spaces or in brackets as in an answers file."""
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip().strip("[]").strip())
    if not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        raise BadDiceError("error.dice_text", dice=quoted(text))
    return check_hand([int(part) for part in parts], faces)


def fair_roll(
    faces: Sequence[int], moment: Sequence[str | int], dice: Dice, kept: Collection[int]
) -> Dice:
    """Roll the dice not kept. Each follows from the `moment` and its place, and nothing else."""
    stream = Stream(*moment)
    drawn = [stream.choice(faces) for _ in range(HAND_SIZE)]
    return tuple(dice[place] if place in kept else die for place, die in enumerate(drawn))


def _listed(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers))
