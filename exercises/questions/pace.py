"""Follow-ups that suit one child: none that is trivial for them, and harder ones if they are quick.

A question that is dropped is owed, and a spare one takes its place, so a game keeps its length.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from exercises.questions.asking import Attempt
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.effort import Effort, effort_of
from exercises.questions.levels import EDITION, Switches
from exercises.questions.question import Form, Kind, Question, is_repeat, what_if
from exercises.questions.spares import harder_spares, ordinary_spares
from exercises.randomness import Stream
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet

# An unaided answer adds 1 to a child's ease and any other takes 5, so it grows above five in six.
COST_OF_A_MISS = 5
LEAST_EASE, STRUGGLING_UP_TO, QUICK_FROM, MOST_EASE = -12, -6, 8, 14
SPARES_PER_TURN, FOLLOW_UPS_PER_TURN = 2, 3
BOXES_PER_HARDER_ONE = 3


class Gait(Enum):
    STRUGGLING = auto()
    STEADY = auto()
    QUICK = auto()


@dataclass(frozen=True)
class Pace:
    """All that a game knows of a child. `year` is their level's number."""

    year: int
    ease: int = 0
    is_slow: bool = False
    # A game keeps the questions of the edition in which it began.
    edition: int = EDITION

    @property
    def gait(self) -> Gait:
        if self.ease <= STRUGGLING_UP_TO:
            return Gait.STRUGGLING
        return Gait.QUICK if self.ease >= QUICK_FROM and not self.is_slow else Gait.STEADY

    @property
    def least_effort(self) -> int:
        """A follow-up of less effort is dropped. A school year adds one, and being quick two."""
        if self.gait is Gait.STRUGGLING:
            return Effort.COUNTING
        return min(self.year + (1 if self.gait is Gait.QUICK else -1), Effort.WORK)

    def after(self, is_unaided: bool) -> "Pace":
        ease = self.ease + (1 if is_unaided else -COST_OF_A_MISS)
        return replace(self, ease=max(LEAST_EASE, min(ease, MOST_EASE)))


@dataclass(frozen=True)
class Pacing:
    """A child's pace in the course of a game."""

    pace: Pace
    last_asked: Question | None = None
    # Follow-ups that were dropped, and that no spare has replaced yet.
    owed: int = 0
    spares_asked: tuple[Kind, ...] = ()
    # The facts that this game has still to ask.
    needs: tuple[Calculation, ...] = ()
    # The sheet's operations that this game has asked.
    operations: tuple[Question, ...] = ()

    def after(self, attempt: Attempt) -> "Pacing":
        """`attempt` is the right answer that ends a question."""
        question = attempt.question
        is_arithmetic = question.calculation.operation is not Operation.RULE
        pace = self.pace.after(attempt.has_star) if is_arithmetic else self.pace
        return replace(self, pace=pace, last_asked=question)


def worth_asking(questions: Sequence[Question], pacing: Pacing) -> list[Question]:
    """Without those that are trivial for this child, or that they have just answered."""
    kept: list[Question] = []
    for question in questions:
        before = kept[-1] if kept else pacing.last_asked
        # "The two boxes" means nothing unless the other box has just been asked.
        has_other_box = any(one.kind is Kind.OTHER_BOX for one in kept)
        is_alone = question.kind is Kind.COMPARISON and not has_other_box
        if not (is_alone or is_repeat(question, before) or _is_trivial(question, pacing.pace)):
            kept.append(question)
    return kept


def paced(
    usual: Sequence[Question], sheet: Sheet, box: Box, switches: Switches, pacing: Pacing
) -> tuple[list[Question], Pacing]:
    """What to ask in place of the `usual` follow-ups, once `box` is written on `sheet`."""
    questions, gait = worth_asking(usual, pacing), pacing.pace.gait
    owed = pacing.owed + len(usual) - len(questions)
    if gait is Gait.QUICK and len(sheet.written) % BOXES_PER_HARDER_ONE == 0:
        owed = max(owed, 1)
    if gait is Gait.STRUGGLING or not sheet.empty_boxes:
        owed = min(owed, 0)
    for need in _needs_due(sheet, pacing):
        # It takes the place of a dropped follow-up, or else of this turn's last or a later one.
        if owed <= 0 and questions and questions[-1].kind not in (Kind.BONUS, Kind.WHAT_IF):
            questions.pop()
        else:
            owed -= 1
        if not is_repeat(what_if(need), questions[-1] if questions else pacing.last_asked):
            questions.append(what_if(need))
            pacing = replace(pacing, needs=tuple(one for one in pacing.needs if one != need))
    for _ in range(min(owed, SPARES_PER_TURN, FOLLOW_UPS_PER_TURN - len(questions))):
        if spare := _best_spare(sheet, box, switches, pacing, questions):
            questions.append(spare)
            pacing = replace(pacing, spares_asked=(*pacing.spares_asked, spare.kind))
            owed -= 1
    return questions, replace(pacing, owed=owed)


def _needs_due(sheet: Sheet, pacing: Pacing) -> tuple[Calculation, ...]:
    """The needs are spread evenly over the turns that are left, this one included."""
    return pacing.needs[: round(len(pacing.needs) / (len(sheet.empty_boxes) + 1))]


def _is_trivial(question: Question, pace: Pace) -> bool:
    """The bonus's points and the written calculations are asked as a box's points are."""
    is_follow_up = question.kind is not Kind.BONUS and question.form is not Form.COLUMNS
    return is_follow_up and effort_of(question.calculation) < pace.least_effort


def _best_spare(
    sheet: Sheet, box: Box, switches: Switches, pacing: Pacing, this_turn: Sequence[Question]
) -> Question | None:
    """A harder one if there is any, and of the kind that this game has asked least."""
    pace, asked = pacing.pace, [pacing.last_asked, *this_turn]
    harder = harder_spares(sheet, box, switches, pace.year) if pace.gait is Gait.QUICK else ()
    for spares in (harder, ordinary_spares(sheet, box, switches)):
        fitting = [
            spare
            for spare in Stream(box.id, sheet.total).shuffled(spares)
            if effort_of(spare.calculation) >= max(pace.least_effort, Effort.AT_A_GLANCE)
            and all(spare.kind is not one.kind for one in this_turn)
            and not any(is_repeat(spare, one) for one in asked)
        ]
        if fitting:
            return min(fitting, key=lambda spare: pacing.spares_asked.count(spare.kind))
    return None
