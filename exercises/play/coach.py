"""The solver's choices, with reasons that a child can follow. It never gives a box's points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from exercises.messages import Message, say
from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN, Dice
from exercises.yams.game import Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Count, Figure, Rules
from exercises.yams.scoring import Sheet, score
from exercises.yams.strategy import Decision, like_a_child

Options = Callable[[Sheet, Dice, int], dict[Decision, float]]
WORTH_MENTIONING = 0.5
_FIGURES = (Figure.ALIKE, Figure.FULL_HOUSE, Figure.RUN, Figure.EXACTLY)


@dataclass(frozen=True)
class Moment:
    """One of the player's decisions, and the points that it lost or won on average."""

    round: int
    dice: Dice
    chosen: Decision
    best: Decision
    cost: float
    # Over taking the most points in sight, or collecting the most common face.
    merit: float


def reason(sheet: Sheet, dice: Dice, decision: Decision) -> Message:
    if isinstance(decision, Box):
        scores = sheet.would_score(decision, dice)
        return say("coach.write" if scores else "coach.give_up_box", box=box_name(decision))
    kept = tuple(sorted(dice[place] for place in decision))
    if not kept:
        return say("coach.roll_all")
    figures = [box for box in sheet.empty_boxes if box.figure in _FIGURES]
    upper = next((box for box in sheet.empty_boxes if {box.face} == set(kept)), None)
    chance = _best_chance(figures, kept, sheet.rules.faces)
    if chance and (not upper or len(kept) == HAND_SIZE - 1):
        return chance
    if upper:
        return say("coach.collect", face=upper.face, box=box_name(upper))
    for box in sorted(figures, key=lambda box: box.size):
        if box.figure is Figure.ALIKE and len(set(kept)) == 1 and 1 < len(kept) < box.size:
            return say("coach.more_alike", count=box.size - len(kept), box=box_name(box))
    return _about_sums(sheet, kept) or say("coach.on_average")


def review(
    rules: Rules, turns: Sequence[Turn], options: Options
) -> tuple[Moment | None, list[Moment]]:
    """One player's best decision, and the two that cost the most."""
    moments = list(_moments(rules, turns, options))
    faultless = [moment for moment in moments if moment.cost < 0.01]
    costly = sorted((m for m in moments if m.cost >= WORTH_MENTIONING), key=lambda m: -m.cost)
    least_costly = min(moments, key=lambda moment: moment.cost, default=None)
    best = max(faultless, key=lambda moment: moment.merit, default=least_costly)
    return best, [moment for moment in costly if moment is not best][:2]


def _moments(rules: Rules, turns: Sequence[Turn], options: Options) -> Iterator[Moment]:
    sheet = Sheet(rules)
    for number, turn in enumerate(turns, start=1):
        decisions: list[Decision] = [*(roll.kept for roll in turn.rolls[1:]), turn.box]
        for done, (roll, chosen) in enumerate(zip(turn.rolls, decisions, strict=True), start=1):
            values = options(sheet, roll.dice, ROLLS_PER_TURN - done)
            obvious = values[like_a_child(sheet, roll.dice, ROLLS_PER_TURN - done)]
            best, value = max(values, key=values.__getitem__), values[chosen]
            # Among obvious decisions, the one where choosing mattered most.
            merit = value - obvious + (value - min(values.values())) / 1000
            yield Moment(number, roll.dice, chosen, best, values[best] - value, merit)
        sheet = sheet.with_hand(turn.box, turn.rolls[-1].dice)


def _best_chance(figures: list[Box], kept: Dice, faces: tuple[int, ...]) -> Message | None:
    """Of the figures that one or two more dice could make, the one worth most on average."""
    if len(kept) < HAND_SIZE - 2:
        return None
    rolls = list(product(faces, repeat=HAND_SIZE - len(kept)))
    making = {box: [roll for roll in rolls if score(box, kept + roll)] for box in figures}
    open_figures = [box for box in figures if 0 < len(making[box]) < len(rolls)]
    if not open_figures:
        return None
    box = max(open_figures, key=lambda box: sum(score(box, kept + roll) for roll in making[box]))
    odds = say("coach.odds", count=len(making[box]), all=len(rolls))
    if len(kept) < HAND_SIZE - 1 or len(making[box]) > 2:
        return say("coach.next_roll", box=box_name(box), odds=odds)
    first, last = making[box][0][0], making[box][-1][0]
    key = "coach.one_face" if first == last else "coach.two_faces"
    return say(key, first=first, last=last, box=box_name(box), odds=odds)


def _about_sums(sheet: Sheet, kept: Dice) -> Message | None:
    mean = sum(sheet.rules.faces) / len(sheet.rules.faces)
    for box in sheet.empty_boxes:
        if box.count is Count.ALL and box.figure in (Figure.ANY, Figure.HIGH) and kept[0] > mean:
            return say("coach.large_dice", box=box_name(box))
        rival = sheet.rival_points(box)
        if box.figure is Figure.LOW and rival is not None and kept[-1] < mean:
            return say("coach.small_dice", box=box_name(box))
    return None
