"""The school year whose work a calculation is, so that each level gets work of its own size."""

from functools import cache

from exercises.questions.calculations import Calculation, Operation
from exercises.questions.effort import Effort, effort_of
from exercises.questions.levels import CE1, CE2, CP, Level
from exercises.questions.skills import LARGEST_FACT
from exercises.randomness import Stream
from exercises.topics.topic import Topic

_DRAWS_TO_JUDGE_A_TOPIC = 20


def is_too_easy(calculation: Calculation, level: Level, years_behind: int = 0) -> bool:
    """Whether it is work from two years below the level, or more.

    Mixed work leaves that out, unless the child needs it or is so many `years_behind`.
    """
    return last_year_of(calculation) <= level.number - years_behind - 2


@cache
def is_outgrown(topic: Topic, level: Level) -> bool:
    """Whether the topic has next to nothing of the level's size, as complements to 10 at CE2."""
    stream = Stream(topic.id)
    drawn = (topic.make(level, stream) for _ in range(_DRAWS_TO_JUDGE_A_TOPIC))
    return all(is_too_easy(calculation, level) for calculation in drawn)


def make_to_size(topic: Topic, level: Level, stream: Stream) -> Calculation:
    """A calculation that is not too easy, unless the level has outgrown the whole topic."""
    while True:
        made = topic.make(level, stream)
        if not is_too_easy(made, level) or is_outgrown(topic, level):
            return made


def last_year_of(calculation: Calculation) -> int:
    """The last year in which it is still work, up to CE2: CP for 2 + 6, CE2 for 7 × 8."""
    operation, terms = calculation
    *parts, whole = sorted((*terms, calculation.answer))
    match operation:
        case Operation.RULE:
            return CP
        case Operation.QUOTIENT | Operation.REMAINDER if terms[0] % terms[1]:
            return CE2
        case Operation.QUOTIENT | Operation.REMAINDER:
            return _of_a_product(*sorted((terms[1], terms[0] // terms[1])))
        case Operation.PRODUCT | Operation.FACTOR:
            return _of_a_product(parts[0], parts[1])
    if len(parts) > 2:
        return CP + (whole > 20) + (whole > 30)
    effort = effort_of(calculation)
    if whole <= 20:
        return CE1 if effort is Effort.ONE_STEP and parts[1] < LARGEST_FACT else CP
    if parts[0] <= 2:
        return CE1 if whole > 100 else CP
    return min(CE2, CP + (whole > 100) + (whole > 1000) + (effort is Effort.WORK))


def _of_a_product(small: int, large: int) -> int:
    if small <= 1:
        return CP
    if small == 2:
        return CE2 if large > 50 else CE1
    return CE1 if large <= 5 or large == LARGEST_FACT else CE2
