"""What each answer proves, and all that a child's answers say about them."""

from collections import Counter, deque
from copy import copy
from enum import StrEnum
from typing import NamedTuple

from exercises.questions.asking import HelpStep, earns_star
from exercises.questions.calculations import Calculation
from exercises.questions.skills import WRITTEN, Skill
from exercises.topics.catalogue import TOPICS, topics_of
from exercises.topics.topic import Topic
from exercises.tutor.facts import Fact, fact_of
from exercises.tutor.mastery import Mastery
from exercises.yams.dice import Dice

GUESS_MS = 1000
REPEAT_MINUTES = 10
RECENT_ANSWERS = 300


class Verdict(StrEnum):
    """What a first try proves. Every share that is shown is of successes among `COUNTED`."""

    SUCCESS = "success"
    HELPED = "helped"
    WRONG = "wrong"
    # Wrong, and too quick for the child to have thought.
    GUESS = "guess"
    # Right with no help, but the child had just seen that answer.
    REPEAT = "repeat"


COUNTED = frozenset({Verdict.SUCCESS, Verdict.HELPED, Verdict.WRONG})
UNAIDED = frozenset({Verdict.SUCCESS, Verdict.REPEAT})
RIGHT = UNAIDED | {Verdict.HELPED}
# Looking a member up in its enum is slow enough to show in the `dashboard` benchmark.
_SUCCESS, _TABLES, _DIVISION = Verdict.SUCCESS, Skill.MULTIPLICATION_FACTS, Skill.DIVISION_FACTS
_WRITTEN = frozenset(WRITTEN.values())


class Evidence(NamedTuple):
    """One logged answer. A question about the rules has no calculation."""

    skill: Skill
    calculation: Calculation | None
    typed: int | None
    is_right: bool
    attempt: int = 1
    help: int = 0
    error: str = ""
    ms: int = 0
    day: int = 0
    level: str = ""
    dice: Dice = ()
    # When it was typed, in seconds from any fixed moment.
    second: float = 0
    # The game or the round brought the question back, after a miss.
    is_asked_again: bool = False
    # Marked by an adult: `second` is not when the child answered.
    is_on_paper: bool = False
    # The id of the first check that asked it, if one did.
    first_check: str = ""
    is_problem: bool = False

    @property
    def topics(self) -> tuple[Topic, ...]:
        if self.calculation is None:
            return ()
        return topics_of(self.calculation, self.skill in _WRITTEN, self.is_problem)

    @property
    def is_division_fact(self) -> bool:
        return self.skill is _DIVISION and TOPICS[_DIVISION] in self.topics

    @property
    def is_unaided(self) -> bool:
        return earns_star(self.is_right, self.attempt, self.help)


def judge(first_try: Evidence, answer_seen_at: float | None) -> Verdict:
    """`answer_seen_at` is the second when this calculation was last missed or helped with."""
    if not first_try.is_right:
        return Verdict.GUESS if 0 < first_try.ms < GUESS_MS else Verdict.WRONG
    if not first_try.is_unaided:
        return Verdict.HELPED
    is_fresh = answer_seen_at is None or not _is_just_after(first_try, answer_seen_at)
    return _SUCCESS if is_fresh and not first_try.is_asked_again else Verdict.REPEAT


def _is_just_after(answer: Evidence, second: float) -> bool:
    return abs(answer.second - second) < 60 * REPEAT_MINUTES


