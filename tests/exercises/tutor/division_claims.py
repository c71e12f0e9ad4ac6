"""What the sentences and pictures of division in the head claim. See `claims.py`."""

from math import prod

from exercises.questions.calculations import Operation
from exercises.questions.drawings import Bars, Groups
from tests.exercises.tutor.claims import does, numbers

QUOTIENT, REMAINDER = Operation.QUOTIENT, Operation.REMAINDER


def asks(q, operation, dividend, divisor):
    return does(q, operation) and numbers(q) == (dividend, divisor)


def rest(q):
    return numbers(q)[0] % numbers(q)[1]


NUDGES = {
    "way.find_in_table": lambda q, typed, dividend, divisor: (
        asks(q, QUOTIENT, dividend, divisor) and divisor * q.answer == dividend
    ),
    "way.nearest_in_table": lambda q, typed, dividend, divisor: (
        asks(q, QUOTIENT, dividend, divisor) and 0 < dividend - divisor * q.answer < divisor
    ),
    "way.easy_piece": lambda q, typed, dividend, divisor, first: (
        asks(q, QUOTIENT, dividend, divisor) and first < dividend and first % divisor == 0
    ),
    "way.count_tens": lambda q, typed, dividend: asks(q, QUOTIENT, dividend, 10),
    "way.count_hundreds": lambda q, typed, dividend: asks(q, QUOTIENT, dividend, 100),
    "way.take_the_groups": lambda q, typed, **said: asks(q, REMAINDER, **said),
    "nudge.group_left_in_remainder": lambda q, typed: (
        does(q, REMAINDER)
        and typed >= numbers(q)[1]
        and (numbers(q)[0] - typed) % numbers(q)[1] == 0
    ),
    "nudge.counted_to_next_multiple": lambda q, typed: (
        does(q, REMAINDER) and rest(q) + typed == numbers(q)[1]
    ),
    "nudge.quotient_remainder_swapped": lambda q, typed: (
        {typed, q.answer} == set(divmod(*numbers(q)))
    ),
    "nudge.divisor_given_back": lambda q, typed: does(q, QUOTIENT) and typed == numbers(q)[1],
    "nudge.divisor_taken_away": lambda q, typed: (
        does(q, QUOTIENT) and typed + numbers(q)[1] == numbers(q)[0]
    ),
}


def lower_row(q, d, divisor):
    """Its pieces, if the row above is the dividend and they add up to it."""
    whole, pieces = (
        [prod(map(int, label.replace("?", str(q.answer)).split(" × "))) for label in row]
        for row in d.rows
    )
    assert (*whole, divisor) == numbers(q)
    assert sum(pieces) == whole[0]
    assert d.shares == [[1], [round(piece / whole[0], 3) for piece in pieces]]
    return pieces


def counts_dice(q, d, divisor):
    dice = [die for [die] in d.groups]
    so_far = [
        str(sum(dice[:at])) if die == divisor else f"+{die}" for at, die in enumerate(dice, 1)
    ]
    is_whole = (sum(dice), divisor) == numbers(q)
    return is_whole and dice.count(divisor) == q.answer and d.labels == so_far


def shows_what_is_left(q, d, divisor):
    left = [piece for piece in lower_row(q, d, divisor) if piece % divisor]
    return left == [q.answer] * d.rows[1].count("?") and bool(left) == bool(q.answer)


CAPTIONS = {
    "drawn.count_the_groups": (Groups, counts_dice),
    "drawn.pieces": (
        Bars,
        lambda q, d, divisor: sum(one // divisor for one in lower_row(q, d, divisor)) == q.answer,
    ),
    "drawn.one_piece": (
        Bars,
        lambda q, d, divisor: lower_row(q, d, divisor) and d.rows[1][0] == f"{divisor} × ?",
    ),
    "drawn.left_over": (Bars, shows_what_is_left),
}

PROMPTS = {
    "ask.quotient": lambda q: does(q, QUOTIENT),
    "ask.remainder": lambda q: does(q, REMAINDER),
    "in_words.remainder": lambda q, **said: asks(q, REMAINDER, **said),
}
