"""The subtractions, products and divisions that a sheet's own numbers give."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations

from exercises.messages import Message, say
from exercises.questions.calculations import (
    add,
    complete,
    divide,
    find_factor,
    multiply,
    remainder_of,
    subtract,
)
from exercises.questions.levels import CE2, Switch, Switches
from exercises.questions.question import Form, Kind, Question, written_question
from exercises.questions.skills import LARGEST_FACT
from exercises.yams.dice import HAND_SIZE
from exercises.yams.game import Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box
from exercises.yams.scoring import TRIPLE, Sheet

DIGITS = range(2, LARGEST_FACT)
# Up to this, a gap is quicker counted than set out, and a beginner can halve a number.
SMALL = 20
COINS_FOR_A_POINT, FULL_CHEST = 1000, 100_000


class Idea(StrEnum):
    """What a stage of the journey asks about at each turn. Journals hold these names."""

    DICE_COUNT = "dice_count"
    GAP = "gap"
    SHARING = "sharing"
    MEAN = "mean"


def questions_on(
    idea: Idea, sheet: Sheet, turn: Turn, switches: Switches, rival: Sheet | None = None
) -> Iterator[Question]:
    """All that may be asked once the turn's box is written on `sheet`."""
    match idea:
        case Idea.DICE_COUNT:
            return _dice_counts(sheet, turn.box, switches)
        case Idea.GAP:
            return _gap_to_last_box(turn.points, rival, switches)
        case Idea.SHARING:
            return _shares(turn, switches)
        case Idea.MEAN:
            return _means_of_dice(turn, switches)


def gap_question(
    kind: Kind, numbers: tuple[int, int], prompt: Message, switches: Switches
) -> Question:
    """In columns where that is worth it, and as `8 + ? = 12` for a beginner."""
    smaller, larger = sorted(numbers)
    if Switch.STEP_SUMS in switches:
        return Question(kind, complete(smaller, larger), prompt)
    if Switch.COLUMNS in switches and min(smaller, larger - smaller) > SMALL:
        return written_question(subtract(larger, smaller), switches, kind, prompt)
    return Question(kind, subtract(larger, smaller), prompt)


def gap_to_rival(own: int, other: int, switches: Switches) -> Iterator[Question]:
    is_too_far = Switch.STEP_SUMS in switches and abs(own - other) > LARGEST_FACT
    if own and other and own != other and not is_too_far:
        prompt = say("prompt.rival_gap", own=own, other=other)
        yield gap_question(Kind.RIVAL_GAP, (own, other), prompt, switches)


def tripling(points: int, switches: Switches, year: int) -> list[Question]:
    """What follows a box's points in the round that counts triple."""
    if not points:
        return []
    prompt = say("prompt.triple", points=points)
    if Switch.STEP_SUMS in switches:
        twice = Question(Kind.TRIPLE, add(points, points), say("prompt.twice", points=points))
        last = say("prompt.third_time", points=points)
        return [twice, Question(Kind.TRIPLE, add(twice.answer, points), last)]
    if Switch.TIMES_SIGN not in switches:
        return [Question(Kind.TRIPLE, add(*[points] * TRIPLE), prompt)]
    if Switch.COLUMNS in switches and year >= CE2 and points > LARGEST_FACT:
        return [written_question(multiply(points, TRIPLE), switches, Kind.TRIPLE, prompt)]
    return [Question(Kind.TRIPLE, multiply(points, TRIPLE), prompt)]


def written_means(sheet: Sheet, earlier: Sequence[int], switches: Switches) -> Iterator[Question]:
    """Of the latest games, this one included, or else of the boxes of a full sheet."""
    rules, totals = sheet.rules, [*earlier, sheet.total]
    for key, points, among in (
        ("prompt.mean_of_games", sum(totals), len(totals)),
        ("prompt.mean_of_boxes", sheet.total, len(rules.boxes)),
        ("prompt.mean_of_lower", sheet.lower, len(rules.lower)),
    ):
        if Switch.WRITTEN_DIVISION in switches and among in DIGITS[1:]:
            prompt = say(key, points=points, among=among)
            if points // among > LARGEST_FACT:
                yield written_question(divide(points, among), switches, Kind.MEAN, prompt)


def larger_numbers(sheet: Sheet, turn: Turn, switches: Switches) -> Iterator[Question]:
    """The dice and the sheet in the fourth year's sizes. Not all of these fit one of its topics."""
    yield from _digits_of_a_number(turn)
    # After a 0, the latest box that scored comes first.
    scored = [(sheet.rules.box(one), points) for one, points in sheet.written.items() if points]
    if scored:
        yield from _coins(scored[::-1], switches)
    if Switch.TIMES_SIGN not in switches:
        return
    yield from _golden_dice(turn)
    if points := turn.points:
        prompt = say("prompt.times_score", box=box_name(turn.box), times=5)
        yield Question(Kind.TIMES_SCORE, multiply(points, 5), prompt)
    if upper := sheet.upper:
        yield Question(Kind.TIMES_SCORE, multiply(upper, 5), say("prompt.upper_times", times=5))
    for face in sheet.rules.faces:
        if upper and upper % face == 0 and Switch.MISSING_FACTORS in switches:
            prompt = say("prompt.upper_in_dice", upper=upper, face=face)
            yield Question(Kind.WORTH_IN_DICE, find_factor(face, upper), prompt)


