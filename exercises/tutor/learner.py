"""All that a child's answers say about them, taken in one at a time."""

from collections import deque
from copy import copy
from typing import NamedTuple

from exercises.questions.asking import earns_star
from exercises.questions.calculations import Calculation
from exercises.questions.skills import Skill
from exercises.tutor.facts import fact_of
from exercises.tutor.mastery import Mastery
from exercises.yams.dice import Dice

GUESS_MS = 1000
RECENT_ANSWERS = 300


class Evidence(NamedTuple):
    """One logged answer. A question about the rules has no calculation."""

    skill: Skill
    calculation: Calculation | None
    typed: int
    is_right: bool
    attempt: int = 1
    help: int = 0
    error: str = ""
    ms: int = 0
    day: int = 0
    level: str = ""
    dice: Dice = ()

    @property
    def is_success(self) -> bool:
        return earns_star(self.is_right, self.attempt, self.help)

    @property
    def is_guess(self) -> bool:
        return not self.is_right and 0 < self.ms < GUESS_MS


class Learner:
    def __init__(self) -> None:
        self.stars = 0
        self.corrections = 0
        self.mastery = Mastery()
        # First tries, guesses left out.
        self.recent: deque[Evidence] = deque(maxlen=RECENT_ANSWERS)

    def copy(self) -> "Learner":
        twin = copy(self)
        twin.mastery, twin.recent = self.mastery.copy(), self.recent.copy()
        return twin

    def observe(self, answer: Evidence) -> None:
        skill, calculation, _, is_right, attempt, help_seen, _, ms, day, _, _ = answer
        if attempt > 1:
            self.corrections += is_right
        elif is_right or not answer.is_guess:
            is_success = earns_star(is_right, attempt, help_seen)
            self.stars += is_success
            self.recent.append(answer)
            self.mastery.observe(skill, calculation and fact_of(calculation), is_success, ms, day)
