"""The one model of what a child knows (docs/teaching.md)."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import exp, log

from exercises.questions.skills import Skill
from exercises.topics.game_skills import TABLE_TOPICS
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
_MASTERED_LOGIT = log(MASTERED_FROM / (1 - MASTERED_FROM))
_NEARLY_MASTERED = _MASTERED_LOGIT - 0.01


class MasteryState(StrEnum):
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

    def copy(self) -> "Estimate":
        return Estimate(
            self.logit, self.answers, self.right, self.days, self.last_day, self.missed_on
        )

    def move(self, outcome: float, hardness: float, day: int, step: float, floor: float) -> None:
        """The floor lets an estimate follow a child who is still learning after many answers."""
        surprise = outcome - 1 / (1 + exp(hardness - self.logit))
        self.logit += (step if step > floor else floor) * surprise
        if day != self.last_day or not self.answers:
            self.days += 1
            self.last_day = day
        self.answers += 1
        if not outcome:
            self.missed_on = day
        else:
            self.right += 1
            if self.missed_on != day:
                self.missed_on = None


Table = tuple[Skill, int]
# A plain string is a topic's id.
Node = Skill | Table | Fact | str
_TABLE_TOPICS: dict[Node, Node] = {
    topic.id: (topic.skills[0], topic.table) for topic in TABLE_TOPICS if topic.table
}


class Mastery:
    """Skills, their tables and their facts. Each starts from its parent when it is first seen."""

    def __init__(self) -> None:
        self.estimates: dict[Node, Estimate] = {}
        self.ever_mastered: set[Fact] = set()

    def copy(self) -> "Mastery":
        twin = Mastery()
        twin.estimates = {node: own.copy() for node, own in self.estimates.items()}
        twin.ever_mastered = set(self.ever_mastered)
        return twin

    def observe(self, skill: Skill, fact: Fact | None, success: bool, ms: int, day: int) -> None:
        """Learn from one first try."""
        if fact is None:
            self.observe_whole(skill, success, day)
            return
        estimates = self.estimates
        own = estimates.get(skill) or self._first_sight(skill)
        outcome = 0.9 ** (ms / FLUENT_MS - 1) if success and ms > FLUENT_MS else success
        hardness, tables = _place_of(fact)
        estimate = estimates.get(fact) or self._first_sight(fact)
        # Smaller steps once a fact has a history, so that two lucky answers do not erase it.
        step = (3.5 if success else 2.5) / (1 + estimate.answers)
        estimate.move(outcome, hardness, day, step, SLOWEST_FACT_STEP)
        for node in tables:
            table = estimates.get(node) or self._first_sight(node)
            table.move(outcome, hardness, day, 1.2 / (1 + 0.1 * table.answers), SLOWEST_STEP)
        own.move(outcome, hardness, day, 1.2 / (1 + 0.1 * own.answers), SLOWEST_STEP)
        # Most are ruled out by the logit alone.
        is_new = estimate.logit - hardness > _NEARLY_MASTERED and fact not in self.ever_mastered
        if is_new and self.state(fact) is MasteryState.MASTERED:
            self.ever_mastered.add(fact)

    def observe_whole(self, topic: str, success: bool, day: int) -> None:
        """Learn from a first try at a skill or a topic that has no list of facts."""
        own = self.estimates.get(topic) or self._first_sight(topic)
        own.move(success, 0.0, day, 1.2 / (1 + 0.1 * own.answers), SLOWEST_STEP)

    def estimate(self, node: Node) -> Estimate:
        node = _TABLE_TOPICS.get(node, node)
        return self.estimates.get(node) or Estimate(self._inherited(node))

    def chance(self, node: Node) -> float:
        """Of a right first try."""
        hardness = difficulty(node) if isinstance(node, Fact) else 0.0
        return 1 / (1 + exp(hardness - self.estimate(node).logit))

    def state(self, node: Node) -> MasteryState:
        estimate, chance = self.estimate(node), self.chance(node)
        needed = ANSWERS_TO_JUDGE_A_FACT if isinstance(node, Fact) else ANSWERS_TO_JUDGE_A_SKILL
        if estimate.answers < needed:
            return MasteryState.UNSEEN
        if chance < FRAGILE_BELOW:
            return MasteryState.FRAGILE
        is_proven = estimate.answers >= ANSWERS_TO_MASTER and estimate.days >= DAYS_TO_MASTER
        return (
            MasteryState.MASTERED
            if chance >= MASTERED_FROM and is_proven
            else MasteryState.IN_PROGRESS
        )

    def has_mastered(self, topic: str) -> bool:
        """Asked at each right answer of a long file, so most are ruled out by the logit alone."""
        own = self.estimates.get(_TABLE_TOPICS.get(topic, topic))
        is_high = own is not None and own.logit >= _MASTERED_LOGIT
        return is_high and self.state(topic) is MasteryState.MASTERED

    def weakest(self, skill: Skill | None = None) -> list[Fact]:
        """The facts that the child has missed and not yet mastered, weakest first."""
        missed = [
            node
            for node, estimate in self.estimates.items()
            if isinstance(node, Fact)
            and skill in (None, node.skill)
            and estimate.right < estimate.answers
            and self.state(node) is not MasteryState.MASTERED
        ]
        return sorted(missed, key=self.chance)

    def _inherited(self, node: Node) -> float:
        if isinstance(node, Fact):
            tables = (self.estimate((node.skill, table)).logit for table in node[1:])
            return sum(tables) / 2
        return self.estimate(node[0]).logit if isinstance(node, tuple) else START

    def _first_sight(self, node: Node) -> Estimate:
        return self.estimates.setdefault(node, self.estimate(node))


@cache
def _place_of(fact: Fact) -> tuple[float, list[Table]]:
    return difficulty(fact), [(fact.skill, table) for table in sorted({fact.small, fact.large})]
