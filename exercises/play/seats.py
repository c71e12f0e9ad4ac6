"""What a game remembers of each player's answers, and what it asks them after their box."""

from dataclasses import dataclass, replace

from exercises.play.operation_turns import closing_operations, with_operations
from exercises.play.players import Player
from exercises.questions import follow_ups
from exercises.questions.asking import Attempt, HelpStep
from exercises.questions.calculations import Operation
from exercises.questions.levels import Switches
from exercises.questions.pace import Pacing, paced, worth_asking
from exercises.questions.question import (
    Kind,
    Question,
    asked_again,
    drill_question,
    is_repeat,
    other_ways,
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
    # The robot's wrong scores that this player checked, and those of them that they caught.
    slips: int = 0
    caught: int = 0
    comparisons: int = 0
    # Calculations whose solution was shown, each with the number of boxes after which it returns.
    to_ask_again: tuple[tuple[int, Question], ...] = ()
    began_final_addition: bool = False
    pacing: Pacing | None = None


def new_seat(player: Player) -> Seat:
    last_asked = player.last_asked and drill_question(player.last_asked)
    pacing = Pacing(player.pace, last_asked, needs=player.needs) if player.pace else None
    return Seat(player, pacing=pacing)


def box_questions(
    switches: Switches, box: Box, dice: Dice, counterpart: int | None, last: Question | None
) -> list[Question]:
    """A box's points are always asked, but never as the calculation that came just before.

    Straight after 4 × 3 they are asked as 4 + 4 + 4, and after 4 + 4 + 4 from the dice alone.
    """
    first, *rest = turn_questions(box, dice, switches, counterpart)
    if not last or not is_repeat(first, last):
        return [first, *rest]
    return rest or [next(one for one in other_ways(first) if not is_repeat(one, last))]


def after_answer(seat: Seat, attempt: Attempt, due: int) -> Seat:
    """`attempt` is right. If its solution was shown, it returns once `due` boxes are written."""
    pacing, question = seat.pacing and seat.pacing.after(attempt), attempt.question
    seat = replace(seat, stars=seat.stars + attempt.has_star, solved=seat.solved + 1, pacing=pacing)
    if question.has_a_slip:
        seat = replace(seat, slips=seat.slips + 1, caught=seat.caught + attempt.catches_a_slip)
    if (
        attempt.help is not HelpStep.SOLUTION
        or question.calculation.operation is Operation.RULE
        or 0 in question.calculation.terms
        or question.kind is Kind.AGAIN
    ):
        return seat
    return replace(seat, to_ask_again=(*seat.to_ask_again, (due, asked_again(question))))


def after_turn(
    seat: Seat, sheet: Sheet, turn: Turn, rival: Sheet | None
) -> tuple[list[Question], Seat]:
    """`sheet` has the turn's box written."""
    switches = seat.player.switches
    questions = follow_ups.after_box(sheet, turn, switches, seat.comparisons)
    compares = any(question.kind is Kind.OTHER_BOX for question in questions)
    seat = replace(seat, comparisons=seat.comparisons + compares)
    returning = [again for due, again in seat.to_ask_again if due == len(sheet.written)]
    if seat.pacing is None:
        return [*questions, *returning], seat
    questions, pacing = paced(questions, sheet, turn.box, switches, seat.pacing)
    questions, pacing = with_operations(questions, seat.player, pacing, sheet, turn, rival)
    for again in returning:
        # The game has just brought it back by itself.
        if not any(is_repeat(again, one) for one in (pacing.last_asked, *questions)):
            questions.append(again)
    return questions, replace(seat, pacing=pacing)


def final_questions(
    seat: Seat, sheet: Sheet, target: int | None, rival_total: int | None
) -> list[Question]:
    questions = follow_ups.at_the_end(sheet, seat.player.switches, target)
    if seat.pacing is None:
        return questions
    questions += closing_operations(seat.player, seat.pacing.pace, sheet, rival_total)
    return worth_asking(questions, seat.pacing)
