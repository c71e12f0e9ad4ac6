"""Naming a mistake. Each rule predicts wrong answers from a question's working."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from exercises.questions.calculations import Operation, columns
from exercises.questions.question import Form, Question
from exercises.questions.skills import LARGEST_FACT
from exercises.topics.catalogue import TOPICS, topics_asked
from exercises.topics.slips import MOST_TELLING
from exercises.topics.topic import Slip
from exercises.topics.written_slips import WRITTEN_SLIPS
from exercises.tutor.facts import fact_of
from exercises.yams.rules import Count, Figure
from exercises.yams.scoring import terms

UNEXPLAINED = "unexplained"


def figure_not_there(question: Question) -> set[int]:
    """25 for a full house that the dice do not show, or a bonus that was not reached."""
    if question.answer:
        return set()
    if question.bonus:
        return {question.bonus.points}
    box = question.box
    return {sum(terms(box, question.dice))} if box and not box.is_upper else set()


def figure_missed(question: Question) -> set[int]:
    """0 for a figure that is there."""
    box = question.box
    is_figure = box and box.figure not in (Figure.FACE, Figure.ANY) and question.form is Form.HIDDEN
    return {0} if is_figure or question.bonus else set()


def summed_fixed_box(question: Question) -> set[int]:
    """5 5 5 2 2 → 19 in a full house worth 25."""
    return {sum(question.dice)} if question.box and question.box.count is Count.NONE else set()


def forgot_extra_points(question: Question) -> set[int]:
    """5 5 5 2 2 → 19 in a full house worth its sum + 20."""
    box = question.box
    has_extra = box and box.points and box.points in question.calculation.terms[1:]
    return {question.answer - box.points} if box and has_extra else set()


def written_as_said(question: Question) -> set[int]:
    """72 → 6012, from "soixante-douze"; 125 → 10025."""
    hundreds, rest = divmod(question.answer, 100)
    tens, units = divmod(rest, 10)
    sayings = {f"{tens}0{units}"} if tens >= 2 and units else set()
    if tens in (7, 9):
        sayings.add(f"{tens - 1}0{10 + units}")
    if tens in (8, 9):
        sayings.add(f"420{rest - 80 or ''}")
    if hundreds and rest:
        sayings = {f"{hundreds}00{saying}" for saying in {*sayings, str(rest)}}
    return set(map(int, sayings))


def carry_written(question: Question) -> set[int]:
    """27 + 15 → 312: each column's whole sum is written down."""
    sums = _column_sums(question)
    return {int("".join(map(str, reversed(sums))))} if sums else set()


def forgot_carry(question: Question) -> set[int]:
    """27 + 15 → 32: each column is added alone and its ten is dropped."""
    if not (sums := _column_sums(question)):
        return set()
    found = columns(question.calculation.terms)
    one_dropped = {question.answer - column.carried * 10**at for at, column in enumerate(found)}
    digits = [total % 10 for total in sums[:-1]] + sums[-1:]
    return {sum(digit * 10**at for at, digit in enumerate(digits)), *one_dropped}


def misaligned(question: Question) -> set[int]:
    """27 + 5 → 77: the shorter number is lined up on the left."""
    if not _column_sums(question):
        return set()
    numbers = question.calculation.terms
    width = len(str(max(numbers)))
    return {sum(int(str(number).ljust(width, "0")) for number in numbers)}


def smaller_from_larger(question: Question) -> set[int]:
    """63 − 48 → 25: in each column, the smaller digit is taken from the larger."""
    if not _is(question, Operation.DIFFERENCE, Operation.COMPLEMENT):
        return set()
    larger, smaller = map(str, sorted(question.calculation.terms, reverse=True))
    pairs = zip(larger, smaller.zfill(len(larger)), strict=True)
    return {int("".join(str(abs(int(top) - int(bottom))) for top, bottom in pairs))}


def added_instead(question: Question) -> set[int]:
    """4 × 3 → 7; 63 − 48 → 111."""
    applies = _is(question, Operation.PRODUCT, Operation.DIFFERENCE, Operation.COMPLEMENT)
    return {sum(question.calculation.terms)} if applies else set()


