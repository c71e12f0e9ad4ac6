"""Every set of dice that can be kept, and the two sweeps that value a roll."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from exercises.yams.dice import HAND_SIZE, Dice

Values = NDArray[np.float32]
# Rows of keeps, and the rows of the same keeps with one more die.
Link = tuple[slice, slice]


class Keeps:
    """The rows of an array of values: the empty keep first and the whole hands last.

    Its columns are states. In this order of rows, adding a die maps runs of rows onto runs of
    rows, so a sweep is a few hundred in-place operations on contiguous blocks.
    """

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.faces = faces
        by_size = [
            list(combinations_with_replacement(faces, size)) for size in range(HAND_SIZE + 1)
        ]
        self.all: list[Dice] = [keep for keeps in by_size for keep in keeps]
        self.row = {keep: row for row, keep in enumerate(self.all)}
        self.sizes = [slice(self.row[keeps[0]], self.row[keeps[-1]] + 1) for keeps in by_size]
        self.hands = by_size[HAND_SIZE]
        # For each size of keep and each face: the row of each keep with that face added.
        self.with_die = [
            np.array([[self.row[tuple(sorted((*keep, face)))] for keep in keeps] for face in faces])
            for keeps in by_size[:HAND_SIZE]
        ]

    def average_down(self, values: Values) -> None:
        """From the hands' values, give each keep the mean value of rolling its other dice."""
        for size in reversed(range(HAND_SIZE)):
            values[self.sizes[size]] = values[self.with_die[size]].mean(axis=0)

    def best_up(self, values: Values) -> None:
        """Give each hand the value of the best keep within it."""
        for size, by_face in enumerate(self.with_die):
            for rows in by_face:
                values[rows] = np.maximum(values[rows], values[self.sizes[size]])


class Sweeper:
    """The same two sweeps on one wide array, through views of it that are made once."""

    def __init__(self, keeps: Keeps, width: int) -> None:
        self.values = values = np.zeros((len(keeps.all), width), np.float32)
        self.hands = values[keeps.sizes[HAND_SIZE]]
        self._faces = np.float32(len(keeps.faces))
        self._blocks = [values[rows] for rows in keeps.sizes[:HAND_SIZE]]
        self._links = [
            [
                [
                    (values[smaller], values[larger])
                    for smaller, larger in runs(rows.tolist(), keeps.sizes[size].start)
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


@cache
def keeps_of(faces: tuple[int, ...]) -> Keeps:
    return Keeps(faces)
