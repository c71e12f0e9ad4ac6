"""What a stage works on for one child: a few facts to ask, and the tables that its dice favour."""

from collections.abc import Collection
from typing import NamedTuple

from exercises.questions.calculations import Calculation, add, multiply
from exercises.questions.levels import CE2, Level, Switch, Switches
from exercises.questions.pace import Gait
from exercises.questions.skills import Skill
from exercises.tutor.drills import REVIEW_AFTER_DAYS, facts_at
from exercises.tutor.facts import Fact, fact
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import Mastery, MasteryState
from exercises.tutor.starting_pace import pace_of

WEAK_FACTS_ASKED = 2
# A fact that was right so many times, and never missed, makes room for the usual follow-ups.
ENOUGH_RIGHT = 4
WEAK_FACTS_FOR_THE_DICE = 5
# Five dice never ask these products. Stages ask one half and the other by turns, easiest first.
BEYOND_A_HAND = tuple(
    tuple(fact(Skill.MULTIPLICATION_FACTS, *pair) for pair in half)
    for half in (
        ((6, 6), (8, 8), (6, 9), (6, 7), (7, 9)),
        ((7, 7), (9, 9), (6, 8), (8, 9), (7, 8)),
    )
)


class StageNeeds(NamedTuple):
    facts: tuple[Calculation, ...] = ()
    # A face is listed once for each weak fact that its upper box can ask or lead up to.
    faces: tuple[int, ...] = ()


def stage_needs(
    learner: Learner,
    level: Level,
    switches: Switches,
    stages_played: int,
    today: int,
    weak_elsewhere: Collection[Fact] = (),
) -> StageNeeds:
    """A fact of `weak_elsewhere` counts as weak until the learner's own answers speak of it."""
    mastery, multiplies = learner.mastery, Switch.TIMES_SIGN in switches
    products = facts_at(level, Skill.MULTIPLICATION_FACTS) if multiplies else []
    of_the_level = {*products, *facts_at(level, Skill.ADDITION_FACTS)}
    unasked = [one for one in weak_elsewhere if not mastery.estimate(one).answers]
    weak = [one for one in (*unasked, *mastery.weakest()) if one in of_the_level and one.small > 1]
    in_turn = BEYOND_A_HAND[stages_played % 2] if multiplies and level.number >= CE2 else ()
    due = [one for one in in_turn if _is_due(mastery, one, today)]
    asked = [*due, *[one for one in weak if one not in due][:WEAK_FACTS_ASKED]]
    for_the_dice = [one for one in weak if (one in products) == multiplies]
    # Larger dice would make every sum harder for a child who is struggling already.
    is_struggling = pace_of(learner, level).gait is Gait.STRUGGLING
    faces = [] if is_struggling else [one.large for one in for_the_dice[:WEAK_FACTS_FOR_THE_DICE]]
    is_turned = stages_played // 2 % 2 == 1
    return StageNeeds(tuple(_written(one, is_turned) for one in asked), tuple(faces))


def _is_due(mastery: Mastery, product: Fact, today: int) -> bool:
    own = mastery.estimate(product)
    is_never_missed = own.right == own.answers >= ENOUGH_RIGHT
    is_known = is_never_missed or mastery.state(product) is MasteryState.MASTERED
    return not is_known or today - own.last_day >= REVIEW_AFTER_DAYS


def _written(one: Fact, is_turned: bool) -> Calculation:
    make = add if one.skill is Skill.ADDITION_FACTS else multiply
    return make(one.small, one.large) if is_turned else one.calculation
