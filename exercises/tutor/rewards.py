"""Dice colours to earn, for effort and for mastery. None is ever lost."""

from dataclasses import dataclass

from exercises.tutor.learner import MOST_FACTS_REWARDED, Learner

PLAIN_DICE = "ivory"

# A colour, what earns it, and how many.
GOALS = (
    (PLAIN_DICE, "stars", 0),
    ("sky", "stars", 20),
    ("mint", "games", 3),
    ("coral", "corrections", 10),
    ("violet", "rounds", 5),
    ("night", "facts", 10),
    ("gold", "facts", MOST_FACTS_REWARDED),
)


@dataclass(frozen=True)
class Reward:
    colour: str
    measure: str
    needed: int
    reached: int

    @property
    def is_earned(self) -> bool:
        return self.reached >= self.needed


def rewards(learner: Learner, games: int, rounds: int) -> list[Reward]:
    reached = {
        "stars": learner.stars,
        "games": games,
        "corrections": learner.corrections,
        "rounds": rounds,
        "facts": len(learner.rewarded.ever_mastered),
    }
    return [Reward(colour, measure, needed, reached[measure]) for colour, measure, needed in GOALS]
