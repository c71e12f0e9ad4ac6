"""The topics that a child can choose to practise."""

from exercises.questions.skills import WRITTEN, Skill
from exercises.topics.catalogue import topics_at
from exercises.topics.topic import Nature, Topic
from trainer_app.content import levels
from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View
from trainer_app.records.school.pupils import Pupil


def topic_choices(pupil: Pupil, words: Words) -> list[View]:
    """What every game asks is in view. The rest is on shelves, which open."""
    return [
        {
            "id": topic.id,
            "name": words.of(topic.name),
            "example": words.of(topic.example),
            "shelf": (shelf := _shelf(topic)) and words(f"shelf.{shelf}"),
        }
        for topic in topics_at(levels()[pupil.level], pupil.switches)
    ]


def _shelf(topic: Topic) -> str | None:
    """Only what every game asks stays in view, so that the choice fits on a screen."""
    if topic.id in WRITTEN.values():
        return "written"
    if topic.id in (Skill.DIVISION_FACTS, Skill.REMAINDERS):
        return Nature.FACTS
    return None if topic.skills and not topic.table else topic.nature
