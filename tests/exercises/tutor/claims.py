"""What each sentence and picture of help claims, written apart from the code that chooses them.

A claim takes the question, the typed number and the message's values. A message with no claim
fails the test, so whoever adds one must say here when it is true.
"""

from itertools import accumulate, chain, pairwise

from exercises.questions.calculations import Operation
from exercises.questions.drawings import Blocks, Groups, Hand, Ladder, NumberLine
from exercises.questions.question import Form
from exercises.yams.rule_texts import box_name, box_needs
from exercises.yams.rules import Count, Figure
from exercises.yams.scoring import bonus_points, score, shows_figure

GAPS = (Operation.DIFFERENCE, Operation.COMPLEMENT)
POWERS = (10, 100, 1000, 10_000, 100_000)


def numbers(q):
    return q.calculation.terms


def does(q, *operations):
    return q.calculation.operation in operations


def in_columns(q):
    return q.form is Form.COLUMNS


def from_the_units(q):
    return in_columns(q) and not does(q, Operation.QUOTIENT)


def rule_is_shown(q):
    return q.box and q.form is Form.HIDDEN


def has_a_figure(q):
    return rule_is_shown(q) and q.box.figure not in (Figure.FACE, Figure.ANY)


def repeats(q):
    if does(q, Operation.PRODUCT):
        return numbers(q)[1] >= 2
    return does(q, Operation.SUM) and len(numbers(q)) >= 2 and len(set(numbers(q))) == 1


def adds_every_die(q):
    return q.dice and sorted(numbers(q)[: len(q.dice)]) == sorted(q.dice)


def units_make_a_ten(q):
    return does(q, Operation.SUM) and sum(number % 10 for number in numbers(q)) >= 10


def has_a_carry(q):
    return any(sum(number % power for number in numbers(q)) >= power for power in POWERS)


def scores(q):
    return score(q.box, q.dice, q.given)


def is_there(q):
    return shows_figure(q.box, q.dice, q.given)


def compares(q, figure, total):
    return q.box.figure is figure and q.given is not None and total == sum(q.dice)


NUDGES = {
    "nudge.figure_not_there": lambda q, typed: has_a_figure(q) and not is_there(q),
    "nudge.figure_missed": lambda q, typed: has_a_figure(q) and is_there(q) and typed == 0,
    "nudge.summed_fixed_box": lambda q, typed: rule_is_shown(q) and q.box.count is Count.NONE,
    "nudge.forgot_extra_points": lambda q, typed: (
        rule_is_shown(q) and typed + q.box.points == scores(q)
    ),
    "nudge.written_as_said": lambda q, typed: len(str(typed)) > len(str(q.answer)) >= 2,
    "nudge.carry_written": lambda q, typed: in_columns(q) and has_a_carry(q),
    "nudge.forgot_carry": lambda q, typed: in_columns(q) and has_a_carry(q) and typed < q.answer,
    "nudge.misaligned": lambda q, typed: len({len(str(number)) for number in numbers(q)}) > 1,
    "nudge.smaller_from_larger": lambda q, typed: does(q, *GAPS),
    "nudge.count_or_face": lambda q, typed: q.dice and repeats(q),
    "nudge.added_instead": lambda q, typed: repeats(q) and typed == sum(numbers(q)),
    "nudge.table_neighbour": lambda q, typed: repeats(q) and abs(typed - q.answer) in numbers(q),
    "nudge.summed_all_dice": lambda q, typed: q.box and typed == sum(q.dice) != q.answer,
    "nudge.matching_only": lambda q, typed: adds_every_die(q) and len(set(q.dice)) > 1,
    "nudge.die_left_out": lambda q, typed: adds_every_die(q) and q.answer - typed in q.dice,
    "nudge.die_counted_twice": lambda q, typed: adds_every_die(q) and typed - q.answer in q.dice,
    "nudge.digits_swapped": lambda q, typed: sorted(f"{typed:06}") == sorted(f"{q.answer:06}"),
    "nudge.off_by_one": lambda q, typed: abs(typed - q.answer) == 1,
    "nudge.off_by_ten": lambda q, typed: abs(typed - q.answer) == 10 <= q.answer,
    "nudge.number_given_back": lambda q, typed: q.form is Form.WRITTEN and typed in numbers(q),
    "nudge.tens_left_standing": lambda q, typed: (
        does(q, Operation.DIFFERENCE) and typed - q.answer == numbers(q)[1] // 10 * 10 > 0
    ),
    "hint.bonus": lambda q, typed: q.bonus,
    "hint.not_a_sum": lambda q, typed: does(q, *GAPS) and typed == sum(numbers(q)),
    "hint.high_low": lambda q, typed: rule_is_shown(q) and q.given is not None,
    "hint.face": lambda q, typed, face: q.dice and q.box.face == face,
    "hint.figure": lambda q, typed, needs: has_a_figure(q) and needs == box_needs(q.box),
    "hint.figure_then_sum": lambda q, typed, needs: (
        has_a_figure(q) and needs == box_needs(q.box) and q.box.count is not Count.NONE
    ),
    "hint.columns": lambda q, typed: in_columns(q),
    "hint.units_first": lambda q, typed: from_the_units(q) and typed == int(str(q.answer)[::-1]),
    "hint.new_ten": lambda q, typed: units_make_a_ten(q),
    "hint.each_number": lambda q, typed: q.form is Form.WRITTEN and does(q, Operation.SUM),
    "hint.how_many_times": lambda q, typed: q.form is Form.WRITTEN and does(q, Operation.PRODUCT),
    "approach.sum": lambda q, typed: does(q, Operation.SUM) and len(set(numbers(q))) > 1,
    "approach.product": lambda q, typed: repeats(q),
    "approach.difference": lambda q, typed: does(q, Operation.DIFFERENCE),
    "approach.complement": lambda q, typed: does(q, Operation.COMPLEMENT),
    "approach.factor": lambda q, typed: does(q, Operation.FACTOR),
    "approach.rule": lambda q, typed: rule_is_shown(q),
}