def _coins(scored: Sequence[tuple[Box, int]], switches: Switches) -> Iterator[Question]:
    (box, points), *others = scored
    name, coins = box_name(box), COINS_FOR_A_POINT * points
    if Switch.TIMES_SIGN in switches:
        prompt = say("prompt.coins", box=name)
        yield Question(Kind.TREASURE, multiply(points, COINS_FOR_A_POINT), prompt)
    if coins < FULL_CHEST:
        prompt = say("prompt.coins_to_a_chest", box=name, chest=FULL_CHEST)
        yield Question(Kind.TREASURE, complete(coins, FULL_CHEST), prompt)
    for other, its_points in others:
        both = sorted((coins, COINS_FOR_A_POINT * its_points), reverse=True)
        told = {"box": name, "other": box_name(other)}
        yield Question(Kind.TREASURE, add(*both), say("prompt.coins_together", **told))
        yield Question(Kind.TREASURE, subtract(*both), say("prompt.coins_gap", **told))


def _golden_dice(turn: Turn) -> Iterator[Question]:
    dice = turn.rolls[-1].dice
    face = max(dice, key=lambda die: (dice.count(die), die))
    if (alike := dice.count(face)) > 1:
        prompt = say("prompt.golden_dice", alike=alike, face=face, worth=100 * face)
        yield Question(Kind.TREASURE, multiply(100 * face, alike), prompt)


def _digits_of_a_number(turn: Turn) -> Iterator[Question]:
    """4, 5 and 2 as 40,000 + 500 + 2."""
    dice = turn.rolls[-1].dice[:3]
    for places in combinations(range(4, -1, -1), len(dice)):
        parts = [die * 10**place for die, place in zip(dice, places, strict=True)]
        prompt = say("prompt.dice_as_digits", first=dice[0], second=dice[1], third=dice[2])
        if max(dice) < LARGEST_FACT and places[0] == 4:
            yield Question(Kind.TREASURE, add(*parts), prompt)


def _dice_counts(sheet: Sheet, latest: Box, switches: Switches) -> Iterator[Question]:
    """Of earlier boxes, since the latest one's dice have just been counted."""
    for box in sheet.rules.upper:
        points = sheet.written.get(box.id, 0)
        if box == latest or sheet.is_tripled(box) or not 1 < box.face < points:
            continue
        prompt = say("prompt.dice_count", points=points, box=box_name(box), face=box.face)
        if Switch.DIVISION in switches:
            yield Question(Kind.WORTH_IN_DICE, divide(points, box.face), prompt)
        elif Switch.TIMES_SIGN in switches:
            yield Question(Kind.WORTH_IN_DICE, find_factor(box.face, points), prompt)
    points = sheet.written[latest.id]
    if Switch.TIMES_SIGN not in switches and 2 in sheet.rules.faces and _halves(points):
        prompt = say("prompt.in_twos", points=points)
        yield _half(Kind.WORTH_IN_DICE, points, prompt, switches)


def _gap_to_last_box(own: int, rival: Sheet | None, switches: Switches) -> Iterator[Question]:
    other = list(rival.written.values())[-1] if rival and rival.written else 0
    if own and other and own != other:
        prompt = say("prompt.turn_gap", own=own, other=other)
        yield gap_question(Kind.RIVAL_GAP, (own, other), prompt, switches - {Switch.COLUMNS})


def _shares(turn: Turn, switches: Switches) -> Iterator[Question]:
    points = turn.points
    if Switch.DIVISION not in switches:
        for among in range(2, 6 if Switch.TIMES_SIGN in switches else 3):
            prompt = say("prompt.share_evenly", points=points, among=among)
            if among == 2 and _halves(points):
                yield _half(Kind.SHARE, points, prompt, switches)
            elif among > 2 and points % among == 0 and points // among in DIGITS:
                yield Question(Kind.SHARE, find_factor(among, points), prompt)
        return
    for among in DIGITS[1:]:
        if points // among in DIGITS:
            key = "prompt.share" if points % among else "prompt.share_evenly"
            yield Question(Kind.SHARE, divide(points, among), say(key, points=points, among=among))
        if points // among in DIGITS and points % among:
            prompt = say("prompt.left_over", points=points, among=among)
            yield Question(Kind.LEFT_OVER, remainder_of(points, among), prompt)


def _means_of_dice(turn: Turn, switches: Switches) -> Iterator[Question]:
    dice = turn.rolls[-1].dice
    if Switch.DIVISION in switches:
        prompt = say("prompt.mean_of_dice", points=sum(dice))
        if len(set(dice)) > 1:
            yield Question(Kind.MEAN, divide(sum(dice), HAND_SIZE), prompt)
        return
    for low, high in combinations(sorted(set(dice)), 2):
        if _halves(low + high):
            prompt = say("prompt.mean_of_two", low=low, high=high, points=low + high)
            yield _half(Kind.MEAN, low + high, prompt, switches)


def _halves(points: int) -> bool:
    return points in range(4, SMALL + 1, 2)


def _half(kind: Kind, points: int, prompt: Message, switches: Switches) -> Question:
    form = Form.WRITTEN if Switch.TIMES_SIGN in switches else Form.HIDDEN
    return Question(kind, find_factor(2, points), prompt, form)
