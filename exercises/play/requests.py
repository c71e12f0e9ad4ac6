"""The move that a request stands for. A player supplies dice only when they are real ones."""

from collections.abc import Callable, Mapping
from typing import Any

from exercises.messages import IllegalMoveError
from exercises.play.activities import Activity
from exercises.play.moves import Answer, Move, move_from_table, whole_numbers
from exercises.play.quiz_game import QuizGame
from exercises.questions.calculations import Operation
from exercises.questions.question import Question
from exercises.yams.game import draw


def requested_move(
    state: Activity,
    seed: str,
    request: Mapping[str, Any],
    robot_move: Callable[[QuizGame], Move | None],
) -> Move | None:
    """None while the robot is not ready to move."""
    if isinstance(state, QuizGame):
        match request.get("do"):
            case "robot" | "roll" if state.player.robot:
                return robot_move(state)
            case "robot" | "announce":
                raise IllegalMoveError("error.not_now")
            case "roll" if not state.real_dice:
                return draw(state.game, seed, whole_numbers(request.get("kept", [])))
    move = move_from_table(request)
    if isinstance(move, Answer) and state.asking:
        _check_remainder(state.asking.question, move.typed, request.get("remainder"))
    return move


def _check_remainder(question: Question, typed: int, remainder: object) -> None:
    """A right quotient is not praised while a wrong remainder stands beside it."""
    operation, terms = question.calculation
    is_written = operation is Operation.QUOTIENT and remainder is not None
    if is_written and typed == question.answer and remainder != terms[0] % terms[1]:
        raise IllegalMoveError("grid.check_remainder")
