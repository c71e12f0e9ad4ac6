"""Which skills have a column, for a pupil and for a class."""

from collections.abc import Collection, Iterable

from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.catalogue import topics_at
from trainer_app.content import levels
from trainer_app.records.school.pupils import Pupil

# Any game can ask these, so every pupil has them.
COMMON = HEADINGS[: HEADINGS.index(Skill.DIVISION_FACTS)]


def headings_of(pupil: Pupil, graded: Collection[str] = ()) -> list[Skill]:
    """A skill that the teacher has `graded` keeps its column, whatever the level has become."""
    offered = {topic.id for topic in topics_at(levels()[pupil.level], pupil.switches)}
    return [skill for skill in HEADINGS if skill in {*COMMON, *offered, *graded}]


def in_order(skills: Iterable[Skill]) -> list[Skill]:
    return sorted(set(skills), key=HEADINGS.index)
