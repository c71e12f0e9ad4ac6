"""The solver's choices, with reasons that a child can follow. It never gives a box's points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from exercises.messages import Message, say
from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN, Dice
from exercises.yams.game import Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Count, Figure, Rules
from exercises.yams.scoring import Sheet, score
from exercises.yams.strategy import Advisor, Decision, like_a_child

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
    # Over the worst choice. It is 0 when there was nothing to decide.
    lead: float

    @property
    def is_the_coachs(self) -> bool:
        if isinstance(self.chosen, Box) or isinstance(self.best, Box):
            return self.chosen == self.best
        return _faces(self.dice, self.chosen) == _faces(self.dice, self.best)


def reason(sheet: Sheet, dice: Dice, decision: Decision) -> Message:
    """Why the solver's `decision` is good. The sentence's key and values are all that it claims."""
    if isinstance(decision, Box):
        return _why_write(sheet, dice, decision)
    kept = _faces(dice, decision)
    if not kept:
        return say("coach.roll_all")
    thrown = tuple(die for place, die in enumerate(dice) if place not in decision)
    return say(
        "coach.keep_because",
        keep=say("coach.keep", count=len(kept)),
        why=_why_keep(sheet, kept, thrown),
    )


def review(
    rules: Rules, turns: Sequence[Turn], advisor: Advisor
) -> tuple[Moment | None, list[Moment]]:
    """One player's best decision among those that were the coach's, and the two that cost most."""
    moments = list(_moments(rules, turns, advisor))
    costly = sorted((m for m in moments if m.cost >= WORTH_MENTIONING), key=lambda m: -m.cost)
    praised = (m for m in moments if m.is_the_coachs and m.lead >= WORTH_MENTIONING)
    return max(praised, key=lambda m: (m.merit, m.lead), default=None), costly[:2]


def _moments(rules: Rules, turns: Sequence[Turn], advisor: Advisor) -> Iterator[Moment]:
    sheet = Sheet(rules)
    for number, turn in enumerate(turns, start=1):
        decisions: list[Decision] = [*(roll.kept for roll in turn.rolls[1:]), turn.box]
        for done, (roll, chosen) in enumerate(zip(turn.rolls, decisions, strict=True), start=1):
            position = sheet, roll.dice, ROLLS_PER_TURN - done
            values, best = advisor.options(*position), advisor.best(*position)
            value = values[chosen]
            yield Moment(
                number,
                roll.dice,
                chosen,
                best,
                cost=values[best] - value,
                merit=value - values[like_a_child(*position)],
                lead=value - min(values.values()),
            )
        sheet = sheet.with_hand(turn.box, turn.rolls[-1].dice)


def _faces(dice: Dice, places: tuple[int, ...]) -> Dice:
    return tuple(sorted(dice[place] for place in places))


def _why_write(sheet: Sheet, dice: Dice, box: Box) -> Message:
    others = len(sheet.empty_boxes) - 1
    if not others:
        return say("coach.last_box", box=box_name(box))
    if sheet.would_score(box, dice):
        return say("coach.write", box=box_name(box))
    return say("coach.give_up_box", box=box_name(box), count=others)


def _why_keep(sheet: Sheet, kept: Dice, thrown: Dice) -> Message:
    """A reason must explain the dice thrown too: it never wishes for what the hand has."""
    missing = [
        box
        for box in sheet.empty_boxes
        if box.figure in _FIGURES and not sheet.would_score(box, kept + thrown)
    ]
    collects = len(set(kept)) == 1 and kept[0] not in thrown
    upper = next((box for box in sheet.empty_boxes if collects and box.face == kept[0]), None)
    chance = _best_chance(missing, kept, sheet.rules.faces)
    if chance and (not upper or len(thrown) == 1):
        return chance
    if upper:
        return say("coach.collect", face=upper.face, box=box_name(upper))
    for box in sorted(missing, key=lambda box: box.size):
        if box.figure is Figure.ALIKE and collects and len(kept) > 1:
            return say("coach.more_alike", count=box.size - len(kept), box=box_name(box))
    return _about_sums(sheet, kept, thrown) or say("coach.on_average")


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


def _about_sums(sheet: Sheet, kept: Dice, thrown: Dice) -> Message | None:
    faces = sheet.rules.faces
    mean = sum(faces) / len(faces)
    keeps_largest = min(kept) > max(mean, *thrown)
    keeps_smallest = max(kept) < min(mean, *thrown)
    for box in sheet.empty_boxes:
        adds_all = box.count is Count.ALL and box.figure in (Figure.ANY, Figure.HIGH)
        if adds_all and keeps_largest and sheet.would_score(box, kept + faces[-1:] * len(thrown)):
            return say("coach.large_dice", box=box_name(box))
        is_too_large = box.figure is Figure.LOW and not sheet.would_score(box, kept + thrown)
        if (
            is_too_large
            and keeps_smallest
            and sheet.would_score(box, kept + faces[:1] * len(thrown))
        ):
            return say("coach.small_dice", box=box_name(box))
    return None
