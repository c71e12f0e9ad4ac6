"""The move that a request stands for. A player supplies dice only when they are real ones."""

from collections.abc import Callable, Mapping
from typing import Any

from exercises.messages import IllegalMoveError
from exercises.play.activities import Activity
from exercises.play.moves import Move, move_from_table, whole_numbers
from exercises.play.quiz_game import QuizGame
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
    return move_from_table(request)
