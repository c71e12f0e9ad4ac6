"""A stage played by a simulated child, to learn how long it lasts and how it ends."""

from exercises.journey.stages import Stage
from exercises.play import activities
from exercises.play.activities import Setup
from exercises.play.duration import seconds_of
from exercises.play.moves import Answer, Move
from exercises.play.quiz_game import QuizGame, play
from exercises.play.robot import robot_move
from exercises.play.simulated import next_move
from exercises.randomness import Stream


def played(stage: Stage, setup: Setup, misses: float = 0.0) -> tuple[QuizGame, float]:
    """The ended game and its minutes. `misses` is the chance that a first try is wrong."""
    quiz, seconds, stream = activities.begin(setup), 0.0, Stream(setup.seed, "misses")
    assert isinstance(quiz, QuizGame)
    while not quiz.is_over:
        move: Move
        if quiz.asking and not quiz.asking.tries and stream.fraction() < misses:
            move = Answer(quiz.asking.question.answer + 1)
        elif stage.rival and quiz.player.robot and not quiz.asking:
            move = robot_move(quiz, setup.seed, stage.rival.strategy, stage.rival.habit)
        else:
            move = next_move(quiz, setup.seed)
        seconds += seconds_of(quiz, move)
        quiz, _ = play(quiz, move)
    return quiz, seconds / 60
