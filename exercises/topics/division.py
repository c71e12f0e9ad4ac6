"""Division in the head: the tables read backwards, remainders, and their help and mistakes."""

from exercises.messages import Message, Text, say
from exercises.questions.calculations import (
    Calculation,
    Operation,
    add,
    divide,
    multiply,
    remainder_of,
    subtract,
)
from exercises.questions.drawings import UNKNOWN, Bars, Groups
from exercises.questions.levels import CE1, CE2, Level, Switch
from exercises.questions.skills import LARGEST_FACT, Skill, skill_of
from exercises.randomness import Stream
from exercises.topics.topic import Nature, Topic
from exercises.topics.ways import Way

DIVISIONS = (Operation.QUOTIENT, Operation.REMAINDER)
# Dividing by 1, or a number by itself, proves nothing of the tables.
FACTORS = range(2, LARGEST_FACT + 1)
TABLE_DIVISIONS = tuple(divide(one * other, one) for one in FACTORS for other in FACTORS)
_MOST_PIECES = 5
_SHARE_ASKING_THE_REMAINDER = 0.6


def division_way(calculation: Calculation) -> Way:
    """The help for any quotient or remainder that is found in the head, whatever its size."""
    if calculation.operation is Operation.REMAINDER:
        return _what_is_left(calculation)
    if calculation.answer <= LARGEST_FACT:
        return _from_the_table(calculation)
    return _piece_by_piece(calculation)


def _from_the_table(calculation: Calculation) -> Way:
    """One die for each time that the divisor fits, with the points so far under it."""
    dividend, divisor = calculation.terms
    quotient, rest = divmod(dividend, divisor)
    dice = [divisor] * quotient + [rest] * bool(rest)
    labels = [str(divisor * count) for count in range(1, quotient + 1)] + [f"+{rest}"] * bool(rest)
    key = "way.nearest_in_table" if rest else "way.find_in_table"
    return Way(
        say(key, dividend=dividend, divisor=divisor),
        Groups([[die] for die in dice], labels),
        say("drawn.count_the_groups", divisor=divisor),
        [*_checked(dividend, divisor), calculation.solved],
    )


def _piece_by_piece(calculation: Calculation) -> Way:
    """One piece for each digit of the quotient: 347 by 3 is 300, 30 and 15, and 2 are left."""
    dividend, divisor = calculation.terms
    parts, rest = _by_place(calculation.answer), dividend % divisor
    pieces = [divisor * part for part in parts]
    working: list[Text] = [multiply(divisor, part).solved for part in parts]
    working += [add(*parts).solved] * (len(parts) > 1)
    caption = say("drawn.pieces" if len(parts) > 1 else "drawn.one_piece", divisor=divisor)
    rows = [[dividend], [*pieces, *[rest] * bool(rest)]]
    labels = [list(map(str, row)) for row in rows]
    if len(parts) == 1:
        labels[1][0] = f"{divisor} × {UNKNOWN}"
    bars = Bars(labels, _shares(rows))
    return Way(_first_piece(calculation), bars, caption, [*working, calculation.solved])


def _first_piece(calculation: Calculation) -> Message:
    dividend, divisor = calculation.terms
    if divisor in (10, 100):
        return say("way.count_tens" if divisor == 10 else "way.count_hundreds", dividend=dividend)
    head, *others = _by_place(calculation.answer)
    first = divisor * (head if others else int(str(head)[0]))
    return say("way.easy_piece", divisor=divisor, first=first, dividend=dividend)


def _what_is_left(calculation: Calculation) -> Way:
    dividend, divisor = calculation.terms
    quotient, rest = divmod(dividend, divisor)
    is_short = quotient <= _MOST_PIECES
    pieces = [divisor] * quotient if is_short else [dividend - rest]
    labels = list(map(str, pieces)) if is_short else [f"{divisor} × {quotient}"]
    shares = _shares([[dividend], [*pieces, *[rest] * bool(rest)]])
    return Way(
        say("way.take_the_groups", dividend=dividend, divisor=divisor),
        Bars([[str(dividend)], [*labels, *[UNKNOWN] * bool(rest)]], shares),
        say("drawn.left_over", divisor=divisor),
        [
            multiply(divisor, quotient).solved,
            subtract(dividend, dividend - rest).solved,
            calculation.solved,
        ],
    )


