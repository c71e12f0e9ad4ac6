"""The three steps of help for a written method. They begin at the first column that is wrong."""

from collections.abc import Iterator

from exercises.messages import Message, SetOut, Text, say
from exercises.questions.calculations import Operation, add, columns, multiply
from exercises.questions.column_steps import (
    Multiplying,
    Taking,
    multiplier_parts,
    multiplyings,
    sharings,
    takings,
)
from exercises.questions.drawings import UNKNOWN, Bars, Blocks, Crossed, Drawing, NumberLine
from exercises.questions.notation import Notation
from exercises.questions.question import Question, first_wrong_place
from exercises.topics.written_slips import WRITTEN_SLIPS
from exercises.tutor.diagnosis import diagnose

# The other mistakes' nudges speak of dice or of counting, where naming the column does better.
_OWN_WORDS = ("written_as_said", "carry_written", "forgot_carry", "misaligned", "digits_swapped")
_LOST_BORROWS = ("forgot_borrow", "borrow_across_zero")


def written_nudge(question: Question, typed: int | None) -> Message:
    """The words of the mistake where it has a name, or else a question about the wrong column."""
    mistake = None if typed is None else diagnose(question, typed)
    operation = question.calculation.operation
    is_reversed = typed == int(str(question.answer)[::-1])
    if question.ten_to_both and mistake in _LOST_BORROWS:
        return say("hint.borrow_below")
    if any(mistake == slip.__name__ for slip in WRITTEN_SLIPS.get(operation, ())):
        return say(f"nudge.{mistake}")
    if is_reversed and operation is not Operation.QUOTIENT:
        return say("hint.units_first")
    if mistake == "smaller_from_larger":
        return say("hint.up_to_the_top" if question.ten_to_both else "hint.top_minus_bottom")
    if mistake == "added_instead":
        return say("hint.look_at_the_sign")
    if mistake in _OWN_WORDS:
        return say(f"nudge.{mistake}")
    return _column_nudge(question, first_wrong_place(question, typed), typed)


def _column_nudge(question: Question, wrong: int | None, typed: int | None) -> Message:
    operation, numbers = question.calculation
    first, last = numbers[0], numbers[-1]
    if operation is Operation.QUOTIENT:
        if typed is not None and len(str(typed)) != len(str(question.answer)):
            return say("hint.quotient_length")
        steps = sharings(first, last)
        step = steps[0] if wrong is None else steps[-1 - wrong]
        return say("hint.share", place=_place(step.place), shared=step.shared, divisor=last)
    if wrong is None and operation is Operation.SUM:
        return say("hint.columns")
    place = wrong or 0
    if operation is Operation.DIFFERENCE and place < len(str(first)):
        column = takings(first, last)[place]
        key = "hint.take_after_borrow" if column.owed else "hint.take"
        return say(key, place=_place(place), top=column.top, bottom=column.bottom)
    if place >= len(str(question.answer)):
        return say("hint.too_many_digits")
    if operation is Operation.SUM:
        return say("hint.add_column_again", place=_place(place))
    if last > 9:
        return say("hint.rows") if wrong is None else say("hint.check_rows", place=_place(place))
    place = min(place, len(str(first)) - 1)
    product = multiplyings(first, last)[place]
    key = "hint.times_then_carry" if product.carried else "hint.times"
    return say(key, place=_place(place), top=product.top, times=last)


def written_picture(
    question: Question, typed: int | None, notation: Notation | None
) -> tuple[Drawing, Message]:
    """One column of a sum or a difference, or the parts of a product or a dividend."""
    operation, numbers = question.calculation
    wrong = first_wrong_place(question, typed)
    if operation is Operation.PRODUCT:
        return _product_in_parts(numbers[0], numbers[1], notation)
    if operation is Operation.QUOTIENT:
        return _dividend_in_parts(*numbers)
    if operation is Operation.DIFFERENCE:
        return _column_taken(question, wrong)
    found = columns(numbers)
    place = min(wrong or 0, len(found) - 1)
    counters = [found[place].carried, *found[place].digits]
    key = "caption.column_and_carry" if found[place].carried else "caption.column"
    return Blocks([counters]), say(key, place=_place(place))


def _column_taken(question: Question, wrong: int | None) -> tuple[Drawing, Message]:
    """With no answer typed, it is the first column that borrows."""
    found = takings(*question.calculation.terms)
    hardest = next((place for place, column in enumerate(found) if column.borrows), 0)
    place = hardest if wrong is None else min(wrong, len(found) - 1)
    top, bottom = found[place].as_worked(question.ten_to_both)
    opening = _opening(found, place, question.ten_to_both)
    if question.ten_to_both and top > bottom:
        line = NumberLine([bottom, top], [UNKNOWN], tick=1)
        return line, say("caption.count_up", opening=opening, top=top, bottom=bottom)
    received = min(top, 10) if found[place].borrows else 0
    counters = Crossed(top - received, received, bottom)
    return counters, say("caption.cross_out", opening=opening, top=top, bottom=bottom)


