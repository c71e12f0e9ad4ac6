"""The topics that every game asks: the tables, sums of dice, complements and columns."""

from functools import partial

from exercises.messages import say
from exercises.questions.calculations import (
    Calculation,
    Operation,
    add,
    complete,
    find_factor,
    multiply,
    subtract,
)
from exercises.questions.levels import Level, Switch
from exercises.questions.skills import LARGEST_FACT, Skill, skill_of
from exercises.randomness import Stream
from exercises.topics.topic import Nature, Topic, has_large_numbers

SHARE_WITH_A_GAP = 0.35
# The fourth year's numbers. Those of `data/levels.toml` still make the first edition's sheets.
_LARGE_WHOLES = (100, 200, 500, 1000, 1000)
_LARGE_TERMS = (1000, 9999)


def _addition_fact(level: Level, stream: Stream) -> Calculation:
    first, second = (stream.between(1, LARGEST_FACT) for _ in range(2))
    has_gap = stream.fraction() < SHARE_WITH_A_GAP
    return complete(first, first + second) if has_gap else add(first, second)


def _product(level: Level, stream: Stream, table: int | None = None) -> Calculation:
    least = 2 if has_large_numbers(level) else 1
    face = table or stream.choice([one for one in level.tables if one >= least])
    count = stream.between(least, LARGEST_FACT)
    has_gap = stream.fraction() < SHARE_WITH_A_GAP
    return find_factor(face, face * count) if has_gap else multiply(face, count)


def _is_fact(
    calculation: Calculation, forward: Operation, backward: Operation, table: int | None = None
) -> bool:
    operation, numbers = calculation
    if operation is backward:
        numbers = (numbers[0], calculation.answer)
    return (
        operation in (forward, backward)
        and len(numbers) == 2
        and all(1 <= number <= LARGEST_FACT for number in numbers)
        and table in (None, *numbers)
    )


def _sum_of_dice(level: Level, stream: Stream) -> Calculation:
    return add(*(stream.between(1, level.largest_die) for _ in range(level.dice_in_a_sum)))


def _complement(level: Level, stream: Stream) -> Calculation:
    if has_large_numbers(level):
        whole = stream.choice(_LARGE_WHOLES)
        return complete(stream.between(whole // 10, whole - 11), whole)
    whole = stream.choice(level.complements_to)
    part = stream.between(max(1, whole - 60), whole - 1)
    is_difference = level.largest_term > 100 and stream.fraction() < 0.4
    return subtract(whole, part) if is_difference else complete(part, whole)


def _addition_with_carry(level: Level, stream: Stream) -> Calculation:
    least, most = _LARGE_TERMS if has_large_numbers(level) else (11, level.largest_term)
    while True:
        first, second = (stream.between(least, most) for _ in range(2))
        if first % 10 + second % 10 >= 10:
            return add(first, second)


def _has_skill(calculation: Calculation, skill: Skill) -> bool:
    return skill_of(calculation, skill is Skill.COLUMN_ADDITION) is skill


_is_addition_fact = partial(_is_fact, forward=Operation.SUM, backward=Operation.COMPLEMENT)
is_product_fact = partial(_is_fact, forward=Operation.PRODUCT, backward=Operation.FACTOR)

SKILL_TOPICS = tuple(
    Topic(
        skill.value,
        number,
        say(f"practice.{skill}"),
        Nature.FACTS if fits else Nature.GAME,
        example,
        draw,
        fits or partial(_has_skill, skill=skill),
        needs=needs,
        skills=(skill,),
    )
    for number, skill, example, draw, fits, needs in (
        (1, Skill.ADDITION_FACTS, "4 + 3", _addition_fact, _is_addition_fact, None),
        (2, Skill.MULTIPLICATION_FACTS, "4 × 3", _product, is_product_fact, Switch.TIMES_SIGN),
        (3, Skill.MENTAL_SUMS, "5 + 2 + 6", _sum_of_dice, None, None),
        (4, Skill.COMPLEMENTS, "14 + ? = 20", _complement, None, None),
        (5, Skill.COLUMN_ADDITION, "27 + 15", _addition_with_carry, None, Switch.COLUMNS),
    )
)

TABLE_TOPICS = tuple(
    Topic(
        f"table_{table}",
        4 + table,
        say("topic.table", table=table),
        Nature.FACTS,
        f"× {table}",
        partial(_product, table=table),
        partial(is_product_fact, table=table),
        needs=Switch.TIMES_SIGN,
        skills=(Skill.MULTIPLICATION_FACTS,),
        table=table,
    )
    for table in range(2, LARGEST_FACT + 1)
)
