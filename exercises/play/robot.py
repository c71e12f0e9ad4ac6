"""The robot opponent. It rolls the same fair dice, and sometimes announces a wrong score."""

from collections.abc import Callable
from typing import NamedTuple

from exercises.play.moves import Announce, Move
from exercises.play.players import Strength
from exercises.play.quiz_game import QuizGame
from exercises.questions.levels import Switch
from exercises.questions.question import Question, box_question
from exercises.randomness import Stream
from exercises.tutor.diagnosis import predicted_answers
from exercises.yams.dice import Dice
from exercises.yams.game import draw
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet
from exercises.yams.strategy import Strategy, hasty, like_a_child

MISTAKE_CHANCE = 0.3
SIMPLE_STRATEGIES: dict[Strength, Strategy] = {
    Strength.BEGINNER: hasty,
    Strength.CLEVER: like_a_child,
}


class Habit(NamedTuple):
    """The wrong scores that a robot may announce for a box, and the chance that it does."""

    slips: Callable[[Question], list[int]]
    chance: float


def any_slip(question: Question) -> list[int]:
    return [wrong for wrong in predicted_answers(question) if wrong < 100]


USUAL_HABIT = Habit(any_slip, MISTAKE_CHANCE)


def robot_move(quiz: QuizGame, seed: str, strategy: Strategy, habit: Habit = USUAL_HABIT) -> Move:
    game = quiz.game
    decision = strategy(game.sheet, game.dice, game.rolls_left) if game.rolls else ()
    if not isinstance(decision, Box):
        return draw(game, seed, decision)
    points = claimed_points(game.sheet, decision, game.dice, habit, seed, len(game.turns))
    return Announce(decision.id, points)


def claimed_points(sheet: Sheet, box: Box, dice: Dice, habit: Habit, seed: str, turn: int) -> int:
    question = box_question(
        box, dice, frozenset({Switch.TIMES_SIGN}), sheet.counterpart_points(box)
    )
    slips, stream = habit.slips(question), Stream(seed, "robot", turn)
    errs = slips and stream.fraction() < habit.chance
    return stream.choice(slips) if errs else question.answer
