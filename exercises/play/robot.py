"""The robot opponent. It rolls the same fair dice, and sometimes announces a wrong score."""

from exercises.play.moves import Announce, Move
from exercises.play.players import Strength
from exercises.play.quiz_game import QuizGame
from exercises.questions.levels import Switch
from exercises.questions.question import box_question
from exercises.randomness import Stream
from exercises.tutor.diagnosis import predicted_answers
from exercises.yams.game import draw
from exercises.yams.rules import Box
from exercises.yams.strategy import Strategy, hasty, like_a_child

MISTAKE_CHANCE = 0.3
SIMPLE_STRATEGIES: dict[Strength, Strategy] = {
    Strength.BEGINNER: hasty,
    Strength.CLEVER: like_a_child,
}


def robot_move(quiz: QuizGame, seed: str, strategy: Strategy) -> Move:
    game = quiz.game
    decision = strategy(game.sheet, game.dice, game.rolls_left) if game.rolls else ()
    if not isinstance(decision, Box):
        return draw(game, seed, decision)
    rival, stream = game.sheet.rival_points(decision), Stream(seed, "robot", len(game.turns))
    question = box_question(decision, game.dice, frozenset({Switch.TIMES_SIGN}), rival)
    believable = [wrong for wrong in predicted_answers(question) if wrong < 100]
    errs = believable and stream.fraction() < MISTAKE_CHANCE
    return Announce(decision.id, stream.choice(believable) if errs else question.answer)
