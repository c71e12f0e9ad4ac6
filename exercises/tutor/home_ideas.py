"""Five minutes at the kitchen table, on what the parents are told to practise."""

from collections import Counter

from exercises.messages import Message, say
from exercises.questions.skills import Skill
from exercises.tutor.advice import WEAK_BELOW, judged_skills, known_weak_facts
from exercises.tutor.habits import habits
from exercises.tutor.learner import Learner

_MOST_CARDS = 3


def idea_for_home(learner: Learner) -> Message:
    """In the order of `for_a_parent`: a habit, then weak facts, then the weakest skill."""
    if found := habits(learner):
        made = Counter(one.skill for one in learner.recent if one.error == found[0].mistake)
        return _for_skill(learner, made.most_common(1)[0][0])
    if known_weak_facts(learner):
        return _cards(learner)
    skills = judged_skills(learner)
    if not skills:
        return say("idea.first_game")
    if learner.mastery.chance(skills[-1]) < WEAK_BELOW:
        return _for_skill(learner, skills[-1])
    return say("idea.score_keeper", skill=say(f"skill_in_text.{skills[0]}"))


def _for_skill(learner: Learner, skill: Skill) -> Message:
    if skill is not Skill.RULES and known_weak_facts(learner, skill):
        return _cards(learner, skill)
    return say(f"home_idea.{skill}")


def _cards(learner: Learner, skill: Skill | None = None) -> Message:
    facts = known_weak_facts(learner, skill)[:_MOST_CARDS]
    return say("idea.cards", facts=", ".join(map(str, facts)))
