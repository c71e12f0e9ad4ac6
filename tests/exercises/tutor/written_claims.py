"""What the help of the written methods claims, by plain arithmetic on the whole numbers."""

import re
from itertools import product

from exercises.questions.calculations import Operation, add, divide, multiply, subtract
from exercises.questions.drawings import Bars, Blocks, Crossed, NumberLine
from exercises.questions.levels import Switch
from exercises.questions.question import asked_again, written_question
from tests.exercises.tutor.claims import column_total, does, in_columns, numbers

METHODS = (frozenset(), frozenset({Switch.TEN_TO_BOTH}))
HARD_CASES = (
    *(subtract(*pair) for pair in ((503, 128), (1000, 1), (105, 98), (44, 44), (999_999, 9))),
    *(multiply(*pair) for pair in ((407, 6), (47, 26), (47, 20), (120, 3), (7, 12), (0, 3))),
    *(divide(*pair) for pair in ((816, 4), (8001, 8), (61, 3), (9, 4), (3, 4), (999_999, 7))),
    *(add(*terms) for terms in ((4587, 2938), (99_999, 1), (1200, 35, 9))),
)


def hard_cases():
    for calculation, switches in product(HARD_CASES, METHODS):
        yield (question := written_question(calculation, switches))
        if 0 not in calculation.terms:
            yield asked_again(question)


def one_digit_off(q):
    """A wrong answer for each place of the answer, and for the place beyond."""
    wrong = {q.answer + 3 * 10**place for place in range(len(str(q.answer)) + 1)}
    return {number for number in wrong if number < 10**6} if in_columns(q) else set()


def power(place):
    return 10 ** int(place.key.removeprefix("place."))


