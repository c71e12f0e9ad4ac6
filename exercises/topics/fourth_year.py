"""The mental arithmetic of CM1 and Klasse 4: large numbers, and the year's new procedures."""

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
from exercises.questions.levels import CM, Level, Switch
from exercises.randomness import Stream
from exercises.topics import slips, ways
from exercises.topics.topic import Nature, Topic, operands
from exercises.topics.ways import THOUSAND, place_values

LARGEST_NUMBER = 999_999
_LARGE_FROM = 10_000


def with_two_digits(stream: Stream, places: int) -> int:
    """A number in which two of the `places` hold a digit, and the others a zero: 47, 305, 420."""
    return sum(_digits_in_places(stream, range(places), 2))


def _digits_in_places(stream: Stream, places: range, count: int) -> list[int]:
    return [stream.between(1, 9) * 10**place for place in stream.shuffled(places)[:count]]


def _large_number(level: Level, stream: Stream) -> Calculation:
    start = 100 * stream.between(101, stream.choice((999, 9999)))
    step = stream.choice((1, 1, 2, 3, 4, 5)) * stream.choice((1000, 10_000, 100_000))
    whole = 100_000 * stream.choice((1, stream.between(2, 9)))
    return stream.choice(
        (
            add(*sorted(_digits_in_places(stream, range(1, 6), 3), reverse=True)),
            add(start, step),
            subtract(start, step),
            complete(whole - THOUSAND * stream.between(11, 89), whole),
        )
    )


def _is_large_number(calculation: Calculation) -> bool:
    operation, terms = calculation
    if max(terms) < _LARGE_FROM or not 0 < calculation.answer <= LARGEST_NUMBER:
        return False
    if operation is Operation.COMPLEMENT:
        thousands, rest = divmod(calculation.answer, THOUSAND)
        return terms[1] % 100_000 == rest == 0 and 10 < thousands < 100 and thousands % 10 > 0
    if len(terms) > 2:
        return list(terms) == place_values(calculation.answer)
    start, step = terms
    is_a_step = THOUSAND <= step < start and len(place_values(step)) == 1
    return operation in (Operation.SUM, Operation.DIFFERENCE) and is_a_step


def _is_times_1000(calculation: Calculation) -> bool:
    larger, smaller = operands(calculation, Operation.PRODUCT)
    return larger == THOUSAND and smaller > 1


def _is_times_hundreds(calculation: Calculation) -> bool:
    larger, smaller = operands(calculation, Operation.PRODUCT)
    return larger in range(200, 1000, 100) and 2 <= smaller <= 9


def _times_5(level: Level, stream: Stream) -> Calculation:
    return multiply(stream.choice((stream.between(21, 99), 2 * stream.between(51, 149))), 5)


def _is_times_5(calculation: Calculation) -> bool:
    larger, smaller = operands(calculation, Operation.PRODUCT)
    return smaller == 5 and 20 < larger < 300 and larger % 10 > 0


def _subtract_8(level: Level, stream: Stream) -> Calculation:
    return subtract(stream.between(101, 999), stream.choice((8, 18, 28, 38)))


def _is_subtract_8(calculation: Calculation) -> bool:
    """Only where a ten is crossed: 149 − 18 is read off."""
    larger, smaller = operands(calculation, Operation.DIFFERENCE)
    return larger > 100 and smaller in (8, 18, 28, 38) and 0 < larger % 10 < 8


def _multiple(level: Level, stream: Stream) -> Calculation:
    divisor = stream.between(3, 9)
    return find_factor(divisor, divisor * stream.between(11, 19))


def _is_multiple(calculation: Calculation) -> bool:
    is_factor = calculation.operation is Operation.FACTOR
    return is_factor and 3 <= calculation.terms[0] <= 9 and 10 < calculation.answer < 20


def _topic(name: str, number: int, example: str) -> partial[Topic]:
    needs = Switch.TIMES_SIGN if "×" in example else None
    title = say(f"syllabus.{name}")
    return partial(
        Topic, name, number, title, Nature.PROCEDURE, example, since=CM, needs=needs, edition=2
    )


FOURTH_YEAR = (
    _topic("large_numbers", 43, "45300 + 2000")(
        draw=_large_number, fits=_is_large_number, way=ways.large_number,
        slips=(slips.zeros_left_out, slips.wrong_rank, slips.ten_too_many, slips.gave_the_whole),
    ),
    _topic("times_1000", 44, "47 × 1000")(
        draw=lambda _, stream: multiply(with_two_digits(stream, 3), THOUSAND), fits=_is_times_1000,
        way=ways.times_ten, slips=(slips.zeros_miscounted,),
    ),
    _topic("times_hundreds", 45, "300 × 7")(
        draw=lambda _, stream: multiply(100 * stream.between(2, 9), stream.between(3, 9)),
        fits=_is_times_hundreds,
        way=ways.times_tens, slips=(slips.zeros_miscounted,),
    ),
    _topic("times_5", 46, "46 × 5")(
        draw=_times_5, fits=_is_times_5,
        way=ways.half_of_ten_times, slips=(slips.halving_missed,),
    ),
    _topic("subtract_8", 47, "146 − 18")(
        draw=_subtract_8, fits=_is_subtract_8,
        way=ways.near_ten, slips=(slips.adjusted_wrong_way, slips.forgot_to_adjust),
    ),
    _topic("multiples", 48, "6 × ? = 84")(
        draw=_multiple, fits=_is_multiple,
        way=ways.ten_times_first, slips=(slips.gave_the_whole, slips.ten_times_left_out),
    ),
)  # fmt: skip
