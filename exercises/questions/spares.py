"""Questions about the box just written, to ask in place of follow-ups that would teach nothing."""

from collections.abc import Iterator
from itertools import pairwise

from exercises.messages import say
from exercises.questions.calculations import add, find_factor, multiply, subtract
from exercises.questions.follow_ups import distance_question
from exercises.questions.levels import CE1, CE2, Switch, Switches
from exercises.questions.question import Kind, Question
from exercises.questions.skills import LARGEST_FACT
from exercises.yams.dice import HAND_SIZE
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet


def ordinary_spares(sheet: Sheet, box: Box, switches: Switches) -> Iterator[Question]:
    """As hard as the follow-ups that the same switches give."""
    points, bonus = sheet.written[box.id], sheet.rules.bonus
    if not points:
        return
    asks_distance = Switch.BONUS_DISTANCE in switches and not sheet.is_full(sheet.rules.upper)
    if asks_distance and box.is_upper and bonus and sheet.upper < bonus.threshold:
        yield distance_question(bonus, sheet.upper)
    for other, its_points in _scored_before(sheet, box):
        names = {"box": box_name(box), "other": box_name(other)}
        if Switch.SUBTOTALS in switches:
            prompt = say("prompt.two_boxes", **names)
            yield Question(Kind.BOXES_SUM, add(points, its_points), prompt)
        if Switch.COMPARISONS in switches:
            gap = subtract(max(points, its_points), min(points, its_points))
            yield Question(Kind.BOXES_GAP, gap, say("prompt.boxes_gap", **names))


def harder_spares(sheet: Sheet, box: Box, switches: Switches, year: int) -> Iterator[Question]:
    """The school year's hardest calculations, which five dice alone never give."""
    points = sheet.written[box.id]
    if not points or Switch.SUBTOTALS not in switches:
        return
    if Switch.TIMES_SIGN in switches:
        for count in _multipliers(points, year):
            prompt = say("prompt.times_score", box=box_name(box), times=count)
            yield Question(Kind.TIMES_SCORE, multiply(points, count), prompt)
    if {Switch.TIMES_SIGN, Switch.MISSING_FACTORS} <= switches:
        yield from _worth_in_dice(sheet, box)
    if year >= CE2:
        for (other, second), (last, third) in pairwise(_scored_before(sheet, box)):
            names = {"box": box_name(box), "other": box_name(other), "last": box_name(last)}
            prompt = say("prompt.three_boxes", **names)
            yield Question(Kind.BOXES_SUM, add(points, second, third), prompt)


def _scored_before(sheet: Sheet, box: Box) -> list[tuple[Box, int]]:
    others = (other for other in sheet.rules.boxes if other != box)
    return [(other, points) for other in others if (points := sheet.written.get(other.id))]


def _multipliers(points: int, year: int) -> range:
    """Beyond the products that five dice can show."""
    if year == CE1:
        return range(3, 6 if LARGEST_FACT < points < 20 else 0)
    if year < CE1 or not HAND_SIZE < points < 100:
        return range(0)
    return range(3 if points > LARGEST_FACT else HAND_SIZE + 1, 10)


def _worth_in_dice(sheet: Sheet, box: Box) -> Iterator[Question]:
    """Divisions of the tables whose answer is more dice than a hand holds."""
    points = sheet.written[box.id]
    for face in sheet.rules.faces:
        beyond_a_hand = range(face * (HAND_SIZE + 1), face * LARGEST_FACT, face)
        if points in beyond_a_hand:
            prompt = say("prompt.box_in_dice", box=box_name(box), face=face)
            yield Question(Kind.WORTH_IN_DICE, find_factor(face, points), prompt)
        if box.is_upper and sheet.upper in beyond_a_hand:
            prompt = say("prompt.upper_in_dice", upper=sheet.upper, face=face)
            yield Question(Kind.WORTH_IN_DICE, find_factor(face, sheet.upper), prompt)
