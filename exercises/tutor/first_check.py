"""The first check: blocks of questions on a ladder of school years, and what their answers say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from exercises.messages import Message, say
from exercises.questions.calculations import Calculation, is_same
from exercises.questions.levels import CM, Level, Switch, Switches
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import TOPICS, topics_at
from exercises.topics.topic import Nature, Topic
from exercises.tutor.facts import Fact, facts_in
from exercises.tutor.forecast import difficulty
from exercises.tutor.learner import Evidence, Learner

FIRST_CHECK = "first_check"
# Step 0 is small sums, and step n is what the level before the nth teaches. A child starts at
# their level's number, so with what they should already know.
STEPS = 4
# Only a check that starts at CM goes on to that year's own work. Those of format 1 never did.
STEPS_AT_CM = STEPS + 1
_FOURTH_YEARS_MARK = TOPICS["large_numbers"]
BLOCK = 6
FACTS_IN_A_BLOCK = 2
BLOCKS_AT_A_STEP = 2
MOST_QUESTIONS = 4 * BLOCK
# A miss takes time and heart, so many of them end the check after that block.
MOST_MISSES = 7
TO_STAY, TO_CLIMB = 2 / 3, 0.8
FIRST_TOPICS = 3
DRAWS_FOR_A_QUESTION = 12
OFFERED_FOR_ANSWERS = 100


@dataclass(frozen=True)
class CheckResult:
    level: Level
    topics: list[Topic]
    right: int
    asked: int
    day: int

    @property
    def sentences(self) -> list[Message]:
        """For a teacher or a parent."""
        level = say(f"level.{self.level.id}")
        said = [say("first_check.result", right=self.right, asked=self.asked, level=level)]
        keys = ("first_check.first", "first_check.then", "first_check.last")
        return said + [
            say(key, topic=one.name) for key, one in zip(keys, self.topics, strict=False)
        ]


def plan_check(
    levels: Sequence[Level], switches: Switches, stream: Stream, start: int = 0
) -> list[Calculation]:
    """Every block that the check may ask, step after step. No calculation comes twice."""
    additions = stream.shuffled(facts_in(Skill.ADDITION_FACTS))
    small = stream.shuffled(fact for fact in additions if fact.small + fact.large <= 10)
    products = stream.shuffled(facts_in(Skill.MULTIPLICATION_FACTS))
    planned = [fact.calculation for fact in small[: BLOCK * BLOCKS_AT_A_STEP]]
    known: set[Topic] = set()
    for level in levels[: (STEPS_AT_CM if start >= CM else STEPS) - 1]:
        offered = [one for one in topics_at(level, switches) if _is_checked(one)]
        new = stream.shuffled(one for one in offered if one not in known) or offered
        known.update(offered)
        if _FOURTH_YEARS_MARK in new:
            # It comes in the step's first block, so that the answers show which ladder it was.
            new.insert(1, new.pop(new.index(_FOURTH_YEARS_MARK)))
        has_products = Switch.TIMES_SIGN in switches & level.switches
        for place in range(BLOCK * BLOCKS_AT_A_STEP):
            if place % BLOCK >= FACTS_IN_A_BLOCK:
                new = [*new[1:], new[0]]
                candidates = [new[0].make(level, stream) for _ in range(DRAWS_FOR_A_QUESTION)]
            elif level.number >= CM and not place % BLOCK:
                topic = TOPICS[
                    Skill.REMAINDERS if Switch.DIVISION in switches else Skill.COMPLEMENTS
                ]
                candidates = [topic.make(level, stream) for _ in range(DRAWS_FOR_A_QUESTION)]
            elif has_products and place % BLOCK:
                candidates = _hardest_first(one for one in products if _is_taught(one, level))
            else:
                candidates = _hardest_first(additions)
            unasked = (one for one in candidates if not any(is_same(one, it) for it in planned))
            planned.append(next(unasked, candidates[0]))
    return planned


def _is_checked(topic: Topic) -> bool:
    return not topic.skills and topic.nature is not Nature.PROBLEMS


def _is_taught(product: Fact, level: Level) -> bool:
    return product.small in level.tables or product.large in level.tables


def _hardest_first(facts: Iterable[Fact]) -> list[Calculation]:
    """Hard facts that go well vouch for the easier ones."""
    return [fact.calculation for fact in sorted(facts, key=difficulty, reverse=True)]


def next_block(start: int, results: Sequence[bool], steps: int) -> range | None:
    """The places in the plan of the block that follows these whole blocks. None at the end."""
    tallies = _tallies(start, results, steps)
    step = min(_step_reached(start, tallies), steps - 1)
    asked = len(tallies.get(step, ()))
    is_long_enough = len(results) >= MOST_QUESTIONS or results.count(False) >= MOST_MISSES
    if is_long_enough or asked == BLOCK * BLOCKS_AT_A_STEP:
        return None
    first = step * BLOCK * BLOCKS_AT_A_STEP + asked
    return range(first, first + BLOCK)


def _tallies(start: int, results: Sequence[bool], steps: int) -> dict[int, list[bool]]:
    tallies: dict[int, list[bool]] = {}
    for first in range(0, len(results), BLOCK):
        step = min(_step_reached(start, tallies), steps - 1)
        tallies.setdefault(step, []).extend(results[first : first + BLOCK])
    return tallies


def _step_reached(start: int, tallies: dict[int, list[bool]]) -> int:
    """The lowest step that the child has not shown to pass."""
    passed = {
        step
        for step, results in tallies.items()
        if sum(results) / len(results) >= (TO_CLIMB if step > start else TO_STAY)
    }
    step = min(start, STEPS - 1)
    while step and step in tallies and step not in passed:
        step -= 1
    while step in passed:
        step += 1
    return step


def went_badly(answers: Sequence[Evidence]) -> bool:
    """The block on what the child should already know was failed, and not made up for since."""
    results = [answer.is_unaided for answer in answers]
    has_failed = len(results) >= BLOCK and sum(results[:BLOCK]) < TO_STAY * BLOCK
    return has_failed and sum(results) < TO_CLIMB * len(results)


def beyond_the_level(learner: Learner) -> list[Evidence]:
    """After last year's block and this year's are passed, a check only seeks the child's limit."""

    def passes(answers: Sequence[Evidence], share: float) -> bool:
        return sum(answer.is_unaided for answer in answers[:BLOCK]) >= share * BLOCK

    return [
        answer
        for own in learner.first_checks.values()
        if passes(own, TO_STAY) and passes(own[BLOCK:], TO_CLIMB)
        for answer in own[2 * BLOCK :]
    ]


