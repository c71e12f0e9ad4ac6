"""Short ways to drive a quiz."""

from exercises.play.moves import Choose
from exercises.play.players import Player
from exercises.play.quiz_game import new_quiz_game, play
from exercises.play.simulated import next_move
from exercises.yams.game import Roll
from trainer_app.content import levels, shipped_rules


def quiz_at(level, rules="yams", players=1, target=150):
    player = Player("p", level, levels()[level].switches)
    return new_quiz_game(shipped_rules()[rules], [player] * players, target)


def after(quiz, *moves):
    for move in moves:
        quiz, _ = play(quiz, move)
    return quiz


def choosing(quiz, dice, box):
    return after(quiz, Roll(tuple(map(int, dice))), Choose(box))


def turn(quiz, dice, box):
    """The quiz after a turn answered rightly, and its questions as the log writes them."""
    quiz, asked = choosing(quiz, dice, box), []
    while quiz.asking or quiz.is_confirming_zero:
        asked += [quiz.asking.question.text] if quiz.asking else []
        quiz = after(quiz, next_move(quiz, ""))
    return quiz, asked


def questions_of_a_game(quiz, seed):
    while not quiz.is_over:
        if quiz.asking:
            yield quiz.asking.question
        quiz = after(quiz, next_move(quiz, seed))