def _checked(dividend: int, divisor: int) -> list[str]:
    product = multiply(divisor, dividend // divisor)
    steps = [product, subtract(dividend, product.answer)] if dividend % divisor else [product]
    return [step.solved for step in steps]


def _by_place(number: int) -> list[int]:
    """105 → 100, 5."""
    digits = str(number)
    return [int(one) * 10 ** (len(digits) - at) for at, one in enumerate(digits, 1) if one != "0"]


def _shares(rows: list[list[int]]) -> list[list[float]]:
    return [[round(piece / sum(row), 3) if piece else 1.0 for piece in row] for row in rows]


# A rule's name goes into answers files, so it never changes.
def group_left_in_remainder(calculation: Calculation) -> set[int]:
    """27 by 6 leaves → 9, or 15: a remainder that still holds the divisor."""
    dividend, divisor = calculation.terms
    if calculation.operation is not Operation.REMAINDER:
        return set()
    return set(range(calculation.answer + divisor, dividend, divisor)[:2])


def counted_to_next_multiple(calculation: Calculation) -> set[int]:
    """26 by 6 leaves → 4, which is what 26 lacks to make 30."""
    applies = calculation.operation is Operation.REMAINDER and calculation.answer
    return {calculation.terms[1] - calculation.answer} if applies else set()


def quotient_remainder_swapped(calculation: Calculation) -> set[int]:
    """44 by 6 leaves → 7; 6 fits in 44 → 2 times."""
    dividend, divisor = calculation.terms
    return set(divmod(dividend, divisor))


def divisor_given_back(calculation: Calculation) -> set[int]:
    """54 ÷ 6 → 6."""
    return {calculation.terms[1]} if calculation.operation is Operation.QUOTIENT else set()


def divisor_taken_away(calculation: Calculation) -> set[int]:
    """24 ÷ 6 → 18."""
    dividend, divisor = calculation.terms
    return {dividend - divisor} if calculation.operation is Operation.QUOTIENT else set()


def is_division_fact(calculation: Calculation) -> bool:
    if skill_of(calculation) is not Skill.DIVISION_FACTS:
        return False
    return calculation.terms[1] <= LARGEST_FACT and 1 <= calculation.answer <= LARGEST_FACT


def _divisor(level: Level, stream: Stream) -> int:
    return stream.choice([table for table in level.tables if table in FACTORS])


def _division_fact(level: Level, stream: Stream) -> Calculation:
    divisor = _divisor(level, stream)
    return divide(divisor * stream.choice(FACTORS), divisor)


def _with_a_remainder(level: Level, stream: Stream) -> Calculation:
    """Now and then nothing is left, since 0 is a remainder too."""
    divisor = _divisor(level, stream)
    dividend = divisor * stream.between(2, LARGEST_FACT - 1)
    if stream.fraction() >= _SHARE_ASKING_THE_REMAINDER:
        return divide(dividend + stream.between(1, divisor - 1), divisor)
    return remainder_of(dividend + stream.between(stream.between(0, 1), divisor - 1), divisor)


DIVISION_TOPICS = (
    Topic(
        Skill.DIVISION_FACTS.value, 38, say("practice.division_facts"), Nature.FACTS, "24 ÷ 6",
        _division_fact, is_division_fact, CE1, Switch.DIVISION, division_way,
        (divisor_given_back, divisor_taken_away), (Skill.DIVISION_FACTS,), edition=2,
    ),
    Topic(
        Skill.REMAINDERS.value, 39, say("practice.remainders"), Nature.GAME, "27 ÷ 6",
        _with_a_remainder, lambda one: skill_of(one) is Skill.REMAINDERS, CE2, Switch.DIVISION,
        division_way,
        (group_left_in_remainder, quotient_remainder_swapped, counted_to_next_multiple),
        (Skill.REMAINDERS,), edition=2,
    ),
)  # fmt: skip
