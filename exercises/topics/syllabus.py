"""The mental arithmetic of the French syllabus from CP to CM1, one entry for each topic."""

from collections.abc import Callable
from dataclasses import replace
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
from exercises.questions.levels import CE1, CE2, CP, FIRST_EDITION, Level, Switch
from exercises.randomness import Stream
from exercises.topics import problems, slips, ways
from exercises.topics.fourth_year import FOURTH_YEAR, with_two_digits
from exercises.topics.topic import Nature, Slip, Topic, has_large_numbers, operands, year

# The numbers whose doubles are known by heart, at CP, from CE1 and from CE2.
_FIRST_DOUBLES = (*range(1, 11), 20, 30, 40, 50)
_DOUBLES = (*range(1, 16), *range(20, 51, 5), 100, 150, 200, 250, 300, 400, 500)
_ALL_DOUBLES = (*_DOUBLES, 16, 17, 18, 19, 60, 75, 600)
_PAIRS_OF_60 = ((30, 2), (20, 3), (15, 4), (12, 5), (10, 6))

_sum = partial(operands, operation=Operation.SUM)
_difference = partial(operands, operation=Operation.DIFFERENCE)
_product = partial(operands, operation=Operation.PRODUCT)
_complement = partial(operands, operation=Operation.COMPLEMENT)


def _score(level: Level, stream: Stream) -> int:
    """A number to start from. Until the fourth year half stay under 100, as in a game."""
    if has_large_numbers(level):
        return stream.between(101, stream.choice((989, 9489)))
    return stream.between(11, stream.choice((89, (89, 489, 1989)[year(level)])))


def _either_way(first: int, second: int, stream: Stream) -> Calculation:
    has_gap = stream.fraction() < 0.5
    return find_factor(first, first * second) if has_gap else multiply(first, second)


def _factors(calculation: Calculation) -> tuple[int, int]:
    """The larger and the smaller factor of a product, whichever is asked."""
    if calculation.operation is Operation.FACTOR:
        return _product(multiply(calculation.terms[0], calculation.answer))
    return _product(calculation)


def is_half(calculation: Calculation) -> bool:
    return calculation.operation is Operation.FACTOR and calculation.terms[0] == 2


def _doubles_at(level: Level) -> tuple[int, ...]:
    if has_large_numbers(level):
        return tuple(number for number in _ALL_DOUBLES if number not in _FIRST_DOUBLES)
    if year(level) == CE2 and level.edition > FIRST_EDITION:
        return _ALL_DOUBLES
    return _DOUBLES if year(level) else _FIRST_DOUBLES


def _double_or_half(level: Level, stream: Stream) -> Calculation:
    number = stream.choice(_doubles_at(level))
    return stream.choice((add(number, number), find_factor(2, 2 * number)))


def _is_double_or_half(calculation: Calculation) -> bool:
    if is_half(calculation):
        return calculation.answer in _ALL_DOUBLES
    larger, smaller = _sum(calculation)
    return larger == smaller and larger in _ALL_DOUBLES


def _quarters(level: Level, stream: Stream) -> Calculation:
    count, more = stream.between(2, 4), 25 * stream.between(1, 3)
    return stream.choice(
        (_either_way(25, count, stream), add(25 * (count - 1), more), complete(more, 100))
    )


def _is_quarters(calculation: Calculation) -> bool:
    larger, smaller = _factors(calculation)
    numbers = {*calculation.terms, calculation.answer}
    is_sum = any(_sum(calculation) + _complement(calculation))
    return (larger == 25 and 2 <= smaller <= 4) or (is_sum and numbers <= {25, 50, 75, 100})


def _more_or_less(level: Level, stream: Stream, steps: tuple[int, ...]) -> Calculation:
    """At CP, no number passes 100."""
    while True:
        start, step = _score(level, stream), stream.choice(steps)
        made = stream.choice((add(start, step), subtract(start, step)))
        if start > step and (year(level) or made.answer <= 100):
            return made


def _whole_tens(level: Level, stream: Stream) -> Calculation:
    hundreds = (100, 200, 300, 400) if year(level) else ()
    return _more_or_less(level, stream, (20, 30, 40, 50, 60, *hundreds))


def _is_small_step(calculation: Calculation) -> bool:
    larger, smaller = max(_sum(calculation), _difference(calculation))
    return larger > 10 and smaller in (1, 2, 10)