def _opening(found: list[Taking], place: int, ten_to_both: bool) -> Message:
    """The column's name, and what the borrows do to its digits."""
    column, name = found[place], _place(place)
    top, bottom = column.as_worked(ten_to_both)
    above = {"digit": column.top, "becomes": top}
    below = {"lower": column.bottom, "raised": bottom}
    if not column.borrows and not column.owed:
        return say("borrow.none", place=name)
    if ten_to_both and not column.borrows:
        return say("borrow.below", place=name, **below)
    if ten_to_both and column.owed:
        return say("borrow.below_and_above", place=name, **above, **below)
    if ten_to_both:
        return say("borrow.above", place=name, **above)
    if column.owed:
        key = "borrow.gets_and_gives" if column.borrows else "borrow.gives"
    else:
        key = "borrow.gets" if found[place + 1].top else "borrow.gets_past_zero"
    return say(key, place=name, **above)


def _product_in_parts(
    number: int, multiplier: int, notation: Notation | None
) -> tuple[Drawing, Message]:
    if len(parts := _rows(multiplier, notation)) > 1:
        products, caption = [(number, part) for part in parts], say("caption.rows")
    else:
        pieces = multiplier_parts(number, highest_first=True) or [0]
        products, caption = [(piece, multiplier) for piece in pieces], say("caption.parts")
    labels: list[str] = [SetOut(f"{one} × {other}") for one, other in products]
    shares = [one * other / (number * multiplier or 1) for one, other in products]
    return Bars([[UNKNOWN], labels], [[1], shares]), caption


def _dividend_in_parts(dividend: int, divisor: int) -> tuple[Drawing, Message]:
    parts = [step.taken * 10**step.place for step in sharings(dividend, divisor)]
    parts = [part for part in (*parts, dividend % divisor) if part] or [0]
    bars = Bars(
        [[str(dividend)], list(map(str, parts))], [[1], [part / (dividend or 1) for part in parts]]
    )
    if left := dividend % divisor:
        return bars, say("caption.share_parts_but", divisor=divisor, left=left)
    return bars, say("caption.share_parts", divisor=divisor)


def written_working(question: Question, notation: Notation | None) -> Iterator[Text]:
    """The steps in the order in which the child's exercise book takes them."""
    operation, numbers = question.calculation
    if operation is Operation.SUM:
        return _added(numbers)
    if operation is Operation.DIFFERENCE:
        return _subtracted(numbers[0], numbers[1], question.ten_to_both)
    if operation is Operation.QUOTIENT:
        return _divided(*numbers)
    if numbers[1] > 9:
        return _row_by_row(numbers[0], _rows(numbers[1], notation))
    return _multiplied(*numbers)


def _added(numbers: tuple[int, ...]) -> Iterator[Text]:
    found = columns(numbers)
    for place, column in enumerate(found):
        digits = [digit for digit in (column.carried, *column.digits) if digit]
        working = add(*digits).solved if len(digits) > 1 else str(column.total)
        yield _column(place, working, column.total, is_last=place == len(found) - 1)


def _multiplied(number: int, times: int) -> Iterator[Text]:
    found = multiplyings(number, times)
    for place, step in enumerate(found):
        yield _column(place, _product(step), step.total, is_last=place == len(found) - 1)


def _column(place: int, working: Text, total: int, is_last: bool) -> Message:
    carry = 0 if is_last else total // 10
    key = "solution.column_with_carry" if carry else "solution.column"
    return say(key, place=_place(place), working=working, digit=total % 10, carry=carry)


def _product(step: Multiplying) -> Text:
    bare = multiply(step.top, step.times).solved
    if not step.carried:
        return bare
    return say("step.with_carry", working=bare, carried=step.carried, total=step.total)


def _row_by_row(number: int, parts: list[int]) -> Iterator[Text]:
    for part in parts:
        times = int(str(part)[0])
        first, *others = map(_product, multiplyings(number, times))
        for other in others:
            first = say("step.then", first=first, second=other)
        key = "solution.row" if part == times else "solution.shifted_row"
        yield say(key, part=part, steps=first, row=number * part)
    if len(parts) > 1:
        yield add(*(number * part for part in parts)).solved


def _subtracted(larger: int, smaller: int, ten_to_both: bool) -> Iterator[Text]:
    found = takings(larger, smaller)
    key = "solution.counted_up" if ten_to_both else "solution.taken"
    for place, column in enumerate(found):
        top, bottom = column.as_worked(ten_to_both)
        opening = _opening(found, place, ten_to_both)
        yield say(key, opening=opening, top=top, bottom=bottom, digit=column.digit)


def _divided(dividend: int, divisor: int) -> Iterator[Text]:
    for at, step in enumerate(sharings(dividend, divisor)):
        fits = say(
            "step.fits", shared=step.shared, divisor=divisor, digit=step.digit, left=step.left
        )
        if at:
            yield say("solution.bring_down", digit=step.shared % 10, fits=fits)
        else:
            yield say("solution.first_share", shared=step.shared, fits=fits)


def _rows(multiplier: int, notation: Notation | None) -> list[int]:
    """A product that is written on one line begins with its multiplier's first digit."""
    return multiplier_parts(multiplier, notation is not None and notation.multiplication == "line")


def _place(place: int) -> Message:
    return say(f"place.{place}")
