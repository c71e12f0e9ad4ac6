"""The items of a sheet on one topic: mental calculations, written ones, or problems."""

from dataclasses import replace

from exercises.questions.calculations import Calculation
from exercises.questions.levels import CM, FIRST_EDITION, Level, Switch
from exercises.questions.question import Form, written_question
from exercises.questions.skills import WRITTEN, Skill
from exercises.randomness import Stream
from exercises.topics.catalogue import MIXED, TOPICS, topics_at, topics_of
from exercises.topics.problems import varied_problems
from exercises.topics.topic import Nature
from exercises.topics.wording import topic_question, topic_questions
from exercises.worksheets.items import Exercise, Item
from exercises.worksheets.recipe import Recipe

# How many a page holds, with squares large enough for a child's digits. Large print has half.
_WRITTEN_ON_A_PAGE: dict[str, int] = {
    Skill.COLUMN_ADDITION: 8,
    Skill.COLUMN_SUBTRACTION: 8,
    Skill.COLUMN_MULTIPLICATION: 6,
    Skill.SHORT_DIVISION: 4,
}
_PROBLEMS, _PROBLEMS_AT_CM, _PROBLEMS_AT_FIRST = 6, 4, 8


def drill(recipe: Recipe, stream: Stream, count: int) -> list[Item]:
    topic, level = TOPICS[recipe.topic], recipe.level
    share = 2 if recipe.large_print else 1
    if level.edition > FIRST_EDITION:
        level = replace(level, switches=recipe.switches)
        if topic.id == MIXED:
            return _mixed(recipe, level, stream, count)
        if topic.nature is Nature.PROBLEMS:
            count = (_PROBLEMS if level.number < CM else _PROBLEMS_AT_CM) // share
            return exercises(varied_problems(topic, level, stream, count), recipe)
    if topic.nature is Nature.PROBLEMS:
        count = _PROBLEMS_AT_FIRST // share
    elif topic.id in _WRITTEN_ON_A_PAGE:
        count = _WRITTEN_ON_A_PAGE[topic.id] // share
    return exercises(topic.make_several(count, level, stream), recipe)


def exercises(calculations: list[Calculation], recipe: Recipe) -> list[Item]:
    switches = recipe.switches - {Switch.COLUMNS, Switch.WRITTEN_DIVISION}
    asked = topic_questions(calculations, switches, recipe.topic, recipe.level.edition)
    return [Exercise(replace(question, dice=())) for question in asked]


def _mixed(recipe: Recipe, level: Level, stream: Stream, count: int) -> list[Item]:
    """Mental calculations, then a row of the written methods that the class knows."""
    methods = [one for one in topics_at(level, level.switches) if one.id in WRITTEN.values()]
    chosen = stream.shuffled(methods[-3:] * 2 if len(methods) < 2 else methods[-3:])
    written = [one.make(level, stream) for one in chosen[: 1 if recipe.large_print else 2]]
    mental: dict[Calculation, None] = {}
    while len(mental) < count - len(written):
        made = TOPICS[MIXED].make(level, stream)
        if not recipe.is_beneath(made) and _is_mental(made):
            mental[made] = None
    in_columns = (Exercise(written_question(one, level.switches)) for one in written)
    return [*exercises(list(mental), recipe), *in_columns]


def _is_mental(calculation: Calculation) -> bool:
    has_a_procedure = not all(topic.skills for topic in topics_of(calculation))
    return (
        has_a_procedure or topic_question(calculation, frozenset(Switch)).form is not Form.COLUMNS
    )
