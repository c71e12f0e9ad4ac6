"""Short ways to drive a lesson."""

from exercises.play.lesson import new_lesson, play
from exercises.play.moves import Choose
from exercises.play.players import Player
from exercises.play.simulated import next_move
from exercises.yams.game import Roll
from trainer_app.content import levels, shipped_rules


def lesson_at(level, rules="yams", players=1, target=150):
    player = Player("p", level, levels()[level].switches)
    return new_lesson(shipped_rules()[rules], [player] * players, target)


def after(lesson, *moves):
    for move in moves:
        lesson, _ = play(lesson, move)
    return lesson


def choosing(lesson, dice, box):
    return after(lesson, Roll(tuple(map(int, dice))), Choose(box))


def turn(lesson, dice, box):
    """The lesson after a turn answered rightly, and its questions as the log writes them."""
    lesson, asked = choosing(lesson, dice, box), []
    while lesson.asking or lesson.is_confirming_zero:
        asked += [lesson.asking.question.text] if lesson.asking else []
        lesson = after(lesson, next_move(lesson, ""))
    return lesson, asked


def questions_of_a_game(lesson, seed):
    while not lesson.is_over:
        if lesson.asking:
            yield lesson.asking.question
        lesson = after(lesson, next_move(lesson, seed))
