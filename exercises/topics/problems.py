"""The calculations of problems: each form, with numbers of each level's size."""

from collections.abc import Callable

from exercises.messages import Message
from exercises.questions.calculations import (
    Calculation,
    Operation,
    add,
    complete,
    divide,
    find_factor,
    multiply,
    remainder_of,
    subtract,
)
from exercises.questions.levels import CE2, CM, FIRST_EDITION, Level, Switch
from exercises.randomness import Stream
from exercises.topics.stories import setting_of, shape_of, tell
from exercises.topics.topic import Topic

# Every topic has this many different stories at each level.
IN_A_ROUND = 6
_TO_CHOOSE_FROM = 60

Draw = Callable[[Level, Stream], Calculation]
# Each of these has a range for CP, CE1, CE2 and CM. The largest numbers are round, since a child
# at a screen has no paper.
ByYear = tuple[range, range, range, range]
_PARTS = range(3, 16), range(12, 61), range(105, 480), range(1050, 9000, 50)
_GAPS = range(2, 10), range(4, 31), range(24, 180), range(250, 3000, 10)
_COUNTS = range(2, 5), range(2, 6), range(4, 10), range(4, 10)
_GROUP_SIZES = range(2, 6), range(3, 7), range(12, 36), range(35, 250, 5)
_QUOTIENTS = range(2, 5), range(3, 6), range(6, 10), range(12, 40)
_REPEATED = range(2, 5), range(3, 7), range(6, 26), range(25, 250, 25)


def parts(level: Level, stream: Stream) -> Calculation:
    first, second = _one_of(_PARTS, level, stream), _one_of(_PARTS, level, stream)
    return stream.choice((add(first, second), complete(first, first + second)))


def groups(level: Level, stream: Stream) -> Calculation:
    count, size, quotient = (
        _one_of(by, level, stream) for by in (_COUNTS, _GROUP_SIZES, _QUOTIENTS)
    )
    whole = count * quotient
    forms = [multiply(size, count), find_factor(count, whole), divide(whole, count)]
    if Switch.DIVISION in level.switches and count > 2:
        with_a_rest = whole + stream.between(2, count - 1)
        forms += [divide(with_a_rest, count), remainder_of(with_a_rest, count)]
    return stream.choice(forms)


def comparison(level: Level, stream: Stream) -> Calculation:
    lower = _one_of(_PARTS, level, stream)
    # An odd gap lets either telling come up among round numbers.
    gap = _one_of(_GAPS, level, stream) + stream.choice((0, 5))
    return subtract(lower + gap, lower)


def two_steps(level: Level, stream: Stream) -> Calculation:
    start, other, gap = (_one_of(by, level, stream) for by in (_PARTS, _PARTS, _GAPS))
    repeated = [_one_of(_REPEATED, level, stream)] * stream.between(3, 5)
    note = 50 if level.number < CE2 else 100 if level.number == CE2 else 1000
    whole = (sum(repeated) // note + 1) * note
    return stream.choice(
        (
            add(start, *repeated),
            add(start, start, gap),
            add(start, other, gap),
            subtract(whole, *repeated),
            subtract(start + other + gap, other, gap),
        )
    )


def is_about_groups(calculation: Calculation) -> bool:
    divisions = Operation.FACTOR, Operation.QUOTIENT, Operation.REMAINDER
    return calculation.operation in (Operation.PRODUCT, *divisions) and any(calculation.terms)


def by_edition(first_edition: Draw, later: Draw) -> Draw:
    """No number that a story tells ends in 1, which French and German would have to inflect."""

    def draw(level: Level, stream: Stream) -> Calculation:
        if level.edition == FIRST_EDITION:
            return first_edition(level, stream)
        while True:
            made = later(level, stream)
            if made.answer > 1 and all(number % 10 != 1 for number in made.terms):
                return made

    return draw


def varied_problems(topic: Topic, level: Level, stream: Stream, count: int) -> list[Calculation]:
    """Problems whose stories all have different settings, with as many shapes as possible."""
    offered = topic.make_several(_TO_CHOOSE_FROM, level, stream)
    chosen: list[Calculation] = []
    told: list[Message] = []

    def sameness(one: Calculation) -> tuple[bool, bool, int]:
        is_told = setting_of(tell(one, told)) in map(setting_of, told)
        return is_told, one in chosen, [*map(shape_of, chosen)].count(shape_of(one))

    for _ in range(count):
        chosen.append(min(offered, key=sameness))
        told.append(tell(chosen[-1], told))
    return chosen


def _one_of(by_year: ByYear, level: Level, stream: Stream) -> int:
    return stream.choice(by_year[min(level.number, CM)])
