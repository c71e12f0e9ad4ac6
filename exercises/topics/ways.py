"""How each procedure is taught: a nudge, a picture that leads to the answer, and the working."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from exercises.messages import Message, Text, say
from exercises.questions.calculations import Calculation, Operation, add, multiply, subtract
from exercises.questions.drawings import UNKNOWN, Bars, Blocks, Drawing, Groups, Hops
from exercises.questions.skills import LARGEST_FACT

MOST_HOPS = 3
MOST_TIMES_ADDED = 5
QUARTER = 25
THOUSAND = 1000


@dataclass(frozen=True)
class Way:
    nudge: Message
    drawing: Drawing
    caption: Message
    working: Sequence[Text]


def unit_of(number: int) -> int:
    """What a round number is counted in."""
    return 10 if number < 100 else 100


def place_values(number: int) -> list[int]:
    """40,305 → 40,000, 300 and 5."""
    digits = enumerate(map(int, reversed(str(number))))
    return [digit * 10**place for place, digit in digits if digit][::-1]


def start_and_move(calculation: Calculation) -> tuple[int, int]:
    """9 + 46 → 46, +9; 46 − 9 → 46, −9; 50 + 34 → 34, +50."""
    larger, smaller = max(calculation.terms), min(calculation.terms)
    if calculation.operation is Operation.DIFFERENCE:
        return larger, -smaller
    is_swapped = smaller > 10 and smaller % unit_of(smaller) and not larger % unit_of(larger)
    return (smaller, larger) if is_swapped else (larger, smaller)


def small_step(calculation: Calculation) -> Way:
    """A single hop would show nothing, so the one before it sets the pattern."""
    start, move = start_and_move(calculation)
    if abs(move) == 2:
        return _by_hops(calculation, say("way.count"), start, [move // 2] * 2)
    nudge = say("way.which_digit" if abs(move) == 10 else "way.count")
    return Way(nudge, _hops(start - move, [move] * 2), say("drawn.hops"), [calculation.solved])


def round_number(calculation: Calculation) -> Way:
    start, move = start_and_move(calculation)
    unit, sign = unit_of(abs(move)), 1 if move > 0 else -1
    hop = unit * -(-abs(move) // unit // MOST_HOPS)
    hops, rest = divmod(abs(move), hop)
    nudge = say("way.tens" if unit == 10 else "way.hundreds", number=abs(move))
    return _by_hops(calculation, nudge, start, [sign * one for one in [*[hop] * hops, rest] if one])


def near_ten(calculation: Calculation) -> Way:
    start, move = start_and_move(calculation)
    rounded = round(move, -1)
    key = "way.add_round" if move > 0 else "way.subtract_round"
    nudge = say(key, number=abs(move), round=abs(rounded))
    return _by_hops(calculation, nudge, start, [rounded, move - rounded])


def across_ten(calculation: Calculation) -> Way:
    start, move = start_and_move(calculation)
    first = -start % 10 if move > 0 else -(start % 10)
    nudge = say("way.stop_at_ten", ten=start + first)
    return _by_hops(calculation, nudge, start, [first, move - first])


def tens_then_units(calculation: Calculation) -> Way:
    start, move = start_and_move(calculation)
    nudge = say("way.tens_first", number=move)
    return _by_hops(calculation, nudge, start, [move - move % 10, move % 10])


def fill_the_ten(calculation: Calculation) -> Way:
    part = calculation.terms[0]
    working = dict.fromkeys([add(part % 10, calculation.answer).solved, calculation.solved])
    drawing = Blocks([[part % 10], [part // 10]] if 10 < part < 100 else [[part % 10]])
    return Way(say("way.fill_ten"), drawing, say("drawn.fill"), list(working))


def break_a_ten(calculation: Calculation) -> Way:
    tens, digit = calculation.terms
    drawing = _bars(calculation, [tens], [tens - 10, 10], [UNKNOWN, digit])
    working = _solved(subtract(10, digit), add(tens - 10, 10 - digit), calculation)
    return Way(say("way.break_ten", digit=digit), drawing, say("drawn.bars"), working)


def double_or_half(calculation: Calculation) -> Way:
    if calculation.operation is Operation.FACTOR:
        return half(calculation)
    number = calculation.terms[0]
    if number <= LARGEST_FACT:
        drawing = Blocks([[number, number]])
        return Way(say("way.double"), drawing, say("caption.ten_frame"), [calculation.solved])
    unit = unit_of(number)
    rest = number % unit
    if not rest:
        bars = _bars(calculation, [UNKNOWN], [number] * 2, [unit] * (2 * number // unit))
        nudge = say("way.tens" if unit == 10 else "way.hundreds", number=number)
        working = _solved(add(number // unit, number // unit), calculation)
        return Way(nudge, bars, say("drawn.bars"), working)
    head = number - rest
    bars = _bars(calculation, [UNKNOWN], [number] * 2, [head, head, rest, rest])
    working = _solved(add(head, head), add(rest, rest), add(2 * head, 2 * rest))
    return Way(say("way.double_parts", head=head, rest=rest), bars, say("drawn.bars"), working)


def half(calculation: Calculation) -> Way:
    """In additions, since halves come a year before the × sign."""
    whole, found = calculation.terms[1], calculation.answer
    unit = unit_of(whole)
    rest = whole % unit or whole % (2 * unit)
    if whole <= 20 or rest in (0, whole):
        nudge, bars = say("way.half", whole=whole), half_bars(calculation)
        return Way(nudge, bars, say("drawn.halves"), [add(found, found).solved])
    head = whole - rest
    large, small = head // 2, rest // 2
    bars = _bars(calculation, [head, rest], [large, small, large, small], [UNKNOWN] * 2)
    working = _solved(add(large, large), add(small, small), add(large, small))
    return Way(say("way.half_parts", head=head, rest=rest), bars, say("drawn.halves"), working)


def half_bars(calculation: Calculation) -> Bars:
    return _bars(calculation, [calculation.terms[1]], [UNKNOWN] * 2)


def times_ten(calculation: Calculation) -> Way | None:
    """Up to 10 × 10, the dice on the table show it better."""
    if max(calculation.terms) <= LARGEST_FACT:
        return None
    power = max(term for term in calculation.terms if term in (10, 100, THOUSAND))
    number = calculation.answer // power
    nudge = say({10: "way.times_10", 100: "way.times_100", THOUSAND: "way.times_1000"}[power])
    if len(place_values(number)) > 1:
        return _by_parts(calculation, nudge, number, power)
    count = int(str(number)[0]) if str(number)[0] != "1" else 10
    bars = _bars(calculation, [UNKNOWN], [calculation.answer // count] * count)
    return Way(nudge, bars, say("drawn.bars"), [calculation.solved])


def times_tens(calculation: Calculation) -> Way:
    """Whole tens or whole hundreds, times a digit."""
    number, digit = max(calculation.terms), min(calculation.terms)
    unit = unit_of(number)
    in_units = multiply(number // unit, digit)
    working = _solved(in_units, multiply(in_units.answer, unit))
    nudge = say("way.tens" if unit == 10 else "way.hundreds", number=number)
    return Way(nudge, _bars(calculation, [UNKNOWN], [number] * digit), say("drawn.bars"), working)


def half_of_ten_times(calculation: Calculation) -> Way:
    tenfold, found = multiply(max(calculation.terms), 10), calculation.answer
    bars = _bars(calculation, [tenfold], [UNKNOWN] * 2)
    nudge = say("way.times_5", number=tenfold.terms[0])
    return Way(nudge, bars, say("drawn.halves"), _solved(tenfold, add(found, found), calculation))


def ten_times_first(calculation: Calculation) -> Way:
    """6 × ? = 84: ten sixes, and then the sixes in 24."""
    face, whole = calculation.terms
    tenfold, further = multiply(face, 10), multiply(face, calculation.answer - 10)
    bars = _bars(calculation, [whole], [tenfold, further.answer])
    working = _solved(tenfold, subtract(whole, tenfold.answer), further, add(10, further.terms[1]))
    nudge = say("way.ten_times_first", face=face, whole=whole)
    return Way(nudge, bars, say("drawn.times_in_all", face=face), working)


def large_number(calculation: Calculation) -> Way:
    operation, (start, *rest) = calculation
    if len(rest) > 1:
        return _by_hops(calculation, say("way.each_its_place"), start, rest)
    if operation is Operation.COMPLEMENT:
        first = -start % (10 * THOUSAND)
        second, stop = calculation.answer - first, start + first
        bars = _bars(calculation, rest, [start, first, second])
        working = _solved(add(start, first), add(stop, second), add(first, second))
        return Way(say("way.stop_at_round", stop=stop), bars, say("drawn.two_pieces"), working)
    step, sign = rest[0], 1 if operation is Operation.SUM else -1
    unit = 10 ** (len(str(step)) - 1)
    first = step // unit // 2 * unit
    # A step of one unit cannot be cut in two, so the step before it sets the pattern.
    hops = (
        _hops(start, [sign * (step - first), sign * first])
        if first
        else _hops(start - sign * step, [sign * step] * 2)
    )
    in_thousands = Calculation(operation, (start // THOUSAND, step // THOUSAND))
    return Way(say("way.thousands"), hops, say("drawn.hops"), _solved(in_thousands, calculation))


def doubling(calculation: Calculation) -> Way:
    face, count = calculation.terms
    parts = [face * times for times in (1, 2, 4) if times < count]
    working = _solved(*(add(part, part) for part in parts), calculation)
    nudge = say("way.double_twice" if count == 4 else "way.double_thrice", number=face)
    if count == 4 and face <= LARGEST_FACT:
        pairs = Groups([[face] * 2] * 2, [str(2 * face)] * 2)
        return Way(nudge, pairs, say("drawn.pairs"), working)
    rows = [[part] * (face * count // part) for part in parts]
    return Way(nudge, _bars(calculation, *rows, [UNKNOWN]), say("drawn.doubling"), working)


def split_product(calculation: Calculation) -> Way:
    number, digit = max(calculation.terms), min(calculation.terms)
    nudge = say("way.split", head=number - number % 10, rest=number % 10, times=digit)
    return _by_parts(calculation, nudge, number, digit)


def quarters(calculation: Calculation) -> Way | None:
    """Every number is laid out in pieces of 25."""
    operation, numbers = calculation
    if operation in (Operation.PRODUCT, Operation.FACTOR):
        return _by_repeating(calculation, say("way.count_in", step=QUARTER))
    whole = max(*numbers, calculation.answer)
    pieces = [QUARTER] * (whole // QUARTER)
    working = list(dict.fromkeys(_solved(add(*pieces), calculation)))
    if operation is Operation.SUM:
        nudge = say("way.count_in", step=QUARTER)
        bars = _bars(calculation, [UNKNOWN], numbers, pieces)
    else:
        nudge = say("way.equal_shares", whole=whole, shares=len(pieces))
        # A row of 25s would give away a gap of 25.
        last: _Piece = QUARTER if calculation.answer > QUARTER else UNKNOWN
        bars = _bars(calculation, [whole], [*pieces[1:], last], [numbers[0], UNKNOWN])
    return Way(nudge, bars, say("drawn.bars"), working)


def minutes_in_an_hour(calculation: Calculation) -> Way | None:
    numbers = calculation.terms
    if calculation.operation is Operation.FACTOR:
        return _by_repeating(calculation, say("way.in_an_hour", minutes=numbers[0]))
    nudge = say("way.make_an_hour", times=min(numbers), minutes=max(numbers))
    return _by_repeating(calculation, nudge)


def problem(calculation: Calculation) -> Way:
    operation, numbers = calculation
    first, last = numbers[0], numbers[-1]
    nudge, caption = say("way.whole_or_part"), say("drawn.bars")
    if len(numbers) > 2:
        nudge = say("way.two_steps")
    elif operation is Operation.DIFFERENCE:
        nudge = say("way.who_has_more")
    elif operation is Operation.PRODUCT:
        nudge = say("way.equal_groups")
    elif operation is Operation.FACTOR:
        nudge, caption = say("way.equal_groups"), say("drawn.how_many", face=first)
    elif operation is Operation.REMAINDER:
        nudge, caption = say("way.story_rest"), say("drawn.story_rest", size=last)
    elif operation is Operation.QUOTIENT and first % last:
        nudge, caption = say("way.story_rest"), say("drawn.story_fit", size=last)
    elif operation is Operation.QUOTIENT:
        nudge = say("way.story_shares")
    return Way(nudge, problem_bars(calculation), caption, _problem_working(calculation))


def problem_bars(calculation: Calculation) -> Bars:
    """The whole of a problem, above its parts."""
    operation, numbers = calculation
    first, last = numbers[0], numbers[-1]
    match operation:
        case Operation.FACTOR:
            return _row_to_fill(calculation)
        case Operation.PRODUCT:
            return _bars(calculation, [UNKNOWN], [first] * last)
        case Operation.SUM:
            return _bars(calculation, [UNKNOWN], numbers)
        case Operation.COMPLEMENT:
            return _bars(calculation, [last], [first, UNKNOWN])
        case Operation.DIFFERENCE:
            return _bars(calculation, [first], [*numbers[1:], UNKNOWN])
        case Operation.QUOTIENT if first % last == 0:
            return _bars(calculation, [first], [UNKNOWN] * last)
    group, rest = last / first, first % last / first
    end = UNKNOWN if operation is Operation.REMAINDER else ""
    return Bars([[str(first)], [str(last), "…", end]], [[1.0], [group, 1 - group - rest, rest]])


def _problem_working(calculation: Calculation) -> list[Text]:
    operation, (first, *rest) = calculation
    last, found = rest[-1], calculation.answer
    if len(rest) > 1:
        step = _repeated(last, len(rest)) if len(set(rest)) == 1 else add(*rest)
        return _solved(step, Calculation(operation, (first, step.answer)))
    match operation:
        case Operation.PRODUCT:
            return _solved(_repeated(first, last))
        case Operation.FACTOR:
            times = say("way.so_many_times", times=found, face=first)
            return [_repeated(first, found).solved, times]
        case Operation.QUOTIENT if first % last == 0:
            return _solved(_repeated(found, last))
        case Operation.QUOTIENT | Operation.REMAINDER:
            full = multiply(last, first // last)
            return _solved(full, subtract(first, full.answer), calculation)
    return _solved(calculation)


def _repeated(number: int, times: int) -> Calculation:
    """A few small numbers are added, since a class may not have met the × sign."""
    is_short = number <= LARGEST_FACT and times <= MOST_TIMES_ADDED
    return add(*[number] * times) if is_short else multiply(number, times)


_Piece = int | str | Calculation


def _bars(calculation: Calculation, *rows: Sequence[_Piece]) -> Bars:
    def size(piece: _Piece) -> int:
        if isinstance(piece, Calculation):
            return piece.answer
        return calculation.answer if isinstance(piece, str) else piece

    def label(piece: _Piece) -> str:
        return piece.left_side if isinstance(piece, Calculation) else str(piece)

    whole = sum(map(size, rows[0]))
    shares = [[round(size(piece) / whole, 3) for piece in row] for row in rows]
    return Bars([list(map(label, row)) for row in rows], shares)


def _row_to_fill(factor: Calculation) -> Bars:
    (face, whole), share = factor.terms, 1 / factor.answer
    return Bars([[str(whole)], [str(face), "…"]], [[1.0], [share, 1 - share]])


def _by_repeating(calculation: Calculation, nudge: Message) -> Way | None:
    """The larger factor is the one repeated, so there is no way when it is the one asked."""
    operation, numbers = calculation
    if operation is Operation.PRODUCT:
        pieces = [max(numbers)] * min(numbers)
        bars, caption = _bars(calculation, [UNKNOWN], pieces), say("drawn.bars")
    elif numbers[0] > calculation.answer:
        pieces = [numbers[0]] * calculation.answer
        bars, caption = _row_to_fill(calculation), say("drawn.how_many", face=numbers[0])
    else:
        return None
    return Way(nudge, bars, caption, _solved(add(*pieces), calculation))


def _by_parts(calculation: Calculation, nudge: Message, number: int, times: int) -> Way:
    parts = [multiply(part, times) for part in place_values(number)]
    working = _solved(*parts, add(*(part.answer for part in parts)))
    return Way(nudge, _bars(calculation, [UNKNOWN], parts), say("drawn.bars"), working)


def _hops(start: int, moves: list[int]) -> Hops:
    stops = list(accumulate(moves, initial=start))
    return Hops(
        [*map(str, stops[:-1]), UNKNOWN],
        [f"{move:+}".replace("-", "−") for move in moves],
        [sorted(stops).index(stop) for stop in stops],
    )


def _by_hops(calculation: Calculation, nudge: Message, start: int, moves: list[int]) -> Way:
    steps = [
        add(at, to - at) if to > at else subtract(at, at - to)
        for at, to in pairwise(accumulate(moves, initial=start))
    ]
    return Way(nudge, _hops(start, moves), say("drawn.hops"), _solved(*steps))


def _solved(*steps: Calculation) -> list[Text]:
    return [step.solved for step in steps]
