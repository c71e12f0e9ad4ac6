"""The state of a fact that was asked too seldom, told from its tables and from harder facts."""

from typing import NamedTuple

from exercises.questions.skills import Skill
from exercises.tutor.facts import Fact, difficulty, facts_in
from exercises.tutor.mastery import FRAGILE_BELOW, Mastery, MasteryState

FACTS_TO_INFER_FROM = 4
KNOWN_FROM = 0.85


class FactState(NamedTuple):
    state: MasteryState
    is_inferred: bool = False


def fact_states(mastery: Mastery, skill: Skill) -> dict[Fact, FactState]:
    """What a grid shows. Needs, grades and rewards rest on a fact's own answers alone."""
    facts = facts_in(skill)
    # One share for each fact, as practice asks the weak ones far more often.
    shares = {f: own.right / own.answers for f in facts if (own := mastery.estimate(f)).answers}
    states = {fact: FactState(mastery.state(fact)) for fact in facts}
    for fact in facts:
        if states[fact].state is MasteryState.UNSEEN and (state := _infer(mastery, fact, shares)):
            states[fact] = FactState(state, is_inferred=True)
    return states


def _infer(mastery: Mastery, fact: Fact, shares: dict[Fact, float]) -> MasteryState | None:
    tables = [share for one, share in shares.items() if {*one[1:]} & {*fact[1:]}]
    harder = [share for one, share in shares.items() if difficulty(one) >= difficulty(fact)]
    chance = mastery.chance(fact)
    if len(tables) >= FACTS_TO_INFER_FROM and max(chance, _mean(tables)) < FRAGILE_BELOW:
        return MasteryState.FRAGILE
    # Easier facts that go well say nothing of this one.
    if len(harder) < FACTS_TO_INFER_FROM:
        return None
    is_known = min(chance, _mean(tables + harder), shares.get(fact, 1)) >= KNOWN_FROM
    return MasteryState.MASTERED if is_known else MasteryState.IN_PROGRESS


def _mean(shares: list[float]) -> float:
    return sum(shares) / len(shares)
