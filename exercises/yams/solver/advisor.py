"""What each decision is worth, from a solved table."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN, Dice
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import Sheet
from exercises.yams.solver.keeps import keeps_of
from exercises.yams.solver.states import FILLED, States, states_of
from exercises.yams.strategy import Decision

_PLACES = [
    places for size in reversed(range(HAND_SIZE)) for places in combinations(range(HAND_SIZE), size)
]
# Single precision must not decide between two equal choices.
_NOISE = 1e-4

# Each empty box, with what writing it is worth for each hand.
_ByBox = list[tuple[Box, list[float]]]


class TableAdvisor:
    def __init__(self, rules: Rules, table: bytes) -> None:
        """`table` is the solver's array, as its bytes."""
        self._rules, self._keeps = rules, keeps_of(rules.faces)
        self._cells: Sequence[float] = memoryview(table).cast("f")
        self._turn = lru_cache(maxsize=256)(self._solve_turn)

    @cached_property
    def _states(self) -> States:
        """Slow to list on a tablet, so it waits for the first question."""
        return states_of(self._rules)

    def expected_total(self, sheet: Sheet) -> float:
        """Before a turn's first roll, with the written points."""
        return sheet.total + self._still_to_come(*self._states.of(sheet))

    def options(self, sheet: Sheet, dice: Dice, rolls_left: int) -> dict[Decision, float]:
        """The expected total after each possible decision. Boxes come first."""
        by_box, by_keep = self._turn(*self._states.of(sheet))
        row, total = self._keeps.row, sheet.total
        hand = row[tuple(sorted(dice))] - self._keeps.sizes[HAND_SIZE].start
        found: dict[Decision, float] = {box: total + values[hand] for box, values in by_box}
        for places in _PLACES if rolls_left else ():
            kept = tuple(sorted([dice[place] for place in places]))
            found[places] = total + by_keep[rolls_left - 1][row[kept]]
        return found

    def best(self, sheet: Sheet, dice: Dice, rolls_left: int) -> Decision:
        options = self.options(sheet, dice, rolls_left)
        top = max(options.values())
        return next(decision for decision, value in options.items() if value > top - _NOISE)

    def _still_to_come(self, lower: int, upper: int) -> float:
        return self._cells[lower * self._states.table_shape[1] + upper]

    def _solve_turn(self, lower: int, upper: int) -> tuple[_ByBox, list[list[float]]]:
        keeps, by_box = self._keeps, self._box_values(lower, upper)
        values, by_keep = [0.0] * len(keeps.all), []
        values[keeps.sizes[HAND_SIZE]] = map(max, zip(*(of for _, of in by_box), strict=True))
        for rolls_left in range(1, ROLLS_PER_TURN):
            if rolls_left > 1:
                keeps.best_up(values)
            keeps.average_down(values)
            by_keep.append(values.copy())
        return by_box, by_keep

    def _box_values(self, lower: int, upper: int) -> _ByBox:
        rules, states, after = self._rules, self._states, self._still_to_come
        by_outcome = [
            [won + after(lower, state) for state, won in steps[upper] if state != FILLED]
            for steps in states.upper.steps
        ] + [
            [won + after(state, upper) for state, won in steps[lower] if state != FILLED]
            for steps in states.lower.steps
        ]
        outcomes = states.upper.outcome_of_hand + states.lower.outcome_of_hand
        return [
            (box, [values[outcome] for outcome in of_hand])
            for box, values, of_hand in zip(
                rules.upper + rules.lower, by_outcome, outcomes, strict=True
            )
            if values
        ]
