"""What the sentences and pictures of the syllabus's topics claim. See `claims.py`."""

from math import prod

from exercises.questions.calculations import Operation
from exercises.questions.drawings import Bars, Blocks, Groups, Hops
from exercises.questions.question import Form, Kind
from tests.exercises.tutor.claims import does, numbers
from tests.exercises.tutor.story_claims import STORY_PROMPTS
from trainer_app.language.translation import words_in

SUM, PRODUCT, FACTOR = Operation.SUM, Operation.PRODUCT, Operation.FACTOR
DIFFERENCE, COMPLEMENT = Operation.DIFFERENCE, Operation.COMPLEMENT


def moves_by(q, *steps):
    return does(q, SUM, DIFFERENCE) and len(numbers(q)) == 2 and set(steps) & set(numbers(q))


def is_nearly(q, operation, number, round):
    is_near = round % 10 == 0 and round - number in (1, 2)
    return does(q, operation) and moves_by(q, number) and is_near


def is_half(q, whole):
    return does(q, FACTOR) and numbers(q) == (2, whole)


def is_story(q, *operations):
    return q.kind is Kind.PROBLEM and does(q, *operations)


def overshoots(q, typed, times):
    sign, extra = 1 if does(q, SUM) else -1, -min(numbers(q)) % 10
    return extra in (1, 2) and typed == q.answer + sign * times * extra


NUDGES = {
    "way.count": lambda q, typed: moves_by(q, 1, 2),
    "way.which_digit": lambda q, typed: moves_by(q, 10),
    "way.tens": lambda q, typed, number: number in numbers(q) and number % 10 == 0,
    "way.hundreds": lambda q, typed, number: number in numbers(q) and number % 100 == 0,
    "way.add_round": lambda q, typed, **said: is_nearly(q, SUM, **said),
    "way.subtract_round": lambda q, typed, **said: is_nearly(q, DIFFERENCE, **said),
    "way.stop_at_ten": lambda q, typed, ten: (
        ten % 10 == 0 and (max(numbers(q)) - ten) * (q.answer - ten) < 0
    ),
    "way.tens_first": lambda q, typed, number: (
        does(q, SUM) and moves_by(q, number) and number > 10 and number % 10
    ),
    "way.fill_ten": lambda q, typed: does(q, COMPLEMENT) and numbers(q)[0] % 10 + q.answer == 10,
    "way.break_ten": lambda q, typed, digit: (
        does(q, DIFFERENCE) and numbers(q)[0] % 10 == 0 and numbers(q)[1] == digit < 10
    ),
    "way.double": lambda q, typed: does(q, SUM) and numbers(q) == (q.answer / 2,) * 2,
    "way.double_parts": lambda q, typed, head, rest: 2 * head + 2 * rest == q.answer,
    "way.half": lambda q, typed, whole: is_half(q, whole),
    "way.half_parts": lambda q, typed, head, rest: (
        is_half(q, head + rest) and head % 2 == rest % 2 == 0
    ),
    "way.times_10": lambda q, typed: does(q, PRODUCT) and 10 in numbers(q),
    "way.times_100": lambda q, typed: does(q, PRODUCT) and 100 in numbers(q),
    "way.times_1000": lambda q, typed: does(q, PRODUCT) and 1000 in numbers(q),
    "way.times_5": lambda q, typed, number: does(q, PRODUCT) and number * 10 / 2 == q.answer,
    "way.ten_times_first": lambda q, typed, face, whole: (
        does(q, FACTOR) and numbers(q) == (face, whole) and 10 * face < whole
    ),
    "way.each_its_place": lambda q, typed: (
        does(q, SUM)
        and "".join(str(one).rstrip("0") for one in numbers(q)) == str(q.answer).replace("0", "")
    ),
    "way.stop_at_round": lambda q, typed, stop: (
        does(q, COMPLEMENT) and numbers(q)[0] < stop < numbers(q)[1] and stop % 10_000 == 0
    ),
    "way.thousands": lambda q, typed: (
        does(q, SUM, DIFFERENCE) and numbers(q)[0] > 1000 and numbers(q)[1] % 1000 == 0
    ),
    "nudge.halving_missed": lambda q, typed: 5 in numbers(q) and typed == 10 * max(numbers(q)),
    "nudge.ten_times_left_out": lambda q, typed: does(q, FACTOR) and typed + 10 == q.answer,
    "nudge.zeros_left_out": lambda q, typed: (
        typed < q.answer and str(typed).replace("0", "") == str(q.answer).replace("0", "")
    ),
    "nudge.wrong_rank": lambda q, typed: (
        abs(typed - numbers(q)[0]) in (numbers(q)[1] * 10, numbers(q)[1] / 10)
    ),
    "nudge.ten_too_many": lambda q, typed: does(q, COMPLEMENT) and typed > q.answer,
    "way.double_twice": lambda q, typed, number: number in numbers(q) and number * 4 == q.answer,
    "way.double_thrice": lambda q, typed, number: number in numbers(q) and number * 8 == q.answer,
    "way.split": lambda q, typed, head, rest, times: head * times + rest * times == q.answer,
    "way.count_in": lambda q, typed, step: (
        numbers(q) == (step, step * q.answer)
        if does(q, FACTOR)
        else q.answer % step == 0 and any(number % step == 0 for number in numbers(q))
    ),
    "way.equal_shares": lambda q, typed, whole, shares: (
        does(q, COMPLEMENT) and numbers(q)[1] == whole and q.answer % (whole / shares) == 0
    ),
    "way.make_an_hour": lambda q, typed, times, minutes: (
        does(q, PRODUCT) and {times, minutes} == set(numbers(q)) and times * minutes == 60
    ),
    "way.in_an_hour": lambda q, typed, minutes: does(q, FACTOR) and numbers(q) == (minutes, 60),
    "way.whole_or_part": lambda q, typed: is_story(q, SUM, COMPLEMENT),
    "way.equal_groups": lambda q, typed: is_story(q, PRODUCT, FACTOR),
    "way.who_has_more": lambda q, typed: is_story(q, DIFFERENCE),
    "way.two_steps": lambda q, typed: is_story(q, SUM, DIFFERENCE) and len(numbers(q)) > 2,
    "way.story_shares": lambda q, typed: (
        is_story(q, Operation.QUOTIENT) and numbers(q)[0] == numbers(q)[1] * q.answer
    ),
    "way.story_rest": lambda q, typed: (
        is_story(q, Operation.QUOTIENT, Operation.REMAINDER) and numbers(q)[0] % numbers(q)[1]
    ),
    "nudge.adjusted_wrong_way": lambda q, typed: overshoots(q, typed, 2),
    "nudge.forgot_to_adjust": lambda q, typed: overshoots(q, typed, 1),
    "nudge.wrong_place": lambda q, typed: any(
        abs(typed - start) in (move * 10, move / 10)
        for start, move in (numbers(q), numbers(q)[::-1])
    ),
    "nudge.wrong_operation": lambda q, typed: (
        typed in (max(numbers(q)) - min(numbers(q)), sum(numbers(q)), prod(numbers(q)))
    ),
    "nudge.zeros_miscounted": lambda q, typed: typed in (q.answer * 10, q.answer / 10),
    "nudge.part_left_as_is": lambda q, typed: max(numbers(q)) > 10 and max(numbers(q)) % 100,
    "nudge.doubling_missed": lambda q, typed: does(q, PRODUCT) and typed * 2 == q.answer,
    "nudge.gave_the_whole": lambda q, typed: q.form is Form.WRITTEN and typed == numbers(q)[1],
    "nudge.step_left_out": lambda q, typed: (
        is_story(q, SUM, DIFFERENCE)
        and len(numbers(q)) > 2
        and typed in (sum(numbers(q)[1:]), sum(numbers(q)[:2]), numbers(q)[0] - numbers(q)[1])
    ),
    "nudge.added_for_more": lambda q, typed: (
        "more" in words_in("en").of(q.prompt) and typed == sum(numbers(q))
    ),
    "nudge.number_from_the_story": lambda q, typed: q.kind is Kind.PROBLEM and typed in numbers(q),
}