def drawn(groups):
    return list(chain(*groups.groups))


def counts_on(q, d):
    """Each label is the total so far, and the question mark stands for the answer."""
    *so_far, total = accumulate(map(sum, d.groups))
    return d.labels == [*map(str, so_far), "?"] and total == q.answer


def makes_tens(q, d):
    pairs = zip(d.groups, d.labels, strict=True)
    return sorted(drawn(d)) == sorted(numbers(q)) and all(
        (label == "10" and sum(group) == 10) if len(group) > 1 else not label
        for group, label in pairs
    )


def is_laid_out(q, d, places):
    by_term = zip(*d.places, strict=True)
    shown = tuple(sum(digit * 10**at for at, digit in enumerate(term)) for term in by_term)
    return does(q, Operation.SUM) and shown == numbers(q) and len(d.places) in places


def spans_the_gap(q, d):
    return does(q, *GAPS) and [d.stops[0], d.stops[-1]] == sorted(numbers(q))


def leads_to_the_flag(d, reached, flag):
    return (d.reached, d.flag) == (reached, flag) and d.stops == sorted({0, reached, flag})


# A caption's claim is about its picture, whose kind is named first.
CAPTIONS = {
    "caption.bonus": (
        NumberLine,
        lambda q, d: leads_to_the_flag(d, q.given, q.bonus.threshold),
    ),
    "caption.high": (
        NumberLine,
        lambda q, d, total: (
            compares(q, Figure.HIGH, total)
            and leads_to_the_flag(d, total, q.given)
            and bool(q.answer) == (d.reached >= d.flag)
        ),
    ),
    "caption.low": (
        NumberLine,
        lambda q, d, total: (
            compares(q, Figure.LOW, total)
            and leads_to_the_flag(d, total, q.given)
            and bool(q.answer) == (d.reached < d.flag)
        ),
    ),
    "hint.face": (
        Hand,
        lambda q, d, face: (
            (d.dice, face) == (list(q.dice), q.box.face)
            and d.counted == [at for at, die in enumerate(q.dice) if die == face]
        ),
    ),
    "caption.skip_counting": (
        Groups,
        lambda q, d: counts_on(q, d) and len(d.groups) > 1 and set(drawn(d)) == {numbers(q)[0]},
    ),
    "caption.one_die": (Groups, lambda q, d: counts_on(q, d) and len(drawn(d)) == 1),
    "caption.tens": (Groups, lambda q, d: makes_tens(q, d) and set(d.labels) == {"10", ""}),
    "caption.only_tens": (Groups, lambda q, d: makes_tens(q, d) and set(d.labels) == {"10"}),
    "caption.count_on": (
        Groups,
        lambda q, d: counts_on(q, d) and drawn(d) == sorted(numbers(q), reverse=True),
    ),
    "caption.ten_frame": (Blocks, lambda q, d: is_laid_out(q, d, [1])),
    "caption.blocks": (Blocks, lambda q, d: is_laid_out(q, d, [2])),
    "caption.hundreds": (Blocks, lambda q, d: is_laid_out(q, d, [3])),
    "caption.new_ten": (Blocks, lambda q, d: is_laid_out(q, d, [2, 3]) and units_make_a_ten(q)),
    "caption.carry": (
        Blocks,
        lambda q, d: is_laid_out(q, d, [2, 3]) and units_make_a_ten(q) and in_columns(q),
    ),
    "caption.jumps": (
        NumberLine,
        lambda q, d: (
            spans_the_gap(q, d) and d.jumps == [f"+{to - at}" for at, to in pairwise(d.stops)]
        ),
    ),
    "caption.steps": (
        NumberLine,
        lambda q, d: spans_the_gap(q, d) and d.jumps == ["?"] and q.answer % d.tick == 0,
    ),
    "caption.factor": (
        NumberLine,
        lambda q, d: (
            d.stops[:2] == [0, int(d.jumps[0])] and d.stops[1] * q.answer == d.stops[-1] > 0
        ),
    ),
    "caption.ladder": (
        Ladder,
        lambda q, d, needs: (
            q.box.figure is Figure.RUN
            and needs == box_needs(q.box)
            and d.faces == list(range(min(q.dice), max(q.dice) + 1))
            and d.counts == [q.dice.count(face) for face in d.faces]
        ),
    ),
    "caption.sorted": (
        Groups,
        lambda q, d, needs: (
            not q.box.is_upper
            and needs == box_needs(q.box)
            and d.groups == [[face] * q.dice.count(face) for face in sorted(set(q.dice))]
        ),
    ),
}


