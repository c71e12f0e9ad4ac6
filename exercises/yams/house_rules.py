"""What a teacher may change in a rule set, to make their own from it."""

from collections.abc import Iterable
from dataclasses import replace

from exercises.yams.dice import HAND_SIZE
from exercises.yams.rules import Bonus, Box, Figure, Rules

USUAL_BONUS = Bonus(63, 35)
_RUN_SIZES = (4, 5)


def offered_boxes(base: Rules, others: Iterable[Rules]) -> list[Box]:
    """The lower boxes of `base`, then those of the other rule sets that it lacks."""
    offered = {box.id: box for box in base.lower}
    for rules in others:
        offered |= {box.id: box for box in rules.lower if box.id not in offered}
    return list(offered.values())


def is_adjustable(box: Box) -> bool:
    """High and Low are compared by their sums, so they can count nothing else."""
    return box.figure not in (Figure.HIGH, Figure.LOW)


def shapes_of(box: Box, faces: tuple[int, ...]) -> list[Box]:
    """What the box may ask for. A straight is any run of four or five, or one given run of five."""
    if box.figure not in (Figure.RUN, Figure.EXACTLY):
        return [box]
    any_run = [replace(box, figure=Figure.RUN, size=size, dice=()) for size in _RUN_SIZES]
    exact = [
        replace(box, figure=Figure.EXACTLY, size=0, dice=faces[at : at + HAND_SIZE])
        for at in range(len(faces) - HAND_SIZE + 1)
    ]
    return list(dict.fromkeys([box, *any_run, *exact]))
