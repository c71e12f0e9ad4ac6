"""A child's weak facts, and the level to suggest to an adult."""

from collections.abc import Sequence

from exercises.questions.skills import HEADINGS, Skill
from exercises.tutor.facts import Fact
from exercises.tutor.first_check import BLOCK, checked_level
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import MASTERED_FROM, MasteryState

ANSWERS_TO_JUDGE_A_LEVEL = 60
WEAK_BELOW = 0.75


def weak_facts(learner: Learner, skill: Skill | None = None) -> list[Fact]:
    """Facts that were missed and may be gaps, weakest first. One miss can be enough."""
    return [fact for fact in learner.mastery.weakest(skill) if learner.mastery.is_in_doubt(fact)]


def known_weak_facts(learner: Learner, skill: Skill | None = None) -> list[Fact]:
    """The fragile ones, which an adult can be told of. One slip is only a reason to ask again."""
    state = learner.mastery.state
    return [fact for fact in weak_facts(learner, skill) if state(fact) is MasteryState.FRAGILE]


def judged_skills(learner: Learner) -> list[Skill]:
    """The skills with enough answers, strongest first."""
    mastery = learner.mastery
    seen = [skill for skill in HEADINGS if mastery.state(skill) is not MasteryState.UNSEEN]
    return sorted(seen, key=mastery.chance, reverse=True)


def suggested_level(learner: Learner, level: str, levels: Sequence[str]) -> str | None:
    """A suggestion for an adult. Nothing changes a level by itself."""
    latest = [
        answer.is_unaided
        for answer in learner.recent
        if answer.level == level and answer.skill is not Skill.RULES and not answer.first_check
    ][-ANSWERS_TO_JUDGE_A_LEVEL:]
    if len(latest) < ANSWERS_TO_JUDGE_A_LEVEL:
        checked, answers = checked_level(learner, levels) or (level, ())
        is_belied = len(latest) >= BLOCK and sum(latest) < WEAK_BELOW * len(latest)
        if is_belied and levels.index(checked) > levels.index(level):
            return None
        # Once the adult has chosen another level, the check has had its say.
        return checked if checked != level and answers[0].level == level else None
    share, place = sum(latest) / len(latest), levels.index(level)
    skills = judged_skills(learner)
    # One table, however well it is known, says little of a whole level.
    weakest = min(map(learner.mastery.chance, skills)) if len(skills) > 1 else 0
    if min(share, weakest) >= MASTERED_FROM and place + 1 < len(levels):
        return levels[place + 1]
    return levels[place - 1] if share < 0.5 and place > 0 else None