def column_total(q, place):
    """What a column adds up to, with what is carried into it."""
    power = 10 ** int(place.key.removeprefix("place."))
    return sum(number % (power * 10) for number in numbers(q)) // power


SOLUTIONS = {
    "solution.type_it": lambda q, answer: (
        answer == q.answer and not (from_the_units(q) and answer > 9)
    ),
    "solution.type_in_columns": lambda q, answer, units: (
        from_the_units(q) and (answer, units) == (q.answer, q.answer % 10)
    ),
    "solution.one_die": lambda q, face: q.dice.count(face) == 1 and face == scores(q),
    "solution.no_die": lambda q, face: face == q.box.face and face not in q.dice,
    "solution.under_low": lambda q, total, rival: (
        compares(q, Figure.HIGH, total) and total < rival == q.given and not scores(q)
    ),
    "solution.over_high": lambda q, total, rival: (
        compares(q, Figure.LOW, total) and total >= rival == q.given and not scores(q)
    ),
    "solution.figure": lambda q, needs, count: (
        is_there(q) and (needs, count) == (box_needs(q.box), scores(q))
    ),
    "solution.no_figure": lambda q, needs, count: not is_there(q) and needs == box_needs(q.box),
    "solution.no_bonus": lambda q, upper, threshold: (
        q.given == upper < threshold == q.bonus.threshold
    ),
    "solution.bonus": lambda q, upper, threshold, count: (
        q.given == upper >= threshold == q.bonus.threshold and count == bonus_points(q.bonus, upper)
    ),
}


def asks_for_the_box(q, box):
    return box == box_name(q.box) and q.answer == scores(q)


def is_a_step(q, is_first):
    """The sum is that of the lit dice, and is asked before the box's points."""
    lit = [q.dice[place] for place in q.lit]
    return numbers(q) == (sum(lit[:-1]), lit[-1]) and (len(lit) == 2) == is_first


PROMPTS = {
    "prompt.box": asks_for_the_box,
    "prompt.other_box": asks_for_the_box,
    "prompt.robot": lambda q, box, count: asks_for_the_box(q, box) and count == q.claimed,
    "prompt.robot_step": lambda q, step: (
        q.claimed is None and step.key.endswith("_step") and PROMPTS[step.key](q)
    ),
    "prompt.first_step": lambda q: is_a_step(q, True),
    "prompt.next_step": lambda q: is_a_step(q, False),
    "prompt.again": lambda q: not in_columns(q) and 0 not in numbers(q),
    "prompt.again_in_columns": from_the_units,
    "prompt.in_columns": from_the_units,
    "prompt.add_the_dice": lambda q: sum(q.dice) == q.answer,
    "ask.sum": lambda q: does(q, Operation.SUM),
    "ask.product": lambda q: does(q, Operation.PRODUCT),
    "ask.difference": lambda q: does(q, Operation.DIFFERENCE),
    "ask.complement": lambda q: does(q, Operation.COMPLEMENT),
    "ask.factor": lambda q: does(q, Operation.FACTOR),
}


