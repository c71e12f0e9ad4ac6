"""The two sweeps of `keeps.py`, for many states at once."""

import numpy as np

from exercises.yams.dice import HAND_SIZE
from exercises.yams.solver.keeps import Keeps

# Rows of keeps, and the rows of the same keeps with one more die.
Link = tuple[slice, slice]


class Sweeper:
    """An array with a row for each keep and a column for each state.

    Adding a die maps runs of rows onto runs of rows, so a sweep is a few hundred in-place
    operations on contiguous blocks, through views that are made once.
    """

    def __init__(self, keeps: Keeps, width: int) -> None:
        self.values = values = np.zeros((len(keeps.all), width), np.float32)
        self.hands = values[keeps.sizes[HAND_SIZE]]
        self._faces = np.float32(len(keeps.faces))
        self._blocks = [values[rows] for rows in keeps.sizes[:HAND_SIZE]]
        self._links = [
            [
                [
                    (values[smaller], values[larger])
                    for smaller, larger in runs(rows, keeps.sizes[size].start)
                ]
                for rows in by_face
            ]
            for size, by_face in enumerate(keeps.with_die)
        ]

    def average_down(self) -> None:
        add = np.add
        for block, (first, second, *others) in zip(
            self._blocks[::-1], self._links[::-1], strict=True
        ):
            # The lowest face's rows are one run, which saves copying them in first.
            lowest, done = first[0][1], 0
            for smaller, larger in second:
                add(lowest[done : done + len(larger)], larger, smaller)
                done += len(larger)
            for links in others:
                for smaller, larger in links:
                    add(smaller, larger, smaller)
            block /= self._faces

    def best_up(self) -> None:
        maximum = np.maximum
        for by_face in self._links:
            for links in by_face:
                for smaller, larger in links:
                    maximum(larger, smaller, out=larger)


def runs(rows: list[int], start: int = 0) -> list[Link]:
    """Cut `start + i → rows[i]` into runs that are contiguous on both sides."""
    ends = [at for at in range(1, len(rows)) if rows[at] != rows[at - 1] + 1] + [len(rows)]
    return [
        (slice(start + first, start + end), slice(rows[first], rows[end - 1] + 1))
        for first, end in zip([0, *ends], ends, strict=False)
    ]
