"""The topics that a child can choose to practise."""

from exercises.topics.catalogue import topics_at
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
            "shelf": None if topic.skills and not topic.table else words(f"shelf.{topic.nature}"),
        }
        for topic in topics_at(levels()[pupil.level], pupil.switches)
    ]