def is_short_by(sheet, points):
    return sheet.upper + points == sheet.rules.bonus.threshold and points > 0


def dice_would_do(q, sheet, missing, face):
    """That many more dice of the face fit in one hand, and make up what is missing."""
    box = next(box for box in sheet.rules.upper if box.face == face)
    in_hand = sheet.written.get(box.id, 0) // face + q.answer
    return in_hand <= 5 and q.answer * face == missing and is_short_by(sheet, missing)


def upper_is_full(sheet):
    return sheet.is_full(sheet.rules.upper)


def points_in(sheet, *names):
    """Of different boxes, the first of which has just been written."""
    by_name = {str(box_name(box)): sheet.written.get(box.id) for box in sheet.rules.boxes}
    assert names[0] == box_name(sheet.rules.box(list(sheet.written)[-1]))
    assert len(set(map(str, names))) == len(names)
    return tuple(by_name[str(name)] for name in names)


def adds_boxes(q, sheet, target, **names):
    return does(q, Operation.SUM) and numbers(q) == points_in(sheet, *names.values())


def makes_in_dice(q, sheet, face, points):
    return face in sheet.rules.faces and numbers(q) == (face, points) and face * q.answer == points


# These are about the sheet once the turn is written, and about the target.
FOLLOW_UPS = {
    "prompt.upper_total": lambda q, sheet, target: q.answer == sheet.upper,
    "prompt.lower_total": lambda q, sheet, target: q.answer == sheet.lower,
    "prompt.long_addition": lambda q, sheet, target: in_columns(q) and q.answer == sheet.lower,
    "prompt.total": lambda q, sheet, target: in_columns(q) and q.answer == sheet.total,
    "prompt.bonus": lambda q, sheet, target, upper: (upper, q.answer) == (sheet.upper, sheet.bonus),
    "prompt.bonus_missing": lambda q, sheet, target: (
        upper_is_full(sheet) and is_short_by(sheet, q.answer)
    ),
    "prompt.bonus_distance": lambda q, sheet, target: (
        not upper_is_full(sheet) and is_short_by(sheet, q.answer)
    ),
    "prompt.missing_factor": lambda q, sheet, target, missing, face: (
        any(box.face == face for box in sheet.empty_boxes)
        and dice_would_do(q, sheet, missing, face)
    ),
    "prompt.missed_factor": lambda q, sheet, target, missing, face: (
        upper_is_full(sheet) and dice_would_do(q, sheet, missing, face)
    ),
    "prompt.comparison": lambda q, sheet, target: (
        q.answer > 0 and list(sheet.written.values())[-1] in numbers(q)
    ),
    "prompt.two_boxes": adds_boxes,
    "prompt.three_boxes": adds_boxes,
    "prompt.boxes_gap": lambda q, sheet, target, box, other: (
        does(q, Operation.DIFFERENCE)
        and list(numbers(q)) == sorted(points_in(sheet, box, other), reverse=True)
    ),
    "prompt.times_score": lambda q, sheet, target, box, times: (
        does(q, Operation.PRODUCT) and numbers(q) == (*points_in(sheet, box), times)
    ),
    "prompt.box_in_dice": lambda q, sheet, target, box, face: makes_in_dice(
        q, sheet, face, *points_in(sheet, box)
    ),
    "prompt.upper_in_dice": lambda q, sheet, target, upper, face: (
        upper == sheet.upper and makes_in_dice(q, sheet, face, upper)
    ),
    "prompt.what_if_product": lambda q, sheet, target, times, face: (
        q.answer == times * face and times > 1
    ),
    "prompt.what_if_sum": lambda q, sheet, target, first, second: q.answer == first + second,
    "prompt.above_target": lambda q, sheet, target: sheet.total - target == q.answer > 0,
    "prompt.below_target": lambda q, sheet, target: target - sheet.total == q.answer > 0,
}
