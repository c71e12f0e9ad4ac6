"""The one model of what a child knows (docs/teaching.md).

A state is a claim about the answers themselves, so each rule here only counts them.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import exp
from operator import attrgetter
from statistics import fmean

from exercises.questions.calculations import Calculation
from exercises.questions.skills import Skill
from exercises.topics.division import TABLE_DIVISIONS
from exercises.topics.game_skills import TABLE_TOPICS
from exercises.tutor.facts import FACT_SKILLS, Fact, facts_in
from exercises.tutor.forecast import GAP_ODDS, Forecast

# A topic with no list of facts has a plain rating, which follows a child who is still learning.
START, FIRST_STEP, SLOWEST_STEP = 1.0, 1.2, 0.15
DOUBTFUL_FROM = 2

ANSWERS_TO_JUDGE_A_FACT = 3
ANSWERS_TO_JUDGE_A_SKILL = 5
FACTS_TO_JUDGE_A_TABLE = 3
ANSWERS_TO_MASTER_A_TOPIC = 8
CALCULATIONS_TO_MASTER_A_TOPIC = 5
DAYS_TO_MASTER = 2
FLUENT_MS = 10_000
# These two are shares of the latest answers.
FRAGILE_BELOW, MASTERED_FROM = 0.6, 0.9
REMEMBERED = 20
_ALL_FACTS = "complements_to_10"
HARD_NUMBERS = frozenset({6, 7, 8, 9})
HARD_DIVISIONS = frozenset(
    one for one in TABLE_DIVISIONS if {one.terms[1], one.answer} <= HARD_NUMBERS
)
DIVISIONS_TO_MASTER = 2 * len(TABLE_DIVISIONS) // 3
_DIVISION = Skill.DIVISION_FACTS


class MasteryState(StrEnum):
    UNSEEN = "unseen"
    FRAGILE = "fragile"
    IN_PROGRESS = "in_progress"
    MASTERED = "mastered"


@dataclass(slots=True)
class Estimate:
    """What is known of one skill, table or fact. Days are counted from any fixed one."""

    logit: float = START
    answers: int = 0
    right: int = 0
    # These are the days with a success.
    days: int = 0
    last_day: int = 0
    last_right_day: int = 0
    # The day of a miss that no right answer on a later day has made up for.
    missed_on: int | None = None
    # A bit is set for each miss among the `REMEMBERED` latest answers. The lowest is the last.
    misses: int = 0
    # It is harder to gain than to keep, so that one slip never takes it away.
    is_mastered: bool = False
    # The first few different things that were answered rightly, for a topic.
    solved: tuple[Fact | Calculation | None, ...] = ()

    def missed_of_last(self, count: int) -> int:
        return (self.misses & ((1 << count) - 1)).bit_count()

    def count(self, success: bool, day: int) -> None:
        self.answers += 1
        self.last_day = day
        self.misses = (self.misses << 1 | (not success)) & ((1 << REMEMBERED) - 1)
        if not success:
            self.missed_on = day
            return
        if day != self.last_right_day or not self.right:
            self.days += 1
            self.last_right_day = day
        self.right += 1
        if self.missed_on != day:
            self.missed_on = None


_fields_of = attrgetter(*Estimate.__slots__)
Table = tuple[Skill, int]
# A plain string is a topic's id.
Node = Skill | Table | Fact | str
_TABLE_TOPICS: dict[Node, Node] = {
    topic.id: (topic.skills[0], topic.table) for topic in TABLE_TOPICS if topic.table
}


class Mastery:
    """Skills, their tables and their facts, and the other topics."""

    def __init__(self) -> None:
        self.estimates: dict[Node, Estimate] = {}
        self.forecasts = {skill: Forecast() for skill in FACT_SKILLS}
        self.ever_mastered: set[Fact] = set()
        # 56 ÷ 7 and 56 ÷ 8 each have their own, apart from 7 × 8.
        self.divisions: dict[Calculation, Estimate] = {}

    def copy(self) -> "Mastery":
        twin = Mastery()
        twin.estimates = self.estimates.copy()
        twin.forecasts = {skill: own.copy() for skill, own in self.forecasts.items()}
        twin.ever_mastered = set(self.ever_mastered)
        twin.divisions = self.divisions.copy()
        return twin

    def observe(self, fact: Fact, success: bool, ms: int, day: int) -> None:
        """Learn from a first try at a fact."""
        self.forecasts[fact.skill].observe(fact, success, day)
        for node in _places_of(fact):
            own = self._to_change(node)
            own.count(success, day)
        if own.is_mastered:
            own.is_mastered = success or own.missed_of_last(4) < 2
        elif success and ms <= FLUENT_MS and _is_fact_proven(own):
            own.is_mastered = True
            self.ever_mastered.add(fact)

    def observe_whole(
        self, topic: str, asked: Fact | Calculation | None, success: bool, day: int
    ) -> None:
        """Learn from a first try at a skill or a topic, apart from any list of facts.

        A fact of the tables proves nothing wider: 10 × 7 is not 23 × 10.
        """
        own = self._to_change(topic)
        step = max(FIRST_STEP / (1 + 0.1 * own.answers), SLOWEST_STEP)
        own.logit += step * (success - 1 / (1 + exp(-own.logit)))
        own.count(success, day)
        if own.is_mastered:
            own.is_mastered = success or own.missed_of_last(10) < 3
        elif success:
            is_new = len(own.solved) < CALCULATIONS_TO_MASTER_A_TOPIC and asked not in own.solved
            if is_new and (topic == _ALL_FACTS or not isinstance(asked, Fact)):
                own.solved += (asked,)
            own.is_mastered = _is_topic_proven(own)

    def observe_division(self, division: Calculation, success: bool, day: int) -> None:
        """Learn from a first try at a division of the tables."""
        known = self.divisions.get(division)
        own = self.divisions[division] = Estimate(*_fields_of(known)) if known else Estimate()
        own.count(success, day)
        was_mastered = self.estimate(_DIVISION).is_mastered
        self.observe_whole(_DIVISION, division, success, day)
        whole = self.estimates[_DIVISION]
        if whole.is_mastered and was_mastered:
            whole.is_mastered = not _is_fact_fragile(own)
        elif whole.is_mastered:
            whole.is_mastered = self._knows_the_divisions()

    def fragile_divisions(self) -> list[Calculation]:
        return [one for one, own in self.divisions.items() if _is_fact_fragile(own)]

    def _knows_the_divisions(self) -> bool:
        """Most of them, and all the hard ones, were right at their latest try."""
        known = {one for one, own in self.divisions.items() if not own.missed_of_last(1)}
        is_wide = len(known.intersection(TABLE_DIVISIONS)) >= DIVISIONS_TO_MASTER
        return is_wide and known >= HARD_DIVISIONS and not self.fragile_divisions()

    def estimate(self, node: Node) -> Estimate:
        node = _TABLE_TOPICS.get(node, node)
        return self.estimates.get(node) or Estimate()

    def chance(self, node: Node, day: int | None = None) -> float:
        """Of a right first try. For a table or a skill of facts, on those that were asked."""
        if isinstance(node, Fact):
            return self.forecasts[node.skill].chance(node, day)
        if asked := [fact for fact in facts_of(node) if fact in self.estimates]:
            return fmean(self.chance(fact, day) for fact in asked)
        return 1 / (1 + exp(-self.estimate(node).logit))

    def doubt(self, fact: Fact) -> float:
        """How many times likelier its answers make it that the fact is a gap. It starts at 1."""
        return self.forecasts[fact.skill].gap_odds.get(fact, GAP_ODDS) / GAP_ODDS

    def is_in_doubt(self, fact: Fact) -> bool:
        """Whether its misses may be more than slips."""
        own = self.estimates.get(fact)
        if own is None or own.is_mastered:
            return False
        was_just_missed = own.missed_of_last(1) > 0
        return was_just_missed or _is_fact_fragile(own) or self.doubt(fact) >= DOUBTFUL_FROM

    def state(self, node: Node) -> MasteryState:
        node = _TABLE_TOPICS.get(node, node)
        own = self.estimate(node)
        if self.has_mastered(node):
            return MasteryState.MASTERED
        if isinstance(node, Fact):
            is_fragile = _is_fact_fragile(own)
            is_seen = is_fragile or own.answers >= ANSWERS_TO_JUDGE_A_FACT
        elif isinstance(node, tuple):
            # Each fact counts once, however often practice has asked it.
            asked = [self.estimates[one] for one in facts_of(node) if one in self.estimates]
            known = sum(map(_is_fact_going_well, asked))
            is_fragile = len(asked) - known > 1 and known < FRAGILE_BELOW * len(asked)
            is_seen = (
                len(asked) >= FACTS_TO_JUDGE_A_TABLE and own.answers >= ANSWERS_TO_JUDGE_A_SKILL
            )
        else:
            latest = min(own.answers, REMEMBERED)
            is_fragile = latest - own.missed_of_last(latest) < FRAGILE_BELOW * latest
            is_seen = own.answers >= ANSWERS_TO_JUDGE_A_SKILL
        if not is_seen:
            return MasteryState.UNSEEN
        return MasteryState.FRAGILE if is_fragile else MasteryState.IN_PROGRESS

    def has_mastered(self, node: Node) -> bool:
        """A table or a skill of facts needs most of them, all the hard ones, and none fragile."""
        estimates, (hard, others) = self.estimates, _hard_and_other_facts(node)
        if not hard:
            return node in estimates and estimates[node].is_mastered
        for fact in hard:
            if fact not in estimates or not estimates[fact].is_mastered:
                return False
        asked = [estimates[fact] for fact in others if fact in estimates]
        mastered = len(hard) + sum(own.is_mastered for own in asked)
        return mastered >= facts_to_master(node) and not any(map(_is_fact_fragile, asked))

    def weakest(self, skill: Skill | None = None) -> list[Fact]:
        """The facts that the child has missed and not yet mastered, weakest first."""
        missed = [
            node
            for node, own in self.estimates.items()
            if isinstance(node, Fact)
            and skill in (None, node.skill)
            and own.right < own.answers
            and not own.is_mastered
        ]
        return sorted(missed, key=self.doubt, reverse=True)

    def _to_change(self, node: Node) -> Estimate:
        """A new one each time, since copies share theirs: a server makes a copy at each answer."""
        known = self.estimates.get(node)
        own = self.estimates[node] = Estimate(*_fields_of(known)) if known else Estimate()
        return own


@cache
def facts_of(node: Node) -> tuple[Fact, ...]:
    """Those of a table or of a skill of facts. Anything else has none."""
    node = _TABLE_TOPICS.get(node, node)
    if isinstance(node, str):
        return tuple(facts_in(Skill(node))) if node in FACT_SKILLS else ()
    return () if isinstance(node, Fact) else tuple(facts_in(node[0], [node[1]]))


@cache
def facts_to_master(node: Node) -> int:
    """Two thirds, rounded up."""
    return -(-2 * len(facts_of(node)) // 3)


@cache
def _hard_and_other_facts(node: Node) -> tuple[list[Fact], list[Fact]]:
    """The hard ones of the table of 3 are 3 × 6 to 3 × 9, and those of a skill 6 × 6 to 9 × 9."""
    node, facts = _TABLE_TOPICS.get(node, node), facts_of(node)
    firsts = HARD_NUMBERS if isinstance(node, str) else {node[1]}
    pairs = [{first, second} for first in firsts for second in HARD_NUMBERS]
    hard = [fact for fact in facts if {fact.small, fact.large} in pairs]
    return hard, [fact for fact in facts if fact not in hard]


def _is_fact_proven(own: Estimate) -> bool:
    """A fact that was missed more than once of late needs a longer run."""
    run = ANSWERS_TO_JUDGE_A_FACT + (own.missed_of_last(8) > 1)
    return own.answers >= run and own.days >= DAYS_TO_MASTER and not own.missed_of_last(run)


def _is_fact_fragile(own: Estimate) -> bool:
    return own.missed_of_last(3) >= 2


def _is_fact_going_well(own: Estimate) -> bool:
    return own.is_mastered or not (own.missed_of_last(1) or _is_fact_fragile(own))


def _is_topic_proven(own: Estimate) -> bool:
    latest = min(own.answers, 10)
    return (
        latest - own.missed_of_last(latest)
        >= max(MASTERED_FROM * latest, ANSWERS_TO_MASTER_A_TOPIC)
        and own.days >= DAYS_TO_MASTER
        # A question about the rules has no calculation.
        and (len(own.solved) == CALCULATIONS_TO_MASTER_A_TOPIC or own.solved == (None,))
    )


@cache
def _places_of(fact: Fact) -> list[Node]:
    """Where an answer counts. The fact itself is last."""
    return [fact.skill, *((fact.skill, table) for table in sorted({*fact[1:]})), fact]