def count_or_face(question: Question) -> set[int]:
    """4 × 3 → 3, or 4."""
    if question.box and question.box.is_upper:
        return {question.box.face, len(question.lit)}
    return set(question.calculation.terms) if _is(question, Operation.PRODUCT) else set()


def summed_all_dice(question: Question) -> set[int]:
    """5 4 4 4 6 → 23 in the fours."""
    if question.box:
        applies = question.box.count in (Count.MATCHING, Count.FIGURE)
    else:
        applies = _is(question, Operation.PRODUCT) and bool(question.dice)
    return {sum(question.dice)} if applies else set()


def table_neighbour(question: Question) -> set[int]:
    """6 × 4 → 18: one factor is off by one."""
    if not _is(question, Operation.PRODUCT):
        return set()
    face, count = question.calculation.terms
    return {face * (count + step) for step in (-1, 1) if count + step > 0} | {
        (face + step) * count for step in (-1, 1) if face + step > 0 and count > 1
    }


def matching_only(question: Question) -> set[int]:
    """5 + 5 + 5 + 2 + 6 → 15."""
    if question.box and question.box.figure is not Figure.ALIKE:
        return set()
    dice = _summed_dice(question)
    return {die * dice.count(die) for die in dice if dice.count(die) >= 3}


def die_left_out(question: Question) -> set[int]:
    """5 + 5 + 5 + 2 + 6 → 21. A 1 is left to `off_by_one`, which explains it as well."""
    return {question.answer - die for die in _summed_dice(question) if die > 1}


def die_counted_twice(question: Question) -> set[int]:
    """5 + 5 + 5 + 2 + 6 → 25."""
    return {question.answer + die for die in _summed_dice(question) if die > 1}


def digits_swapped(question: Question) -> set[int]:
    """21 → 12."""
    digits = str(question.answer)
    if len(digits) < 2 or digits[-1] == "0":
        return set()
    whole = {int(digits[::-1])} if question.form is Form.COLUMNS else set()
    return {int(digits[:-2] + digits[-1] + digits[-2]), *whole}


def off_by_one(question: Question) -> set[int]:
    return set() if _is(question, Operation.RULE) else {question.answer - 1, question.answer + 1}


def off_by_ten(question: Question) -> set[int]:
    applies = question.answer >= 10 and not _is(question, Operation.RULE)
    return {question.answer - 10, question.answer + 10} if applies else set()


def number_given_back(question: Question) -> set[int]:
    """10 − 6 → 6, or 10. It is a young child's mistake, so only small numbers are named."""
    if not _is_within_20(question):
        return set()
    numbers = question.calculation.terms[: 1 if _is(question, Operation.COMPLEMENT) else 2]
    return {number for number in numbers if number <= LARGEST_FACT}


def tens_left_standing(question: Question) -> set[int]:
    """19 − 17 → 12: the units are taken away, and the tens are not."""
    if not _is(question, Operation.DIFFERENCE):
        return set()
    larger, smaller = question.calculation.terms
    applies = 10 < smaller < 100 and 0 < smaller % 10 <= larger % 10
    return {larger - smaller % 10} if applies else set()


def _tens_miscounted(question: Question) -> set[int]:
    """No ten goes astray in what is recalled or counted, or in a difference that borrows none."""
    is_direct = fact_of(question.calculation) or _is_within_20(question)
    return set() if is_direct or tens_left_standing(question) else off_by_ten(question)


class Mistake(NamedTuple):
    name: str
    predict: Callable[[Question], set[int]]


# The most specific first. A rule's name goes into answers files, so it never changes.
ABOUT_THE_RULES = (figure_not_there, figure_missed, summed_fixed_box, forgot_extra_points)
_GENERAL = [
    Mistake(rule.__name__, rule)
    for rule in (
        *ABOUT_THE_RULES,
        written_as_said,
        carry_written,
        forgot_carry,
        misaligned,
        smaller_from_larger,
        count_or_face,
        added_instead,
        table_neighbour,
        summed_all_dice,
        matching_only,
        die_left_out,
        die_counted_twice,
        digits_swapped,
        off_by_one,
        off_by_ten,
    )
]


