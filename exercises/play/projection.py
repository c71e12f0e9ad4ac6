"""A game or a round that a whole class follows: slates, then the picture, then the answer.

Its steps are a short text: `n` for next, `r03` to roll keeping the first and the fourth dice, and
`c5` to choose the sixth box. Nobody types an answer, so there is nothing to log.
"""

import re
from dataclasses import dataclass, replace

from exercises.messages import IllegalMoveError
from exercises.play.activities import Activity, play
from exercises.play.moves import Answer, Choose, CrossOut, Move
from exercises.play.players import Player, Strength
from exercises.play.quiz_game import QuizGame, new_quiz_game
from exercises.play.robot import SIMPLE_STRATEGIES, robot_move
from exercises.questions.asking import HelpStep
from exercises.questions.levels import Level
from exercises.yams.game import draw
from exercises.yams.rules import Rules

_STEP = re.compile("n|r[0-4]{0,5}|c[0-9]{1,2}")
_NEXT_SHOWN = {HelpStep.NONE: HelpStep.PICTURE, HelpStep.PICTURE: HelpStep.SOLUTION}


@dataclass(frozen=True)
class Projection:
    activity: Activity
    seed: str
    shown: HelpStep = HelpStep.NONE


def class_game(rules: Rules, level: Level, has_robot: bool) -> QuizGame:
    # A team answers as a pupil does: unlike a guest, it checks the robot.
    team = Player("team", level.id, level.switches)
    return new_quiz_game(rules, (team, Player(robot=Strength.CLEVER) if has_robot else team))


def after_steps(projection: Projection, steps: str) -> Projection:
    found = _STEP.findall(steps)
    if "".join(found) != steps:
        raise IllegalMoveError("error.bad_request")
    for step in found:
        projection = _after(projection, step)
    return projection


def taken_back(steps: str) -> str | None:
    """Without the last step. A roll stays: the class has seen its dice."""
    *earlier, last = _STEP.findall(steps) or ["r"]
    return None if last.startswith("r") else "".join(earlier)


def _after(projection: Projection, step: str) -> Projection:
    activity = projection.activity
    if step == "n" and activity.asking and projection.shown in _NEXT_SHOWN:
        return replace(projection, shown=_NEXT_SHOWN[projection.shown])
    activity, _ = play(activity, _move(activity, projection.seed, step))
    if isinstance(activity, QuizGame) and activity.is_confirming_zero:
        activity, _ = play(activity, CrossOut())
    return Projection(activity, projection.seed)


def _move(activity: Activity, seed: str, step: str) -> Move:
    if step == "n" and activity.asking:
        return Answer(activity.asking.question.answer)
    if isinstance(activity, QuizGame) and not activity.asking and not activity.is_over:
        robot, boxes = activity.player.robot, activity.game.rules.boxes
        if robot and step == "n":
            return robot_move(activity, seed, SIMPLE_STRATEGIES[robot])
        if not robot and step.startswith("r"):
            return draw(activity.game, seed, [int(place) for place in step[1:]])
        if step.startswith("c") and int(step[1:]) < len(boxes):
            return Choose(boxes[int(step[1:])].id)
    raise IllegalMoveError("error.not_now")
