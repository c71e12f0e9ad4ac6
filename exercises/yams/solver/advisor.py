"""What each decision is worth, from a solved table."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN, Dice
from exercises.yams.rules import Rules
from exercises.yams.scoring import Sheet
from exercises.yams.solver.keeps import Values, keeps_of
from exercises.yams.solver.states import states_of
from exercises.yams.solver.table import box_values
from exercises.yams.strategy import Decision

_PLACES = [
    places for size in reversed(range(HAND_SIZE)) for places in combinations(range(HAND_SIZE), size)
]
# Single precision must not decide between two equal choices.
_NOISE = 1e-4


class TableAdvisor:
    def __init__(self, rules: Rules, table: Values) -> None:
        self._rules, self._table = rules, table
        self._states, self._keeps = states_of(rules), keeps_of(rules.faces)
        self._turn = lru_cache(maxsize=256)(self._solve_turn)

    def expected_total(self, sheet: Sheet) -> float:
        """Before a turn's first roll, with the written points."""
        return sheet.total + float(self._table[self._states.of(sheet)])

    def options(self, sheet: Sheet, dice: Dice, rolls_left: int) -> dict[Decision, float]:
        """The expected total after each possible decision. Boxes come first."""
        by_box, by_keep = self._turn(*self._states.of(sheet))
        row, rules, total = self._keeps.row, self._rules, sheet.total
        hand = row[tuple(sorted(dice))] - self._keeps.sizes[HAND_SIZE].start
        boxes = zip(rules.upper + rules.lower, by_box[:, hand].tolist(), strict=True)
        found: dict[Decision, float] = {b: total + v for b, v in boxes if b.id not in sheet.written}
        for places in _PLACES if rolls_left else ():
            kept = tuple(sorted([dice[place] for place in places]))
            found[places] = total + by_keep[rolls_left - 1][row[kept]]
        return found

    def best(self, sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
        options = self.options(sheet, dice, rolls_left)
        top = max(options.values())
        return next(decision for decision, value in options.items() if value > top - _NOISE)

    def _solve_turn(self, lower: int, upper: int) -> tuple[Values, list[list[float]]]:
        states, keeps = self._states, self._keeps
        by_outcome = box_values(states, self._table, np.array([lower]), np.array([upper]))
        outcomes = states.upper.outcome_of_hand + states.lower.outcome_of_hand
        by_box = np.array([value[of, 0] for value, of in zip(by_outcome, outcomes, strict=True)])
        values, by_keep = np.zeros(len(keeps.all), np.float32), []
        values[keeps.sizes[HAND_SIZE]] = by_box.max(axis=0)
        for _ in range(ROLLS_PER_TURN - 1):
            keeps.average_down(values)
            by_keep.append(values.tolist())
            keeps.best_up(values)
        return by_box, by_keep