def digits(q, place):
    return tuple(number // power(place) % 10 for number in numbers(q))


def borrows_below(q, unit):
    return numbers(q)[0] % unit < numbers(q)[1] % unit


def owes(q, place):
    return borrows_below(q, power(place))


def borrows(q, place):
    return borrows_below(q, power(place) * 10)


def some_borrow(q):
    return subtracts(q) and any(borrows_below(q, 10**at) for at in range(1, 6))


def subtracts(q):
    return in_columns(q) and does(q, Operation.DIFFERENCE)


def multiplies(q):
    return in_columns(q) and does(q, Operation.PRODUCT)


def divides(q):
    return in_columns(q) and does(q, Operation.QUOTIENT)


def is_first_wrong(q, typed, place):
    if typed is None:
        return power(place) == 1
    gap = typed - q.answer
    return gap % power(place) == 0 != gap % (power(place) * 10)


def carried_into(q, unit, times):
    return numbers(q)[0] % unit * times // unit


def product_carries(q):
    units = [10**at for at in range(1, len(str(numbers(q)[0])))]
    pairs = product(units, map(int, str(numbers(q)[1])))
    return multiplies(q) and any(carried_into(q, unit, times) for unit, times in pairs)


def asks_a_product(q, typed, place, top, times, has_carry):
    """The last product is written whole, so it also answers for the digit to its left."""
    is_last = power(place) * 10 > numbers(q)[0] and typed is not None
    is_due = is_first_wrong(q, typed, place) or (is_last and (typed - q.answer) % power(place) == 0)
    return (
        multiplies(q)
        and is_due
        and (top, times) == (digits(q, place)[0], numbers(q)[1])
        and bool(carried_into(q, power(place), times)) == has_carry
    )


def asks_a_column(q, typed, place, top, bottom):
    return subtracts(q) and is_first_wrong(q, typed, place) and (top, bottom) == digits(q, place)


def shared_at(q, unit):
    dividend, divisor = numbers(q)
    return dividend // unit - q.answer // (unit * 10) * 10 * divisor


def asks_a_share(q, typed, place, shared, divisor):
    unit, given = power(place), typed or 0
    is_due = given // (unit * 10) == q.answer // (unit * 10)
    is_wrong = typed is None or given // unit != q.answer // unit
    return is_due and is_wrong and (shared, divisor) == (shared_at(q, unit), numbers(q)[1])


def crosses_a_zero(q):
    larger = numbers(q)[0]
    return any(borrows_below(q, 10**at) and not larger // 10**at % 10 for at in range(1, 6))


def hands_on(q):
    dividend, divisor = numbers(q)
    return any(dividend // 10**at % divisor for at in range(1, len(str(q.answer))))


def without_zeros(number):
    return str(number).replace("0", "")


NUDGES = {
    "nudge.borrow_across_zero": lambda q, typed: (
        subtracts(q) and not q.ten_to_both and crosses_a_zero(q) and typed > q.answer
    ),
    "nudge.forgot_borrow": lambda q, typed: some_borrow(q) and not q.ten_to_both,
    "nudge.zero_for_too_small": lambda q, typed: some_borrow(q),
    "nudge.needless_borrow": lambda q, typed: (
        subtracts(q)
        and str(q.answer - typed).rstrip("0") == "1"
        and not borrows_below(q, q.answer - typed)
    ),
    "nudge.row_not_shifted": lambda q, typed: (
        multiplies(q) and q.answer - typed == numbers(q)[0] * (numbers(q)[1] // 10) * 9
    ),
    "nudge.row_left_out": lambda q, typed: (
        multiplies(q)
        and numbers(q)[1] > 10
        and numbers(q)[0] * (numbers(q)[1] % 10) in (typed, q.answer - typed)
    ),
    "nudge.forgot_product_carry": lambda q, typed: product_carries(q) and typed < q.answer,
    "nudge.product_carry_written": lambda q, typed: product_carries(q) and typed > q.answer,
    "nudge.carry_added_first": lambda q, typed: product_carries(q) and typed > q.answer,
    "nudge.quotient_zero_missing": lambda q, typed: (
        divides(q) and typed < q.answer and without_zeros(typed) == without_zeros(q.answer)
    ),
    "nudge.remainder_not_passed_on": lambda q, typed: divides(q) and hands_on(q),
    "nudge.remainder_over_divisor": lambda q, typed: (
        divides(q) and (typed == q.answer - 1 or str(typed) < str(q.answer))
    ),
    "nudge.division_unfinished": lambda q, typed: (
        divides(q) and typed == numbers(q)[0] // 10 // numbers(q)[1]
    ),
    "hint.borrow_below": lambda q, typed: some_borrow(q) and q.ten_to_both,
    "hint.top_minus_bottom": lambda q, typed: some_borrow(q) and not q.ten_to_both,
    "hint.up_to_the_top": lambda q, typed: some_borrow(q) and q.ten_to_both,
    "hint.look_at_the_sign": lambda q, typed: (
        in_columns(q) and not does(q, Operation.SUM) and typed == sum(numbers(q))
    ),
    "hint.quotient_length": lambda q, typed: divides(q) and len(str(typed)) != len(str(q.answer)),
    "hint.share": asks_a_share,
    "hint.take": lambda q, typed, **said: (
        asks_a_column(q, typed, **said) and not owes(q, said["place"])
    ),
    "hint.take_after_borrow": lambda q, typed, **said: (
        asks_a_column(q, typed, **said) and owes(q, said["place"])
    ),
    "hint.too_many_digits": lambda q, typed: len(str(typed)) > len(str(q.answer)),
    "hint.add_column_again": lambda q, typed, place: (
        in_columns(q) and does(q, Operation.SUM) and is_first_wrong(q, typed, place)
    ),
    "hint.rows": lambda q, typed: multiplies(q) and numbers(q)[1] > 9,
    "hint.check_rows": lambda q, typed, place: (
        multiplies(q) and numbers(q)[1] > 9 and is_first_wrong(q, typed, place)
    ),
    "hint.times": lambda q, typed, **said: asks_a_product(q, typed, **said, has_carry=False),
    "hint.times_then_carry": lambda q, typed, **said: asks_a_product(
        q, typed, **said, has_carry=True
    ),
}

# The method, whether the column owes, and whether it borrows.
BORROWS = {
    "borrow.gets": (False, False, True),
    "borrow.gets_past_zero": (False, False, True),
    "borrow.gives": (False, True, False),
    "borrow.gets_and_gives": (False, True, True),
    "borrow.above": (True, False, True),
    "borrow.below": (True, True, False),
    "borrow.below_and_above": (True, True, True),
}


def opens(q, opening, top, bottom):
    """The opening tells how the column's digits become `top` and `bottom`."""
    said, place = opening.values, opening.values["place"]
    above, below = digits(q, place)
    case = (q.ten_to_both, owes(q, place), borrows(q, place))
    assert case == BORROWS.get(opening.key, (q.ten_to_both, False, False))
    if opening.key in ("borrow.gets", "borrow.gets_past_zero"):
        assert opening.key.endswith("zero") == (numbers(q)[0] // (power(place) * 10) % 10 == 0)
    assert (said.get("digit", top), said.get("becomes", above)) == (above, top)
    assert (said.get("lower", bottom), said.get("raised", below)) == (below, bottom)
    assert bottom == below + (q.ten_to_both and owes(q, place))
    return subtracts(q) and top - bottom == q.answer // power(place) % 10


def products_in(d):
    return [tuple(map(int, label.split(" × "))) for label in d.rows[1]]


def makes_the_product(q, d, kept):
    """Every piece keeps one of the two numbers, and takes one digit of the other."""
    pairs = products_in(d)
    return (
        d.rows[0] == ["?"]
        and sum(one * other for one, other in pairs) == q.answer
        and all(pair[kept] == numbers(q)[kept] for pair in pairs)
        and all(len(without_zeros(pair[1 - kept])) <= 1 for pair in pairs)
    )


def shares_out(q, d, divisor, left=0):
    pieces = list(map(int, d.rows[1]))
    shared = pieces[:-1] if left else pieces
    return (
        (sum(pieces), divisor) == numbers(q)
        and d.rows[0] == [str(sum(pieces))]
        and left == sum(pieces) % divisor == sum(pieces) - sum(shared)
        and all(piece % divisor == 0 for piece in shared)
    )


def counts_a_column(q, d, place, has_carry):
    total = column_total(q, place)
    return sum(d.places[0]) == total and (total > sum(digits(q, place))) == has_carry


CAPTIONS = {
    "caption.column": (Blocks, lambda q, d, place: counts_a_column(q, d, place, False)),
    "caption.column_and_carry": (Blocks, lambda q, d, place: counts_a_column(q, d, place, True)),
    "caption.count_up": (
        NumberLine,
        lambda q, d, opening, top, bottom: (
            opens(q, opening, top, bottom) and q.ten_to_both and d.stops == [bottom, top]
        ),
    ),
    "caption.cross_out": (
        Crossed,
        lambda q, d, opening, top, bottom: (
            opens(q, opening, top, bottom)
            and (d.own + d.received, d.crossed) == (top, bottom)
            and bool(d.received) == borrows(q, opening.values["place"])
            and 0 <= d.own <= 9
        ),
    ),
    "caption.rows": (Bars, lambda q, d: makes_the_product(q, d, 0) and len(d.rows[1]) > 1),
    "caption.parts": (Bars, lambda q, d: makes_the_product(q, d, 1)),
    "caption.share_parts": (Bars, shares_out),
    "caption.share_parts_but": (Bars, shares_out),
}


def is_taken(q, opening, top, bottom, digit):
    return opens(q, opening, top, bottom) and digit == top - bottom


def flattened(steps):
    """The numbers of each step: the digit, the multiplier, their product, the carry, the total."""
    if isinstance(steps, str):
        top, times, bare = map(int, re.findall("[0-9]+", steps))
        return [(top, times, bare, 0, bare)]
    if steps.key == "step.then":
        return flattened(steps.values["first"]) + flattened(steps.values["second"])
    return [
        (*flattened(steps.values["working"])[0][:3], steps.values["carried"], steps.values["total"])
    ]


def step_at(q, unit, times):
    top, carried = numbers(q)[0] // unit % 10, carried_into(q, unit, times)
    return top, times, top * times, carried, top * times + carried


def is_a_row(q, part, steps, row, unit):
    number, multiplier = numbers(q)
    times = multiplier // unit % 10
    expected = [step_at(q, 10**at, times) for at in range(len(str(number)))]
    return (part, row) == (times * unit, number * part) and flattened(steps) == expected


def is_a_column(q, place, working, digit, carry):
    if does(q, Operation.SUM):
        total = column_total(q, place)
        assert int(working.split("=")[-1]) == total
    else:
        step = step_at(q, power(place), numbers(q)[1])
        assert flattened(working) == [step]
        total = step[-1]
    return in_columns(q) and digit == total % 10 and carry in (0, total // 10)


def goes_into(q, shared, divisor, digit, left):
    return divides(q) and divisor == numbers(q)[1] and (digit, left) == divmod(shared, divisor)


def is_brought_down(q, digit, fits):
    units = [10**at for at in range(len(str(q.answer)) - 1)]
    steps = [(numbers(q)[0] // unit % 10, shared_at(q, unit)) for unit in units]
    return (digit, fits.values["shared"]) in steps and goes_into(q, **fits.values)


SOLUTIONS = {
    "solution.column": is_a_column,
    "solution.column_with_carry": lambda q, **said: is_a_column(q, **said) and said["carry"],
    "solution.taken": lambda q, **said: is_taken(q, **said) and not q.ten_to_both,
    "solution.counted_up": lambda q, **said: is_taken(q, **said) and q.ten_to_both,
    "solution.row": lambda q, **said: is_a_row(q, **said, unit=1),
    "solution.shifted_row": lambda q, **said: is_a_row(q, **said, unit=10),
    "solution.first_share": lambda q, shared, fits: (
        shared == fits.values["shared"] == shared_at(q, 10 ** (len(str(q.answer)) - 1))
        and goes_into(q, **fits.values)
    ),
    "solution.bring_down": is_brought_down,
}

PROMPTS = {"prompt.from_the_left": divides, "prompt.again_from_the_left": divides}