def _of_its_topics(slip: Slip, question: Question) -> set[int]:
    applies = any(slip in topic.slips for topic in topics_asked(question))
    return slip(question.calculation) if applies else set()


_OF_TOPICS = {
    slip: Mistake(slip.__name__, partial(_of_its_topics, slip))
    for topic in TOPICS.values()
    for slip in topic.slips
}


def _of_a_written_method(
    operation: Operation, slip: Callable[[int, int], set[int]], question: Question
) -> set[int]:
    applies = question.form is Form.COLUMNS and _is(question, operation)
    return slip(*question.calculation.terms) if applies else set()


def _unless_written(predict: Callable[[Question], set[int]], question: Question) -> set[int]:
    """A written subtraction, product or division has no dice to count and no table to recite."""
    is_written = question.form is Form.COLUMNS and not _is(question, Operation.SUM)
    return set() if is_written else predict(question)


_ALSO_WRITTEN = ("smaller_from_larger", "added_instead", "digits_swapped")
*_PRECISE, _OFF_BY_ONE, _OFF_BY_TEN = _GENERAL
_OTHERS = [
    *(_OF_TOPICS[slip] for slip in MOST_TELLING),
    *_PRECISE,
    *(Mistake(rule.__name__, rule) for rule in (number_given_back, tens_left_standing)),
    _OFF_BY_ONE,
    _OFF_BY_TEN._replace(predict=_tens_miscounted),
    *(mistake for slip, mistake in _OF_TOPICS.items() if slip not in MOST_TELLING),
]
MISTAKES = [
    *(
        Mistake(slip.__name__, partial(_of_a_written_method, operation, slip))
        for operation, slips in WRITTEN_SLIPS.items()
        for slip in slips
    ),
    *(
        Mistake(name, predict if name in _ALSO_WRITTEN else partial(_unless_written, predict))
        for name, predict in _OTHERS
    ),
]


def predicted_answers(question: Question, rules: Sequence[Mistake] = _GENERAL) -> dict[int, str]:
    """Every wrong answer that a rule predicts, with the first such rule's name.

    Worksheet codes and the robot's slips are drawn from the general rules, so those never change.
    """
    found: dict[int, str] = {}
    for name, predict in rules:
        for number in sorted(predict(question)):
            if number >= 0 and number != question.answer:
                found.setdefault(number, name)
    return found


def diagnose(question: Question, typed: int) -> str | None:
    """None for a right answer."""
    if typed == question.answer:
        return None
    return predicted_answers(question, MISTAKES).get(typed, UNEXPLAINED)


def _is(question: Question, *operations: Operation) -> bool:
    """No rule about a difference fits a problem that takes several numbers away."""
    operation, numbers = question.calculation
    return operation in operations and (operation is Operation.SUM or len(numbers) <= 2)


def _is_within_20(question: Question) -> bool:
    """Whether it adds or takes away two numbers, and none passes 20."""
    numbers = question.calculation.terms
    adds = _is(question, Operation.SUM, Operation.DIFFERENCE, Operation.COMPLEMENT)
    return adds and len(numbers) == 2 and max(*numbers, question.answer) <= 20


def _summed_dice(question: Question) -> list[int]:
    if not _is(question, Operation.SUM) or question.form is Form.COLUMNS:
        return []
    dice = [term for term in question.calculation.terms if term <= LARGEST_FACT]
    return dice if len(dice) > 2 else []


def _column_sums(question: Question) -> list[int]:
    """Units first, and none for a sum that nobody would do by columns."""
    numbers = question.calculation.terms
    if not _is(question, Operation.SUM) or max(numbers) < 10 or _summed_dice(question):
        return []
    return [sum(column.digits) for column in columns(numbers)]
