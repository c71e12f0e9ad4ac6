"""Short ways to drive a lesson."""

from exercises.lesson import Player, new_lesson, play
from exercises.moves import Answer, Choose, CrossOut
from exercises.yams.game import Roll, draw
from exercises.yams.rules import Box
from exercises.yams.strategy import like_a_child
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


def next_move(lesson, seed):
    game = lesson.game
    if lesson.asking:
        return Answer(lesson.asking.question.answer)
    if lesson.is_confirming_zero:
        return CrossOut()
    decision = like_a_child(game.sheet, game.dice, game.rolls_left) if game.rolls else ()
    return Choose(decision.id) if isinstance(decision, Box) else draw(game, seed, decision)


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
