"""Every set of dice that can be kept, and the two sweeps that value a roll."""

from functools import cache
from itertools import combinations_with_replacement

from exercises.yams.dice import HAND_SIZE, Dice


class Keeps:
    """The rows of a list of values: the empty keep first and the whole hands last."""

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
            [[self.row[tuple(sorted((*keep, face)))] for keep in keeps] for face in faces]
            for keeps in by_size[:HAND_SIZE]
        ]

    def average_down(self, values: list[float]) -> None:
        """From the hands' values, give each keep the mean value of rolling its other dice."""
        for size in reversed(range(HAND_SIZE)):
            by_face = ([values[row] for row in rows] for rows in self.with_die[size])
            values[self.sizes[size]] = [
                sum(larger) / len(larger) for larger in zip(*by_face, strict=True)
            ]

    def best_up(self, values: list[float]) -> None:
        """Give each hand the value of the best keep within it."""
        for size, by_face in enumerate(self.with_die):
            for rows in by_face:
                for row, smaller in zip(rows, values[self.sizes[size]], strict=True):
                    if smaller > values[row]:
                        values[row] = smaller


@cache
def keeps_of(faces: tuple[int, ...]) -> Keeps:
    return Keeps(faces)