def is_round(number: int) -> bool:
    """Whole tens under 100, or whole hundreds under 1,000."""
    return 0 < number < 1000 and number % ways.unit_of(number) == 0


def _is_whole_tens(calculation: Calculation) -> bool:
    larger, smaller = max(_sum(calculation), _difference(calculation))
    moves_by_tens = is_round(smaller) or (any(_sum(calculation)) and is_round(larger))
    return moves_by_tens and min(smaller, calculation.answer) > 10


def _times_ten(level: Level, stream: Stream) -> Calculation:
    if has_large_numbers(level):
        return multiply(with_two_digits(stream, 4), stream.choice((10, 100)))
    return multiply(stream.between(2, 99), stream.choice((10, 100)) if year(level) == CE2 else 10)


def _is_times_ten(calculation: Calculation) -> bool:
    larger, smaller = _product(calculation)
    return smaller > 1 and bool({larger, smaller} & {10, 100})


def _is_times_tens(calculation: Calculation) -> bool:
    larger, smaller = _product(calculation)
    return larger in range(20, 100, 10) and 2 <= smaller <= 9


def _to_next_ten(level: Level, stream: Stream) -> Calculation:
    start = _score(level, stream)
    return complete(start, start // 10 * 10 + 10)


def _is_to_next_ten(calculation: Calculation) -> bool:
    whole, part = _complement(calculation)
    return part > 10 and whole % 10 == 0 and 0 < whole - part < 10


def _is_sum_across_ten(calculation: Calculation) -> bool:
    larger, smaller = _sum(calculation)
    return larger > 10 and 2 < smaller < 10 and larger % 10 + smaller > 10


def _is_difference_across_ten(calculation: Calculation) -> bool:
    larger, smaller = _difference(calculation)
    return larger > 10 and 2 < smaller < 10 and 0 < larger % 10 < smaller


def _is_near_ten(calculation: Calculation, operation: Operation, units: int) -> bool:
    """From whole tens there is nothing to gain: 40 + 9 is read off."""
    larger, smaller = operands(calculation, operation)
    return larger > max(10, smaller) and smaller in range(units, 40, 10) and larger % 10 > 0


def _is_two_digit_sum(calculation: Calculation) -> bool:
    larger, smaller = _sum(calculation)
    return smaller > 10 and larger < 100 and bool(larger % 10 and smaller % 10)


def _two_digit_sum(level: Level, stream: Stream) -> Calculation:
    if has_large_numbers(level):
        return add(stream.between(45, 99), stream.between(45, 99))
    first = stream.between(11, 79)
    return add(first, stream.between(11, 89 if year(level) else 100 - first))


def _is_digit_from_tens(calculation: Calculation) -> bool:
    larger, smaller = _difference(calculation)
    return larger > 10 and larger % 10 == 0 and 2 < smaller < 10


def _half(level: Level, stream: Stream) -> Calculation:
    """At CP each digit is even: 46, not 56."""
    if year(level) == CP:
        return find_factor(2, 20 * stream.between(1, 4) + 2 * stream.between(1, 4))
    if has_large_numbers(level):
        return find_factor(2, 2 * stream.between(51, 499))
    large = 10 * stream.between(11, 49)
    return find_factor(2, 2 * stream.choice((stream.between(11, 49), large)))


def _is_half_by_parts(calculation: Calculation) -> bool:
    half = calculation.answer
    return is_half(calculation) and 10 < half < 500 and not is_round(2 * half)


def _by_doubling(level: Level, stream: Stream) -> Calculation:
    face = stream.between(21, 125) if has_large_numbers(level) else stream.between(6, 35)
    return multiply(face, stream.choice((4, 8)))


def _is_by_doubling(calculation: Calculation) -> bool:
    face, count = calculation.terms[0], calculation.terms[-1]
    return any(_product(calculation)) and count in (4, 8) and face > 2


def _split_product(level: Level, stream: Stream) -> Calculation:
    if has_large_numbers(level):
        return multiply(stream.between(21, 99), stream.between(3, 9))
    return multiply(stream.between(11, 99 if year(level) == CE2 else 19), stream.between(2, 9))


def _is_split_product(calculation: Calculation) -> bool:
    larger, smaller = _product(calculation)
    return 10 < larger < 100 and larger % 10 > 0 and 2 <= smaller <= 9


def _parts_problem(level: Level, stream: Stream) -> Calculation:
    first, second = (stream.between(3, (15, 60, 180)[year(level)]) for _ in range(2))
    return stream.choice((add(first, second), complete(first, first + second)))


def _groups_problem(level: Level, stream: Stream) -> Calculation:
    face, count = (stream.between(2, most) for most in ((5, 4), (6, 5), (9, 9))[year(level)])
    return _either_way(face, count, stream)


def _comparison_problem(level: Level, stream: Stream) -> Calculation:
    lower = stream.between(11, 240 if year(level) == CE2 else 60)
    return subtract(lower + stream.between(3, 80 if year(level) == CE2 else 30), lower)


def _two_step_problem(level: Level, stream: Stream) -> Calculation:
    before = stream.between(11, 240 if year(level) == CE2 else 50)
    return add(before, *[stream.between(2, 6)] * stream.between(2, 5))


def _from_a_score(
    operation: Callable[[int, int], Calculation], *by_year: tuple[int, ...]
) -> Callable[[Level, Stream], Calculation]:
    """Draws a score, and one of the year's numbers to add or take away."""

    def draw(level: Level, stream: Stream) -> Calculation:
        step = stream.choice(by_year[min(year(level), len(by_year) - 1)])
        return operation(max(_score(level, stream), step), step)

    return draw


def _topic(
    name: str,
    number: int,
    example: str,
    since: int,
    *,
    draw: Callable[[Level, Stream], Calculation],
    fits: Callable[[Calculation], bool],
    nature: Nature = Nature.PROCEDURE,
    way: Callable[[Calculation], ways.Way | None] | None = None,
    usual: tuple[Slip, ...] = (),
) -> Topic:
    needs = Switch.TIMES_SIGN if "×" in example else None
    title = say(f"syllabus.{name}")
    topic = Topic(name, number, title, nature, example, draw, fits, since, needs, way, usual)
    return replace(topic, round_length=problems.IN_A_ROUND) if nature is Nature.PROBLEMS else topic


_DIGITS = tuple(range(3, 10))

# Where several fit one calculation, the help teaches the first.
SYLLABUS = (
    _topic(
        "complements_to_10", 15, "7 + ? = 10", CP, nature=Nature.FACTS,
        draw=lambda _, stream: complete(stream.between(1, 9), 10),
        fits=lambda one: _complement(one)[0] == 10 and 0 < one.answer < 10,
        way=ways.fill_the_ten, usual=(slips.gave_the_whole,),
    ),
    _topic(
        "doubles_halves", 16, "7 + 7", CP, nature=Nature.FACTS,
        draw=_double_or_half, fits=_is_double_or_half,
        way=ways.double_or_half, usual=(slips.part_left_as_is,),
    ),
    _topic(
        "multiples_of_25", 17, "25 × 3", CE1, nature=Nature.FACTS,
        draw=_quarters, fits=_is_quarters,
        way=ways.quarters, usual=(slips.gave_the_whole,),
    ),
    _topic(
        "products_of_60", 18, "15 × ? = 60", CE2, nature=Nature.FACTS,
        draw=lambda _, stream: _either_way(*stream.choice(_PAIRS_OF_60), stream),
        fits=lambda one: _factors(one) in _PAIRS_OF_60,
        way=ways.minutes_in_an_hour, usual=(slips.gave_the_whole,),
    ),
    _topic(
        "small_steps", 19, "34 + 10", CP,
        draw=partial(_more_or_less, steps=(1, 2, 10)), fits=_is_small_step,
        way=ways.small_step, usual=(slips.wrong_place, slips.wrong_operation),
    ),
    _topic(
        "whole_tens", 20, "34 + 20", CP,
        draw=_whole_tens, fits=_is_whole_tens,
        way=ways.round_number, usual=(slips.wrong_place, slips.wrong_operation),
    ),
    _topic(
        "times_10", 21, "23 × 10", CE1,
        draw=_times_ten, fits=_is_times_ten,
        way=ways.times_ten, usual=(slips.zeros_miscounted,),
    ),
    _topic(
        "times_tens", 22, "40 × 3", CE2,
        draw=lambda _, stream: multiply(10 * stream.between(2, 9), stream.between(2, 9)),
        fits=_is_times_tens,
        way=ways.times_tens, usual=(slips.zeros_miscounted,),
    ),
    _topic(
        "next_ten", 23, "46 + ? = 50", CP,
        draw=_to_next_ten, fits=_is_to_next_ten,
        way=ways.fill_the_ten, usual=(slips.gave_the_whole,),
    ),
    _topic(
        "add_9", 24, "46 + 9", CP,
        draw=_from_a_score(add, (9,), (9, 19, 29), (9, 19, 29, 39)),
        fits=partial(_is_near_ten, operation=Operation.SUM, units=9),
        way=ways.near_ten, usual=(slips.adjusted_wrong_way, slips.forgot_to_adjust),
    ),
    _topic(
        "add_across_ten", 25, "47 + 6", CP,
        draw=_from_a_score(add, _DIGITS[:-1]), fits=_is_sum_across_ten,
        way=ways.across_ten, usual=(slips.wrong_operation,),
    ),
    _topic(
        "add_8", 26, "46 + 18", CE2,
        draw=_from_a_score(add, (8, 18, 28, 38)),
        fits=partial(_is_near_ten, operation=Operation.SUM, units=8),
        way=ways.near_ten, usual=(slips.adjusted_wrong_way, slips.forgot_to_adjust),
    ),
    _topic(
        "two_digit_sums", 27, "34 + 25", CP,
        draw=_two_digit_sum, fits=_is_two_digit_sum,
        way=ways.tens_then_units, usual=(slips.wrong_operation,),
    ),
    _topic(
        "digit_from_tens", 28, "50 − 7", CP,
        draw=_from_a_score(lambda score, digit: subtract(score // 10 * 10, digit), _DIGITS),
        fits=_is_digit_from_tens,
        way=ways.break_a_ten, usual=(slips.wrong_place,),
    ),
    _topic(
        "halving", 29, "46 = ? + ?", CP,
        draw=_half, fits=_is_half_by_parts,
        way=ways.half, usual=(slips.part_left_as_is, slips.wrong_operation),
    ),
    _topic(
        "subtract_9", 30, "46 − 9", CE1,
        draw=_from_a_score(subtract, (9,), (9,), (9, 19, 29, 39)),
        fits=partial(_is_near_ten, operation=Operation.DIFFERENCE, units=9),
        way=ways.near_ten, usual=(slips.adjusted_wrong_way, slips.forgot_to_adjust),
    ),
    _topic(
        "subtract_across_ten", 31, "43 − 6", CE1,
        draw=_from_a_score(subtract, _DIGITS[:-1]), fits=_is_difference_across_ten,
        way=ways.across_ten, usual=(slips.wrong_place,),
    ),
    _topic(
        "times_4_8", 32, "15 × 4", CE2,
        draw=_by_doubling,
        fits=_is_by_doubling,
        way=ways.doubling, usual=(slips.doubling_missed,),
    ),
    _topic(
        "split_product", 33, "13 × 6", CE1,
        draw=_split_product,
        fits=_is_split_product,
        way=ways.split_product, usual=(slips.part_left_as_is,),
    ),
    *FOURTH_YEAR,
    _topic(
        "parts_problems", 34, "⚃ + ⚄", CP, nature=Nature.PROBLEMS,
        draw=problems.by_edition(_parts_problem, problems.parts),
        fits=lambda one: any(_sum(one) + _complement(one)),
        way=ways.problem, usual=(slips.wrong_operation, slips.gave_the_whole),
    ),
    _topic(
        "groups_problems", 35, "⚃ ⚃ ⚃", CP, nature=Nature.PROBLEMS,
        draw=problems.by_edition(_groups_problem, problems.groups),
        fits=problems.is_about_groups,
        way=ways.problem, usual=(slips.wrong_operation, slips.gave_the_whole),
    ),
    _topic(
        "comparison_problems", 36, "52 > 38", CE1, nature=Nature.PROBLEMS,
        draw=problems.by_edition(_comparison_problem, problems.comparison),
        fits=lambda one: any(_difference(one)),
        way=ways.problem, usual=(slips.added_for_more, slips.number_from_the_story),
    ),
    _topic(
        "two_step_problems", 37, "23 + ⚄ ⚄", CE1, nature=Nature.PROBLEMS,
        draw=problems.by_edition(_two_step_problem, problems.two_steps),
        fits=lambda one: len(one.terms) > 2,
        way=ways.problem, usual=(slips.step_left_out,),
    ),
)  # fmt: skip
