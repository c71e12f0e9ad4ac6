"""What a game remembers of each player's answers, and what it asks them after their box."""

from dataclasses import dataclass, replace

from exercises.play.players import Player
from exercises.questions import follow_ups
from exercises.questions.asking import Attempt, HelpStep
from exercises.questions.calculations import Operation
from exercises.questions.levels import Switch
from exercises.questions.pace import Pacing, paced, worth_asking
from exercises.questions.question import (
    Form,
    Kind,
    Question,
    asked_again,
    is_repeat,
    turn_questions,
)
from exercises.yams.dice import Dice
from exercises.yams.game import Turn
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet


@dataclass(frozen=True)
class Seat:
    """A player, and what the game remembers of their answers."""

    player: Player
    stars: int = 0
    # Questions that have been answered rightly, with a star or without.
    solved: int = 0
    comparisons: int = 0
    # Calculations whose solution was shown, each with the number of boxes after which it returns.
    to_ask_again: tuple[tuple[int, Question], ...] = ()
    began_final_addition: bool = False
    pacing: Pacing | None = None


def new_seat(player: Player) -> Seat:
    return Seat(player, pacing=Pacing(player.pace) if player.pace else None)


def box_questions(seat: Seat, box: Box, dice: Dice, counterpart: int | None) -> list[Question]:
    """A box's points are always asked, but never in the same way as the question before.

    Straight after 4 × 3 they are asked as 4 + 4 + 4, and after 4 + 4 + 4 from the dice alone.
    """
    switches, last = seat.player.switches, seat.pacing and seat.pacing.last_asked
    first, *rest = turn_questions(box, dice, switches, counterpart)
    if not last or not is_repeat(first, last):
        return [first, *rest]
    if rest:
        return rest
    if last.form is Form.WRITTEN and first.calculation.operation is Operation.SUM:
        return turn_questions(box, dice, switches | {Switch.DICE_ONLY}, counterpart)
    return turn_questions(box, dice, switches - {Switch.TIMES_SIGN, Switch.DICE_ONLY}, counterpart)


def after_answer(seat: Seat, attempt: Attempt, due: int) -> Seat:
    """`attempt` is right. If its solution was shown, it returns once `due` boxes are written."""
    pacing, question = seat.pacing and seat.pacing.after(attempt), attempt.question
    seat = replace(seat, stars=seat.stars + attempt.has_star, solved=seat.solved + 1, pacing=pacing)
    if (
        attempt.help is not HelpStep.SOLUTION
        or question.calculation.operation is Operation.RULE
        or 0 in question.calculation.terms
        or question.kind is Kind.AGAIN
    ):
        return seat
    return replace(seat, to_ask_again=(*seat.to_ask_again, (due, asked_again(question))))


def after_turn(seat: Seat, sheet: Sheet, turn: Turn) -> tuple[list[Question], Seat]:
    """`sheet` has the turn's box written."""
    switches = seat.player.switches
    questions = follow_ups.after_box(sheet, turn, switches, seat.comparisons)
    compares = any(question.kind is Kind.OTHER_BOX for question in questions)
    seat = replace(seat, comparisons=seat.comparisons + compares)
    returning = [again for due, again in seat.to_ask_again if due == len(sheet.written)]
    if seat.pacing is None:
        return [*questions, *returning], seat
    questions, pacing = paced(questions, sheet, turn.box, switches, seat.pacing)
    for again in returning:
        # The game has just brought it back by itself.
        if not any(is_repeat(again, one) for one in (pacing.last_asked, *questions)):
            questions.append(again)
    return questions, replace(seat, pacing=pacing)


def final_questions(seat: Seat, sheet: Sheet, target: int | None) -> list[Question]:
    questions = follow_ups.at_the_end(sheet, seat.player.switches, target)
    return worth_asking(questions, seat.pacing) if seat.pacing else questions
