"""The chance that a child gets a fact right at the first try (docs/teaching.md).

The weights were fitted by `python -m benchmarks.prediction FILE --fit`, on 51,844 first tries at
products by 365 Dutch children: the pilot of MemoryLab's TafelTrainer, as published in the
repository `theodrosmhaile/times_table_tracing`.
"""

from dataclasses import dataclass, field, replace
from math import exp
from typing import NamedTuple

from exercises.questions.skills import LARGEST_FACT, Skill
from exercises.tutor.facts import Fact

# A gap is a fact that the child does not know, however well they do at its tables. These three
# are chosen, not fitted: the real children were drilled on each miss, which hides their gaps.
GAP_ODDS, MOST_GAP_ODDS = 0.005, 10.0
RIGHT_IN_A_GAP = 0.3
# A long run of right answers must not hide a fact that is later forgotten.
_LEAST_GAP_ODDS = GAP_ODDS / 10


class Weights(NamedTuple):
    # The logit of the average child on a fact of no difficulty.
    start: float
    # The share of its difficulty that a square such as 7 × 7 is spared.
    square: float
    # A day's first surprise moves the child by `step`, and later ones by less and less.
    step: float
    slowing: float
    table_step: float
    # The shares of a day's movement that outlast the night.
    kept: float
    table_kept: float
    # What a missed fact gains from the help that follows. Each later answer halves it.
    lesson: float
    # For the factors 1 to 10. A product's difficulty is theirs, multiplied together.
    factors: tuple[float, ...]


FITTED = Weights(
    start=2.67,
    square=0.23,
    step=0.63,
    slowing=0.17,
    table_step=0.31,
    kept=0.6,
    table_kept=0.13,
    lesson=0.16,
    factors=(-0.23, 0.56, 1.1, 1.19, 0.8, 1.35, 1.41, 1.37, 1.26, -0.02),
)
_PRODUCTS = Skill.MULTIPLICATION_FACTS


def difficulty(fact: Fact, weights: Weights = FITTED) -> float:
    """In logits. No real answers to additions were at hand, so theirs is a guess by size."""
    skill, small, large = fact
    if skill is _PRODUCTS:
        hardness = weights.factors[small - 1] * weights.factors[large - 1]
    else:
        hardness = 0 if small == 1 or large == LARGEST_FACT else (small + large - 4) / 8
    return hardness * (1 - weights.square) if small == large else hardness


def _by_table() -> list[float]:
    return [0.0] * (LARGEST_FACT + 1)


@dataclass(slots=True)
class Forecast:
    """One child on one skill of facts: a lasting part, and what the latest day has added."""

    level: float = 0.0
    form: float = 0.0
    table_levels: list[float] = field(default_factory=_by_table)
    table_forms: list[float] = field(default_factory=_by_table)
    gap_odds: dict[Fact, float] = field(default_factory=dict)
    lessons: dict[Fact, float] = field(default_factory=dict)
    day: int = 0
    answers_that_day: int = 0

    def copy(self) -> "Forecast":
        return replace(
            self,
            table_levels=self.table_levels.copy(),
            table_forms=self.table_forms.copy(),
            gap_odds=self.gap_odds.copy(),
            lessons=self.lessons.copy(),
        )

    def chance(self, fact: Fact, day: int | None = None, weights: Weights = FITTED) -> float:
        """On the child's latest day, by default."""
        odds = self.gap_odds.get(fact, GAP_ODDS)
        return self._with_no_gap(fact, day, weights) * (1 + RIGHT_IN_A_GAP * odds) / (1 + odds)

    def observe(self, fact: Fact, success: bool, day: int, weights: Weights = FITTED) -> None:
        if day != self.day:
            self._wake_on(day, weights)
        usual = self._with_no_gap(fact, day, weights)
        evidence = RIGHT_IN_A_GAP if success else (1 - RIGHT_IN_A_GAP * usual) / (1 - usual)
        odds = self.gap_odds.get(fact, GAP_ODDS) * evidence
        self.gap_odds[fact] = odds = min(max(odds, _LEAST_GAP_ODDS), MOST_GAP_ODDS)
        self.lessons[fact] = self.lessons.get(fact, 0) / 2 + (not success) * weights.lesson
        # What a gap explains says nothing of the child's other facts.
        surprise = (success - usual) / (1 + odds)
        self.form += surprise * weights.step / (1 + weights.slowing * self.answers_that_day)
        self.answers_that_day += 1
        for table in {fact.small, fact.large}:
            self.table_forms[table] += surprise * weights.table_step

    def _with_no_gap(self, fact: Fact, day: int | None, weights: Weights) -> float:
        _, small, large = fact
        form, table_form = self.form, self.table_forms[small] + self.table_forms[large]
        if day is not None and day != self.day:
            form, table_form = weights.kept * form, weights.table_kept * table_form
        lasting = self.level + self.table_levels[small] + self.table_levels[large]
        ease = weights.start - difficulty(fact, weights) + self.lessons.get(fact, 0)
        return 1 / (1 + exp(-(ease + lasting + form + table_form)))

    def _wake_on(self, day: int, weights: Weights) -> None:
        self.level += weights.kept * self.form
        for table, form in enumerate(self.table_forms):
            self.table_levels[table] += weights.table_kept * form
        self.form, self.table_forms, self.day, self.answers_that_day = 0.0, _by_table(), day, 0