def worth(q, label):
    return q.answer if label == "?" else prod(map(int, label.split(" × ")))


def hops_to_the_answer(q, d):
    stops = [worth(q, stop) for stop in d.stops]
    moves = [int(move.replace("−", "-")) for move in d.moves]
    return (
        d.stops[-1] == "?"
        and q.answer not in stops[:-1]
        and min(stops) >= 0
        and set(stops) & set(numbers(q))
        and [stop + move for stop, move in zip(stops, moves, strict=False)] == stops[1:]
        and [sorted(stops)[rank] for rank in d.ranks] == stops
    )


def rows_are_equal(q, d):
    rows = [[worth(q, label) for label in row] for row in d.rows]
    return (
        len({sum(row) for row in rows}) == 1
        and any("?" in row for row in d.rows)
        and d.shares == [[round(piece / sum(row), 3) for piece in row] for row in rows]
    )


def leaves_a_rest(q, d, size, end):
    whole, shares = numbers(q)[0], d.shares[1]
    pieces = [round(share * whole) for share in shares]
    is_to_scale = pieces == [size, whole // size * size - size, whole % size]
    return numbers(q)[1] == size and d.rows == [[str(whole)], [str(size), "…", end]] and is_to_scale


CAPTIONS = {
    "drawn.story_fit": (Bars, lambda q, d, size: leaves_a_rest(q, d, size, "")),
    "drawn.story_rest": (Bars, lambda q, d, size: leaves_a_rest(q, d, size, "?")),
    "drawn.hops": (Hops, hops_to_the_answer),
    "drawn.fill": (Blocks, lambda q, d: does(q, COMPLEMENT) and d.places[0] == [10 - q.answer]),
    "drawn.bars": (Bars, rows_are_equal),
    "drawn.halves": (Bars, lambda q, d: rows_are_equal(q, d) and d.rows[-1] == ["?", "?"]),
    "drawn.pairs": (
        Groups,
        lambda q, d: d.groups == [[q.answer / 4] * 2] * 2 and d.labels == [str(q.answer // 2)] * 2,
    ),
    "drawn.doubling": (
        Bars,
        lambda q, d: rows_are_equal(q, d) and list(map(len, d.rows)) in ([4, 2, 1], [8, 4, 2, 1]),
    ),
    "drawn.two_pieces": (
        Bars,
        lambda q, d: (
            [int(row[0]) for row in d.rows] == [numbers(q)[1], numbers(q)[0]]
            and int(d.rows[1][-2]) + int(d.rows[1][-1]) == q.answer
        ),
    ),
    "drawn.times_in_all": (
        Bars,
        lambda q, d, face: (
            d.rows[0] == [str(face * q.answer)]
            and all(worth(q, piece) % face == 0 for piece in d.rows[1])
            and sum(worth(q, piece) for piece in d.rows[1]) == face * q.answer
        ),
    ),
    "drawn.how_many": (
        Bars,
        lambda q, d, face: d.rows == [[str(face * q.answer)], [str(face), "…"]],
    ),
}

SOLUTIONS = {"way.so_many_times": lambda q, times, face: numbers(q) == (face, times * face)}

PROMPTS = {
    "in_words.half": is_half,
    "in_words.take_away": lambda q: does(q, DIFFERENCE),
    **STORY_PROMPTS,
}
