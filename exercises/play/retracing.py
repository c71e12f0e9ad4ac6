"""Finding the turn in which each logged answer was given, from a finished game's turns.

The log does not number turns, and a spreadsheet may have lost or added rows. So the engine lists
what it could ask in each turn, and an answer gets a turn only if no other would fit it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from exercises.questions import follow_ups
from exercises.questions.levels import CE2, Switch, Switches
from exercises.questions.operations import Idea, larger_numbers, questions_on
from exercises.questions.question import Kind, Question, other_ways, turn_questions
from exercises.questions.skills import Skill
from exercises.questions.spares import harder_spares, ordinary_spares
from exercises.yams.dice import Dice
from exercises.yams.game import Turn
from exercises.yams.rules import Rules
from exercises.yams.scoring import Sheet

# A record does not keep the pupil's switches. These change a question; the others only add some.
_CHANGING = (Switch.STEP_SUMS, Switch.TIMES_SIGN, Switch.LONG_ADDITION, Switch.BONUS)
_ALL_SWITCHES = [
    frozenset(Switch).difference(off)
    for count in range(len(_CHANGING) + 1)
    for off in combinations(_CHANGING, count)
]
_DIVIDING = [frozenset(its) for its in ((), (Switch.TIMES_SIGN,), Switch)]


class Logged(NamedTuple):
    """What the log keeps of a question."""

    kind: str
    dice: Dice
    box: str
    text: str
    # The last subtotal and the final addition may be the same sum, told apart only by this.
    is_in_columns: bool = False


class _Moment(NamedTuple):
    turn: int
    is_box_written: bool


def turns_of(
    asked: Sequence[Logged], rules: Rules, turns: Sequence[Turn], target: int | None
) -> list[int | None]:
    """Each question's turn from 0, `len(turns)` for the final addition, or None if unsure."""
    moments = defaultdict[Logged, set[_Moment]](set)
    usual = (_possible_questions(rules, turns, target, switches) for switches in _ALL_SWITCHES)
    for moment, question in chain(*usual, _possible_spares(rules, turns)):
        box = question.box.id if question.box else ""
        is_in_columns = question.skill is Skill.COLUMN_ADDITION
        moments[Logged(question.kind, question.dice, box, question.text, is_in_columns)].add(moment)
    fitting = [moments[one] or _by_kind(one, rules, len(turns)) for one in asked]
    sure = {at: min(fits) for at, fits in enumerate(fitting) if len(fits) == 1}
    start, end = _Moment(0, False), _Moment(len(turns), True)

    def turn_of(at: int) -> int | None:
        """Where several turns could ask it, the answers before and after it may tell which."""
        if at in sure:
            return sure[at].turn
        before = [moment for place, moment in sure.items() if place < at][-1:]
        after = [moment for place, moment in sure.items() if place > at][:1]
        earliest, latest = max([start, *before]), min([end, *after])
        left = [moment for moment in fitting[at] if earliest <= moment <= latest]
        return left[0].turn if len(left) == 1 else None

    return [turn_of(at) for at in range(len(asked))]


def _by_kind(question: Logged, rules: Rules, turns: int) -> set[_Moment]:
    """The record lacks the rival's sheet and the earlier games that these speak of."""
    if question.kind == Kind.TRIPLE and 0 < rules.triple_round <= turns:
        return {_Moment(rules.triple_round - 1, is_box_written=False)}
    if question.kind in (Kind.RIVAL_GAP, Kind.MEAN):
        return {_Moment(turn, is_box_written=True) for turn in range(turns + 1)}
    return set()


def _possible_spares(rules: Rules, turns: Sequence[Turn]) -> Iterator[tuple[_Moment, Question]]:
    """With every switch on and in the last year, they include those of any other child."""
    sheet, switches = Sheet(rules), frozenset(Switch)
    for number, turn in enumerate(turns):
        sheet = sheet.with_hand(turn.box, turn.rolls[-1].dice)
        ordinary = ordinary_spares(sheet, turn.box, switches)
        harder = harder_spares(sheet, turn.box, switches, CE2)
        ideas = (questions_on(idea, sheet, turn, its) for idea in Idea for its in _DIVIDING)
        for question in chain(ordinary, harder, larger_numbers(sheet, turn, switches), *ideas):
            yield _Moment(number, is_box_written=True), question


def _possible_questions(
    rules: Rules, turns: Sequence[Turn], target: int | None, switches: Switches
) -> Iterator[tuple[_Moment, Question]]:
    sheet = Sheet(rules)
    for number, turn in enumerate(turns):
        hand = turn.rolls[-1].dice
        # A child who has answered 0 for a box may leave it, roll again and choose another.
        left_at_zero = [
            (box, roll.dice)
            for roll in turn.rolls
            for box in sheet.empty_boxes
            if not sheet.would_score(box, roll.dice)
        ]
        for box, dice in [(turn.box, hand), *left_at_zero]:
            usual = turn_questions(box, dice, switches, sheet.counterpart_points(box))
            for question in (*usual, *other_ways(usual[-1])):
                yield _Moment(number, is_box_written=False), question
        sheet = sheet.with_hand(turn.box, hand)
        for question in follow_ups.after_box(sheet, turn, switches, compared=0):
            yield _Moment(number, is_box_written=True), question
    if not sheet.empty_boxes:
        for question in follow_ups.at_the_end(sheet, switches, target):
            yield _Moment(len(turns), is_box_written=True), question
