"""Every topic, those of a level, and those that a calculation counts toward."""

from functools import lru_cache

from exercises.messages import say
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.levels import CM, FIRST_EDITION, Level, Switches
from exercises.questions.question import Form, Kind, Question
from exercises.questions.skills import ARITHMETIC, LARGEST_FACT, WRITTEN, Skill, skill_of
from exercises.randomness import Stream
from exercises.topics.division import DIVISION_TOPICS, DIVISIONS, division_way
from exercises.topics.game_skills import SKILL_TOPICS, TABLE_TOPICS, is_product_fact
from exercises.topics.size import is_outgrown, make_to_size
from exercises.topics.syllabus import SYLLABUS
from exercises.topics.topic import Nature, Topic
from exercises.topics.ways import Way
from exercises.topics.written import WRITTEN_TOPICS

MIXED = "mixed"
# The largest whole that a complement is counted up to.
LARGEST_GAP = 200


def _any_calculation(level: Level, stream: Stream) -> Calculation:
    offered = topics_at(level, level.switches)
    plain = [one for one in offered[1:] if one.nature is not Nature.PROBLEMS and not one.table]
    if level.edition == FIRST_EDITION:
        return stream.choice(plain).make(level, stream)
    # These are all done in the head. Before CM, so can the numbers of a column addition be.
    written = set(WRITTEN.values()) - ({Skill.COLUMN_ADDITION} if level.number < CM else set())
    mental = [one for one in plain if one.id not in written and not is_outgrown(one, level)]
    return make_to_size(stream.choice(mental), level, stream)


_MIXED = Topic(
    MIXED, 0, say("topic.mixed"), Nature.GAME, "+ −", _any_calculation, bool, skills=ARITHMETIC
)
TOPICS = {
    topic.id: topic
    for topic in (
        _MIXED,
        *SKILL_TOPICS,
        *TABLE_TOPICS,
        *DIVISION_TOPICS,
        *WRITTEN_TOPICS,
        *SYLLABUS,
    )
}
# The facts, procedures and problems that have no skill to report them under.
NARROW_TOPICS = [topic for topic in TOPICS.values() if not topic.skills]
# Sorted out once: a class's files hold thousands of calculations.
_COLUMNS = TOPICS[Skill.COLUMN_ADDITION]
_PROBLEMS = [topic for topic in SYLLABUS if topic.nature is Nature.PROBLEMS]
_MENTAL = [
    topic
    for topic in (*SYLLABUS, *TABLE_TOPICS, *DIVISION_TOPICS, *SKILL_TOPICS)
    if topic not in (_COLUMNS, *_PROBLEMS)
]
_NO_TABLE = [topic for topic in _MENTAL if Skill.MULTIPLICATION_FACTS not in topic.skills]


def topics_at(level: Level, switches: Switches) -> list[Topic]:
    """Mixed practice first. Each level keeps what came before."""
    return [
        topic
        for topic in TOPICS.values()
        if topic.since <= level.number and topic.needs in (None, *switches)
        if topic.edition <= level.edition
    ]


@lru_cache(maxsize=16384)
def topics_of(
    calculation: Calculation, in_columns: bool = False, is_problem: bool = False
) -> tuple[Topic, ...]:
    """The most specific first. A sum in columns and a problem show no mental procedure."""
    if in_columns:
        written = TOPICS.get(skill_of(calculation, in_columns))
        return (written,) if written else ()
    if is_problem:
        possible = _PROBLEMS
    elif len(calculation.terms) > 2:
        possible = [TOPICS["large_numbers"], TOPICS[Skill.MENTAL_SUMS]]
    else:
        possible = _MENTAL if is_product_fact(calculation) else _NO_TABLE
    return tuple([topic for topic in possible if topic.fits(calculation)])


def needs_paper(calculation: Calculation) -> bool:
    """Whether a difference, a product or a quotient is beyond every mental procedure."""
    operation, numbers = calculation
    is_large = {
        Operation.DIFFERENCE: max(numbers) > LARGEST_GAP and min(numbers) > LARGEST_FACT,
        Operation.PRODUCT: max(numbers) > LARGEST_FACT and min(numbers) > 1 and numbers[-1] < 100,
        Operation.QUOTIENT: calculation.answer > LARGEST_FACT > numbers[-1],
    }.get(operation, False)
    return is_large and all(topic.skills for topic in topics_of(calculation))


def topics_asked(question: Question) -> list[Topic]:
    """The topic being practised comes first."""
    in_columns, is_problem = question.form is Form.COLUMNS, question.kind is Kind.PROBLEM
    found = topics_of(question.calculation, in_columns, is_problem)
    return sorted(found, key=lambda topic: topic.id != question.topic)


def way_of(question: Question) -> Way | None:
    """The procedure that the help teaches, wherever the question's numbers come from."""
    if question.box and question.shows_its_rule and not question.box.is_upper:
        return None
    is_shown = question.box or question.form is Form.WRITTEN
    is_plain_fact = is_shown and max(question.calculation.terms) <= 2 * LARGEST_FACT
    for topic in topics_asked(question):
        # 4 + 4 in a game is two dice, before it is a double.
        if topic.nature is Nature.FACTS and is_plain_fact and topic.id != question.topic:
            continue
        way = topic.way and topic.way(question.calculation)
        # 19 − 9 cannot be helped with "take 10 away": that is its answer.
        if way and question.answer not in way.nudge.values.values():
            return way
    is_mental = question.calculation.operation in DIVISIONS and question.form is not Form.COLUMNS
    return division_way(question.calculation) if is_mental else None
