"""Every topic, those of a level, and those that a calculation counts toward."""

from functools import lru_cache

from exercises.messages import say
from exercises.questions.calculations import Calculation
from exercises.questions.levels import Level, Switches
from exercises.questions.skills import ARITHMETIC, Skill
from exercises.randomness import Stream
from exercises.topics.game_skills import SKILL_TOPICS, TABLE_TOPICS
from exercises.topics.syllabus import SYLLABUS
from exercises.topics.topic import Nature, Topic

MIXED = "mixed"


def _any_calculation(level: Level, stream: Stream) -> Calculation:
    offered = topics_at(level, level.switches)
    plain = [one for one in offered[1:] if one.nature is not Nature.PROBLEMS and not one.table]
    return stream.choice(plain).make(level, stream)


_MIXED = Topic(
    MIXED, 0, say("topic.mixed"), Nature.GAME, "+ −", _any_calculation, bool, skills=ARITHMETIC
)
TOPICS = {topic.id: topic for topic in (_MIXED, *SKILL_TOPICS, *TABLE_TOPICS, *SYLLABUS)}


def topics_at(level: Level, switches: Switches) -> list[Topic]:
    """Mixed practice first. Each level keeps what came before."""
    return [
        topic
        for topic in TOPICS.values()
        if topic.since <= level.number and topic.needs in (None, *switches)
    ]


@lru_cache(maxsize=16384)
def topics_of(
    calculation: Calculation, in_columns: bool = False, is_problem: bool = False
) -> tuple[Topic, ...]:
    """The most specific first. A sum in columns and a problem show no mental procedure."""
    columns = TOPICS[Skill.COLUMN_ADDITION]
    if in_columns:
        return (columns,)
    return tuple(
        topic
        for topic in (*SYLLABUS, *TABLE_TOPICS, *SKILL_TOPICS)
        if (topic.nature is Nature.PROBLEMS) == is_problem
        and topic is not columns
        and topic.fits(calculation)
    )
