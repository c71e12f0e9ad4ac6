"""What parents are told: what goes well, what to practise, and five minutes at the table for it."""

from exercises.messages import Message, say
from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.catalogue import TOPICS
from exercises.topics.topic import Nature
from exercises.tutor.advice import known_weak_facts
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import CALCULATIONS_TO_MASTER_A_TOPIC, MasteryState
from exercises.tutor.needs import (
    ANSWERS_TO_GRADE,
    AT_EASE_FROM,
    LATEST,
    Need,
    answers_by_skill,
    listed,
    name_in_text,
    needs,
    successes,
    without_need,
)


def for_a_parent(learner: Learner) -> tuple[Message, Message]:
    """Two sentences: what goes well, and what to practise."""
    found = needs(learner)
    well = _strong_point(learner, found)
    if well is None and learner.own_corrections:
        well = say("parent.keeps_trying", count=learner.own_corrections)
    to_practise = _to_practise(found[0]) if found else without_need(learner)
    return well or say("parent.too_early"), to_practise


def idea_for_home(learner: Learner) -> Message:
    """It works on what `for_a_parent` says to practise."""
    found = needs(learner)
    if facts := found[0].facts if found else known_weak_facts(learner):
        return say("idea.cards", facts=listed(facts))
    if not found:
        well = _strong_point(learner, found)
        return (
            say("idea.score_keeper", skill=well.values["skill"]) if well else say("idea.first_game")
        )
    if found[0].topic in tuple(Skill):
        return say(f"home_idea.{found[0].topic}")
    topic = TOPICS[found[0].topic]
    if topic.nature is Nature.PROBLEMS:
        return say("idea.problems")
    key = "idea.by_heart" if topic.nature is Nature.FACTS else "idea.procedure"
    return say(key, example=topic.example)


def _to_practise(need: Need) -> Message:
    if need.mistake:
        return say("parent.habit", mistake=say(f"mistake.{need.mistake}"))
    name = name_in_text(need.topic)
    if need.facts:
        return say("parent.practise_facts", what=name, facts=listed(need.facts))
    return say("parent.practise", what=name)


def _strong_point(learner: Learner, found: list[Need]) -> Message | None:
    """The best skill that holds no need. It is named no wider than most of what was asked."""
    headed, troubled = answers_by_skill(learner), {need.skill for need in found}
    sound = [
        (successes(latest) / len(latest), len(latest), skill)
        for skill in HEADINGS
        if len(latest := headed[skill][-LATEST:]) >= ANSWERS_TO_GRADE
        and successes(latest) >= AT_EASE_FROM * len(latest)
        and len({one.calculation for one in latest}) >= CALCULATIONS_TO_MASTER_A_TOPIC
        and skill not in troubled
        and learner.mastery.state(skill) is not MasteryState.FRAGILE
    ]
    if not sound:
        return None
    topic: str = (skill := max(sound)[-1])
    latest = headed[skill][-LATEST:]
    for narrow in (one for answer in latest for one in answer.topics if one.id != skill):
        own = [answer for answer in latest if narrow in answer.topics]
        if len(own) >= AT_EASE_FROM * len(latest):
            topic, latest = narrow.id, own
            break
    right, count = successes(latest), len(latest)
    if right < AT_EASE_FROM * count or topic in [need.topic for need in found]:
        return None
    return say("parent.goes_well", skill=name_in_text(topic), right=right, answers=count)
