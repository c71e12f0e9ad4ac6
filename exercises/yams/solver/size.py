"""Whether a rule set can be solved in reasonable time and memory. It needs no NumPy."""

from math import comb

from exercises.yams.dice import HAND_SIZE
from exercises.yams.rules import Rules

# The school game with High and Low in place of Chance comes to 7e9.
MOST_WORK = 1.2e10


def is_solvable(rules: Rules) -> bool:
    totals = min(rules.bonus.threshold + 1, 64) if rules.bonus else 1
    sums = HAND_SIZE * (rules.faces[-1] - rules.faces[0]) + 1
    counterparts = (sums + 1) / 2 if any(map(rules.counterpart, rules.lower)) else 1
    keeps = comb(len(rules.faces) + HAND_SIZE, HAND_SIZE)
    return bool(2 ** len(rules.boxes) * totals * counterparts * keeps <= MOST_WORK)
