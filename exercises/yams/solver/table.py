"""The table of what each state is still worth with perfect play."""

import numpy as np
from numpy.typing import NDArray

from exercises.yams.dice import ROLLS_PER_TURN
from exercises.yams.rules import Rules
from exercises.yams.solver.keeps import Keeps, keeps_of
from exercises.yams.solver.states import Section, States, states_of
from exercises.yams.solver.sweeper import Sweeper, runs

# States valued together: enough to pay for NumPy's calls, few enough to stay in the cache.
WIDTH = 1536

Numbers = NDArray[np.intp]
Values = NDArray[np.float32]


def solve(rules: Rules) -> Values:
    """By lower and upper state. All states with the same number of filled boxes go together."""
    states, keeps = states_of(rules), keeps_of(rules.faces)
    table = np.zeros(states.table_shape, np.float32)
    table[-1, :] = table[:, -1] = -np.inf
    turn = _Turn(states, keeps, table)
    for filled in reversed(range(len(rules.boxes))):
        cells = np.concatenate(
            [
                np.add.outer(
                    np.array(lower) * table.shape[1], states.upper.layers[filled - count]
                ).ravel()
                for count, lower in enumerate(states.lower.layers)
                if 0 <= filled - count < len(states.upper.layers)
            ]
        )
        for start in range(0, len(cells), WIDTH):
            some = np.resize(cells[start : start + WIDTH], WIDTH)
            table.flat[some] = turn.value(*np.divmod(some, table.shape[1]))
    return table


def _next_and_gain(section: Section[tuple[int, int]]) -> list[tuple[Numbers, Values]]:
    """For each box: the next state and the points won, by outcome and state."""
    return [
        (
            np.ascontiguousarray(following % (len(section) + 1)),
            np.ascontiguousarray(gain, np.float32),
        )
        for following, gain in (np.array(by_state).T for by_state in section.steps)
    ]


class _Turn:
    def __init__(self, states: States, keeps: Keeps, table: Values) -> None:
        self._states, self._table = states, table
        self._upper, self._lower = _next_and_gain(states.upper), _next_and_gain(states.lower)
        self._sweeper = Sweeper(keeps, WIDTH)
        self._spare = np.empty_like(self._sweeper.hands)
        hands, boxes = self._sweeper.hands, states.rules.upper + states.rules.lower
        self._outcomes = np.array(states.upper.outcome_of_hand + states.lower.outcome_of_hand)
        # More points never harm, High and Low aside. So every hand may be offered a box's worst
        # outcome, and only the hands with a better one need a look.
        self._has_floor = [not states.rules.counterpart(box) for box in boxes]
        self._better = [
            [
                (outcome, hands[rows])
                for outcome in range(1, by_hand.max() + 1)
                for _, rows in runs(np.flatnonzero(by_hand == outcome).tolist())
            ]
            for by_hand in self._outcomes
        ]
        chances = Sweeper(keeps, len(hands))
        chances.hands[:] = np.eye(len(hands))
        chances.average_down()
        self._first_roll: Values = chances.values[0]

    def _box_values(self, lower: Numbers, upper: Numbers) -> list[Values]:
        """For each box, upper ones first: what writing it is worth, by outcome and state."""
        rules, cells, width = self._states.rules, self._table.ravel(), self._table.shape[1]
        row = lower * width
        values = [
            cells.take(following.take(upper, 1) + row) + gain.take(upper, 1)
            for following, gain in self._upper
        ]
        for box, (following, gain) in zip(rules.lower, self._lower, strict=True):
            leads_to = following if rules.counterpart(box) else following[:1]
            values.append(cells.take(leads_to.take(lower, 1) * width + upper) + gain.take(lower, 1))
        return values

    def value(self, lower: Numbers, upper: Numbers) -> Values:
        sweeper, maximum = self._sweeper, np.maximum
        hands, values = sweeper.hands, self._box_values(lower, upper)
        floors = [value[0] for value, has in zip(values, self._has_floor, strict=True) if has]
        hands[:] = np.max(floors, axis=0) if floors else -np.inf
        for value, outcomes, better, has_floor in zip(
            values, self._outcomes, self._better, self._has_floor, strict=True
        ):
            if value[0].max() == -np.inf:
                continue
            if has_floor and len(better) < 70:
                for outcome, block in better:
                    maximum(block, value[outcome], out=block)
            else:
                maximum(hands, value.take(outcomes, 0, self._spare, "clip"), out=hands)
        for _ in range(ROLLS_PER_TURN - 1):
            sweeper.average_down()
            sweeper.best_up()
        return self._first_roll @ hands
