"""The questions that follow a written box, and those that end a game."""

from collections.abc import Iterator
from dataclasses import replace

from exercises.messages import say
from exercises.questions.calculations import (
    Operation,
    add,
    by_rule,
    complete,
    find_factor,
    subtract,
)
from exercises.questions.levels import Switch, Switches
from exercises.questions.operations import gap_question
from exercises.questions.question import Form, Kind, Question, box_question
from exercises.yams.dice import HAND_SIZE
from exercises.yams.game import Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Bonus
from exercises.yams.scoring import Sheet, bonus_points

COMPARISONS_PER_GAME = 4


def after_box(sheet: Sheet, turn: Turn, switches: Switches, compared: int) -> list[Question]:
    """`sheet` has the turn's box written; `compared` counts this game's comparisons so far."""
    questions = list(_subtotal(sheet, turn, switches))
    if turn.box.is_upper and sheet.rules.bonus:
        questions += about_the_bonus(sheet, sheet.rules.bonus, switches)
        # After a 0 the same points are missing, and the question would be the last one again.
        if Switch.MISSING_FACTORS in switches and turn.points:
            questions += _missing_factor(sheet, sheet.rules.bonus.threshold - sheet.upper)
    share_played = len(sheet.written) / len(sheet.rules.boxes)
    compares = Switch.COMPARISONS in switches and not sheet.is_tripled(turn.box)
    if compares and compared + 0.5 < share_played * COMPARISONS_PER_GAME:
        questions += _comparison(sheet, turn, switches)
    return questions


def at_the_end(sheet: Sheet, switches: Switches, target: int | None) -> list[Question]:
    questions: list[Question] = []
    if adds_lower_at_the_end(switches):
        questions += _in_columns(Kind.LOWER_TOTAL, *sheet.points_in(sheet.rules.lower))
    if Switch.COLUMNS in switches:
        questions += _in_columns(Kind.TOTAL, sheet.upper, sheet.bonus, sheet.lower)
    if Switch.TARGET_GAP in switches and target and sheet.total not in (0, target):
        key = "prompt.above_target" if sheet.total > target else "prompt.below_target"
        questions.append(gap_question(Kind.TARGET_GAP, (sheet.total, target), say(key), switches))
    return questions


def adds_lower_at_the_end(switches: Switches) -> bool:
    return {Switch.LONG_ADDITION, Switch.COLUMNS} <= switches


def bonus_question(bonus: Bonus, upper: int) -> Question:
    points = by_rule(bonus_points(bonus, upper))
    prompt = say("prompt.bonus", upper=upper)
    return Question(Kind.BONUS, points, prompt, Form.HIDDEN, bonus=bonus, given=upper)


def distance_question(bonus: Bonus, upper: int) -> Question:
    distance = subtract(bonus.threshold, upper)
    return Question(Kind.BONUS_DISTANCE, distance, say("prompt.bonus_distance"))


def _subtotal(sheet: Sheet, turn: Turn, switches: Switches) -> Iterator[Question]:
    is_upper = turn.box.is_upper
    if Switch.SUBTOTALS not in switches or (not is_upper and adds_lower_at_the_end(switches)):
        return
    before = (sheet.upper if is_upper else sheet.lower) - turn.points
    if before and turn.points:
        kind = Kind.UPPER_TOTAL if is_upper else Kind.LOWER_TOTAL
        prompt = say("prompt.upper_total" if is_upper else "prompt.lower_total")
        yield Question(kind, add(before, turn.points), prompt)


def about_the_bonus(sheet: Sheet, bonus: Bonus, switches: Switches) -> Iterator[Question]:
    is_full = sheet.is_full(sheet.rules.upper)
    if is_full and Switch.BONUS in switches:
        yield bonus_question(bonus, sheet.upper)
    if not 0 < sheet.upper < bonus.threshold:
        return
    if is_full and Switch.BONUS in switches:
        missing = complete(sheet.upper, bonus.threshold)
        yield Question(Kind.BONUS_MISSING, missing, say("prompt.bonus_missing"))
    elif Switch.BONUS_DISTANCE in switches and len([*sheet.points_in(sheet.rules.upper)]) % 2 == 0:
        yield distance_question(bonus, sheet.upper)


def _missing_factor(sheet: Sheet, missing: int) -> Iterator[Question]:
    """How many dice of one face would win the bonus, or would have, if one hand can hold them."""
    is_full = sheet.is_full(sheet.rules.upper)
    faces = [
        box.face
        for box in (sheet.rules.upper if is_full else sheet.empty_boxes)
        if box.face > 1
        and missing % box.face == 0
        and 2 <= missing // box.face <= HAND_SIZE - sheet.written.get(box.id, 0) // box.face
    ]
    if faces:
        key = "prompt.missed_factor" if is_full else "prompt.missing_factor"
        prompt = say(key, missing=missing, face=max(faces))
        yield Question(Kind.MISSING_FACTOR, find_factor(max(faces), missing), prompt)


def _comparison(sheet: Sheet, turn: Turn, switches: Switches) -> Iterator[Question]:
    dice = turn.rolls[-1].dice
    others = [
        box_question(box, dice, switches)
        for box in sheet.empty_boxes
        if not sheet.rules.counterpart(box)
    ]
    worth_asking = [
        other
        for other in others
        if other.calculation.operation is not Operation.RULE
        and other.answer not in (0, turn.points)
    ]
    if not worth_asking:
        return
    # The boxes that count all five dice would ask the same sum each time, so products come first.
    other = max(worth_asking, key=lambda question: (len(question.lit) > 1, question.answer))
    assert other.box
    prompt = say("prompt.other_box", box=box_name(other.box))
    yield replace(other, kind=Kind.OTHER_BOX, prompt=prompt)
    if turn.points:
        gap = subtract(max(other.answer, turn.points), min(other.answer, turn.points))
        yield Question(Kind.COMPARISON, gap, say("prompt.comparison"))


def _in_columns(kind: Kind, *numbers: int) -> Iterator[Question]:
    terms = [number for number in numbers if number]
    if len(terms) > 1:
        prompt = say("prompt.total" if kind is Kind.TOTAL else "prompt.long_addition")
        yield Question(kind, add(*terms), prompt, Form.COLUMNS)
