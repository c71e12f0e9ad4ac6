"""What a class misses most."""

from collections import Counter
from collections.abc import Iterable

from exercises.questions.calculations import Calculation, Operation
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.learner import Learner


def most_missed(learners: Iterable[Learner], count: int) -> list[Calculation]:
    """By how many children missed each at their latest try. 4 × 3 and 3 × 4 count as one."""
    children = Counter[Fact | Calculation]()
    asked: dict[Fact | Calculation, Calculation] = {}
    for learner in learners:
        latest = {
            fact_of(one.calculation) or one.calculation: (one.calculation, one.is_unaided)
            for one in learner.recent
            if one.calculation
            and one.attempt == 1
            and not one.is_asked_again
            and one.calculation.operation is not Operation.RULE
            and 0 not in one.calculation.terms
        }
        missed = {key: one for key, (one, is_unaided) in latest.items() if not is_unaided}
        children.update(missed.keys())
        asked |= missed
    return [asked[key] for key, _ in children.most_common(count)]