class Learner:
    def __init__(self) -> None:
        self.stars = 0
        self.corrections = 0
        # Those that were not copied from the solution, or found by guessing.
        self.own_corrections = 0
        # For each day, the right answers that were neither guessed at nor copied from the solution.
        self.worked: Counter[int] = Counter()
        # Whether the latest answer on screen was one of those.
        self.has_just_worked = False
        self.is_guessing = False
        # The second at which each topic, and each further fact, was first mastered.
        self.topics_at: dict[str, float] = {}
        self.facts_at: list[float] = []
        self.mastery = Mastery()
        # The first tries of each first check, oldest first.
        self.first_checks: dict[str, tuple[Evidence, ...]] = {}
        # The latest first tries that count.
        self.recent: deque[Evidence] = deque(maxlen=RECENT_ANSWERS)
        self.last_asked: Fact | Calculation | None = None
        self.answers_seen_at: dict[Fact | Calculation | None, float] = {}

    def copy(self) -> "Learner":
        twin = copy(self)
        twin.mastery, twin.recent = self.mastery.copy(), self.recent.copy()
        twin.answers_seen_at = self.answers_seen_at.copy()
        twin.first_checks = self.first_checks.copy()
        twin.worked, twin.topics_at = self.worked.copy(), self.topics_at.copy()
        twin.facts_at = self.facts_at.copy()
        return twin

    def observe(self, answer: Evidence) -> Verdict | None:
        """Take in the next answer. Only a first try has a verdict."""
        fact = answer.calculation and fact_of(answer.calculation)
        if answer.is_on_paper:
            # A mark can be corrected, so it earns nothing that would then be lost.
            verdict = judge(answer, None) if answer.attempt == 1 else None
        else:
            verdict = self._on_screen(answer, fact)
        if verdict in COUNTED:
            self.recent.append(answer)
            self._learn(answer, fact, verdict is _SUCCESS)
        if fact and answer.is_right and not answer.is_on_paper:
            while len(self.facts_at) < len(self.mastery.ever_mastered):
                self.facts_at.append(answer.second)
        return verdict

    def _learn(self, answer: Evidence, fact: Fact | None, is_success: bool) -> None:
        asked, is_beyond = answer.topics, False
        solved = fact if fact and not answer.is_problem else answer.calculation
        whole = solved, is_success, answer.day
        for topic in asked:
            if not topic.skills:
                self.mastery.observe_whole(topic.id, *whole)
                # A problem, or 13 × 6, says little of the tables.
                is_beyond = not fact and answer.skill is _TABLES
        if answer.skill is _DIVISION:
            # 350 ÷ 10 is logged with the division facts, and is none of them.
            if answer.calculation and answer.is_division_fact:
                self.mastery.observe_division(answer.calculation, is_success, answer.day)
        elif not (answer.is_problem or is_beyond):
            if fact:
                self.mastery.observe(fact, is_success, answer.ms, answer.day)
            if not fact or fact.skill is not answer.skill:
                self.mastery.observe_whole(answer.skill, *whole)
        if is_success and not answer.is_on_paper:
            for one in asked:
                if one.id not in self.topics_at and self.mastery.has_mastered(one.id):
                    self.topics_at[one.id] = answer.second

    def _on_screen(self, answer: Evidence, fact: Fact | None) -> Verdict | None:
        self.last_asked = asked = fact or answer.calculation
        verdict = judge(answer, self.answers_seen_at.get(asked)) if answer.attempt == 1 else None
        is_unaided = verdict in UNAIDED
        if not answer.is_right:
            was_guessing = self.is_guessing and answer.attempt > 1
            self.is_guessing = was_guessing or 0 < answer.ms < GUESS_MS
        is_own = answer.help < HelpStep.SOLUTION and (answer.attempt == 1 or not self.is_guessing)
        self.has_just_worked = is_unaided or (answer.is_right and is_own)
        if self.has_just_worked:
            self.worked[answer.day] += 1
        if is_unaided:
            self.stars += 1
        elif asked:
            earlier = self.answers_seen_at.items()
            self.answers_seen_at = {one: at for one, at in earlier if _is_just_after(answer, at)}
            self.answers_seen_at[asked] = answer.second
        if verdict is None:
            self.corrections += answer.is_right
            self.own_corrections += self.has_just_worked
            return None
        if check := answer.first_check:
            self.first_checks[check] = (*self.first_checks.get(check, ()), answer)
        return verdict
