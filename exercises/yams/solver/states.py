"""All that the future depends on in a sheet: one upper state and one lower state."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from exercises.yams.dice import HAND_SIZE
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import Sheet, all_hands, bonus_points, score

Key = TypeVar("Key", bound=Hashable)
OUT_OF_PLAY = -1
FILLED = -1


class Section(Generic[Key]):
    """A section's states, by number of filled boxes, and where each outcome of a box leads.

    A box's outcomes are its different scores on an empty sheet. Writing in a filled box leads to
    `FILLED`: one more state, after the real ones, which is worth minus infinity.
    """

    def __init__(
        self,
        rules: Rules,
        boxes: Sequence[Box],
        start: Key,
        step: Callable[[Key, int, int], tuple[Key, int] | None],
    ) -> None:
        scores = [[score(box, hand) for hand in all_hands(rules.faces)] for box in boxes]
        outcomes = [sorted(set(by_hand)) for by_hand in scores]
        self.outcome_of_hand = [
            list(map(points.index, by_hand))
            for points, by_hand in zip(outcomes, scores, strict=True)
        ]
        self.number = {start: 0}
        self.layers = [range(1)]
        # By box, state and outcome: the next state and the points won.
        self.steps: list[list[list[tuple[int, int]]]] = [[] for _ in boxes]
        states = [start]
        for _ in range(len(boxes) + 1):
            for state in states[self.layers[-1].start : self.layers[-1].stop]:
                for place, points in enumerate(outcomes):
                    self.steps[place].append(
                        [self._follow(states, step(state, place, n)) for n in points]
                    )
            self.layers.append(range(self.layers[-1].stop, len(states)))
        self.layers.pop()

    def __len__(self) -> int:
        return len(self.number)

    def _follow(self, states: list[Key], outcome: tuple[Key, int] | None) -> tuple[int, int]:
        if outcome is None:
            return FILLED, 0
        number = self.number.setdefault(outcome[0], len(states))
        if number == len(states):
            states.append(outcome[0])
        return number, outcome[1]


class States:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bonus = rules.bonus
        self._faces = [box.face for box in rules.upper]
        self._still_possible = [
            HAND_SIZE
            * sum(face for place, face in enumerate(self._faces) if not filled >> place & 1)
            for filled in range(1 << len(self._faces))
        ]
        self._counterparts = [
            rules.lower.index(counterpart) if (counterpart := rules.counterpart(box)) else None
            for box in rules.lower
        ]
        self._hand_of_sum = {sum(hand): hand for hand in all_hands(rules.faces)}
        self.upper = Section(rules, rules.upper, self._upper_state(0, 0), self._upper_step)
        self.lower = Section(rules, rules.lower, (0, 0), self._lower_step)
        self.table_shape = len(self.lower) + 1, len(self.upper) + 1

    def of(self, sheet: Sheet) -> tuple[int, int]:
        """The numbers of a sheet's lower and upper states."""
        rules = self.rules
        upper, lower = (
            sum(1 << place for place, box in enumerate(boxes) if box.id in sheet.written)
            for boxes in (rules.upper, rules.lower)
        )
        counterpart = sum(sheet.counterpart_points(box) or 0 for box in sheet.empty_boxes)
        return self.lower.number[lower, counterpart], self.upper.number[
            self._upper_state(upper, sheet.upper)
        ]

    def _upper_state(self, filled: int, total: int) -> tuple[int, int]:
        """Totals with which the bonus can no longer change are one state."""
        bonus = self._bonus
        if bonus is None or total + self._still_possible[filled] < bonus.threshold:
            return filled, OUT_OF_PLAY
        if total < bonus.threshold:
            return filled, total
        return filled, bonus.threshold if bonus.plus_excess else OUT_OF_PLAY

    def _upper_step(
        self, state: tuple[int, int], place: int, points: int
    ) -> tuple[tuple[int, int], int] | None:
        filled, total = state
        if filled >> place & 1:
            return None
        if total == OUT_OF_PLAY:
            return (filled | 1 << place, total), points
        won = bonus_points(self._bonus, total + points) - bonus_points(self._bonus, total)
        return self._upper_state(filled | 1 << place, total + points), points + won

    def _lower_step(
        self, state: tuple[int, int], place: int, points: int
    ) -> tuple[tuple[int, int], int] | None:
        """The state holds the points of High or Low while only one of the two is written."""
        (filled, written), counterpart = state, self._counterparts[place]
        if filled >> place & 1:
            return None
        if counterpart is not None and filled >> counterpart & 1:
            written, points = 0, score(self.rules.lower[place], self._hand_of_sum[points], written)
        elif counterpart is not None:
            written = points
        return (filled | 1 << place, written), points


@lru_cache(maxsize=8)
def states_of(rules: Rules) -> States:
    return States(rules)