def is_offered(learner: Learner, levels: Sequence[str]) -> bool:
    """To a child of whom little is known yet."""
    answers = sum(not answer.first_check for answer in learner.recent)
    return answers < OFFERED_FOR_ANSWERS and not checked_level(learner, levels)


def checked_level(learner: Learner, levels: Sequence[str]) -> tuple[str, Sequence[Evidence]] | None:
    """The level that the latest finished check suggests, and that check's answers."""
    for answers in reversed(learner.first_checks.values()):
        if answers[0].level not in levels or len(answers) % BLOCK:
            continue
        start, results = levels.index(answers[0].level), [one.is_unaided for one in answers]
        has_climbed = start >= CM and any(_FOURTH_YEARS_MARK in one.topics for one in answers)
        steps = STEPS_AT_CM if has_climbed else STEPS
        if next_block(start, results, steps) is None:
            tallies = _tallies(start, results, steps)
            # A step below that there was no time to try is not held against the child.
            step = max(_step_reached(start, tallies), min(tallies))
            return levels[min(max(step - 1, 0), CM)], answers
    return None


def check_result(
    learner: Learner, levels: Sequence[Level], switches: Switches
) -> CheckResult | None:
    """The first topics are those that were missed, then those that the level brings."""
    by_id = {level.id: level for level in levels}
    found = checked_level(learner, list(by_id))
    if found is None:
        return None
    level, answers = by_id[found[0]], found[1]
    missed = {topic for one in answers if not one.is_unaided for topic in one.topics[:1]}
    met = {topic for one in answers for topic in one.topics}
    offered = [
        one for one in topics_at(level, switches) if one.nature is not Nature.GAME and not one.table
    ]
    to_mend = sorted((one for one in offered if one in missed), key=lambda one: one.since)
    brought = [one for one in offered if one.since == level.number and one not in missed]
    to_meet = sorted(brought, key=met.__contains__)
    right = sum(one.is_unaided for one in answers)
    topics = [*to_mend, *to_meet][:FIRST_TOPICS]
    return CheckResult(level, topics, right, len(answers), answers[-1].day)
