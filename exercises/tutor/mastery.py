"""The one model of what a child knows (docs/teaching.md)."""

from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from math import exp

from exercises.skills import Skill
from exercises.tutor.facts import Fact, difficulty

START = 1.0
FRAGILE_BELOW = 0.6
MASTERED_FROM = 0.9
ANSWERS_TO_JUDGE_A_FACT = 3
ANSWERS_TO_JUDGE_A_SKILL = 5
ANSWERS_TO_MASTER = 4
DAYS_TO_MASTER = 2
FLUENT_MS = 7000
SLOWEST_STEP = 0.15
SLOWEST_FACT_STEP = 1.5


class State(StrEnum):
    UNSEEN = "unseen"
    FRAGILE = "fragile"
    IN_PROGRESS = "in_progress"
    MASTERED = "mastered"


@dataclass(slots=True)
class Estimate:
    """What is known of one skill, table or fact. Days are counted from any fixed one."""

    logit: float
    answers: int = 0
    right: int = 0
    days: int = 0
    last_day: int = 0
    # The day of a miss that no right answer on a later day has made up for.
    missed_on: int | None = None


Table = tuple[Skill, int]
Node = Skill | Table | Fact


class Mastery:
    """Skills, their tables and their facts. Each starts from its parent when it is first seen."""

    def __init__(self) -> None:
        self.estimates: dict[Node, Estimate] = {}
        self.ever_mastered: set[Fact] = set()

    def copy(self) -> "Mastery":
        twin = Mastery()
        twin.estimates = {node: copy(estimate) for node, estimate in self.estimates.items()}
        twin.ever_mastered = set(self.ever_mastered)
        return twin

    def observe(self, skill: Skill, fact: Fact | None, success: bool, ms: int, day: int) -> None:
        """Learn from one first try."""
        if fact is None:
            self._move(skill, float(success), 0.0, day)
            return
        outcome = 0.9 ** max(ms / FLUENT_MS - 1, 0) if success else 0.0
        hardness = difficulty(fact)
        # Smaller steps once a fact has a history, so that two lucky answers do not erase it.
        seen = self.estimates[fact].answers if fact in self.estimates else 0
        step = max((3.5 if success else 2.5) / (1 + seen), SLOWEST_FACT_STEP)
        self._move(fact, outcome, hardness, day, step)
        self._move((fact.skill, fact.small), outcome, hardness, day)
        if fact.large != fact.small:
            self._move((fact.skill, fact.large), outcome, hardness, day)
        self._move(skill, outcome, hardness, day)
        if fact not in self.ever_mastered and self.state(fact) is State.MASTERED:
            self.ever_mastered.add(fact)

    def estimate(self, node: Node) -> Estimate:
        return self.estimates.get(node) or Estimate(self._inherited(node))

    def chance(self, node: Node) -> float:
        """Of a right first try."""
        hardness = difficulty(node) if isinstance(node, Fact) else 0.0
        return _logistic(self.estimate(node).logit - hardness)

    def state(self, node: Node) -> State:
        estimate, chance = self.estimate(node), self.chance(node)
        needed = ANSWERS_TO_JUDGE_A_FACT if isinstance(node, Fact) else ANSWERS_TO_JUDGE_A_SKILL
        if estimate.answers < needed:
            return State.UNSEEN
        if chance < FRAGILE_BELOW:
            return State.FRAGILE
        is_proven = estimate.answers >= ANSWERS_TO_MASTER and estimate.days >= DAYS_TO_MASTER
        return State.MASTERED if chance >= MASTERED_FROM and is_proven else State.IN_PROGRESS

    def weakest(self, skill: Skill | None = None) -> list[Fact]:
        """The facts that the child has missed and not yet mastered, weakest first."""
        missed = [
            node
            for node, estimate in self.estimates.items()
            if isinstance(node, Fact)
            and skill in (None, node.skill)
            and estimate.right < estimate.answers
            and self.state(node) is not State.MASTERED
        ]
        return sorted(missed, key=self.chance)

    def _inherited(self, node: Node) -> float:
        if isinstance(node, Fact):
            tables = (self.estimate((node.skill, table)).logit for table in node[1:])
            return sum(tables) / 2
        return self.estimate(node[0]).logit if isinstance(node, tuple) else START

    def _move(self, node: Node, outcome: float, hardness: float, day: int, step: float = 0) -> None:
        estimate = self.estimates.get(node)
        if estimate is None:
            estimate = self.estimates[node] = self.estimate(node)
        # The floor lets a parent follow a child who is still learning after a thousand answers.
        step = step or max(1.2 / (1 + 0.1 * estimate.answers), SLOWEST_STEP)
        estimate.logit += step * (outcome - _logistic(estimate.logit - hardness))
        estimate.days += not estimate.answers or day != estimate.last_day
        estimate.answers += 1
        estimate.last_day = day
        if not outcome:
            estimate.missed_on = day
            return
        estimate.right += 1
        if estimate.missed_on != day:
            estimate.missed_on = None


def _logistic(logit: float) -> float:
    return 1 / (1 + exp(-logit))
