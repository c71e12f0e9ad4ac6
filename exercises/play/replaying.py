"""Playing a stored move again, though the release that stored it may have asked other questions."""

from exercises.play.activities import Activity, play
from exercises.play.moves import Announce, Answer, Help, Move
from exercises.play.quiz_game import QuizGame, without_questions
from exercises.questions.asking import Attempt, HelpStep
from exercises.yams.game import Roll


def replay_move(
    state: Activity, move: Move, expected: int | None
) -> tuple[Activity, Attempt | None]:
    """`expected` is the right answer that was logged with an answer, if any was.

    Dice and boxes must be legal. An answer to a question that is no longer asked is passed over,
    and so is a follow-up that was not asked then.
    """
    if isinstance(state, QuizGame):
        state = _caught_up(state, move, expected)
    asking = state.asking
    match move:
        case Answer() if not asking or expected not in (None, asking.question.answer):
            return state, None
        case Help() if not asking or asking.help is HelpStep.SOLUTION:
            return state, None
    return play(state, move)


def _caught_up(quiz: QuizGame, move: Move, expected: int | None) -> QuizGame:
    if not quiz.asking:
        return quiz
    answers = [question.answer for question in (quiz.asking.question, *quiz.waiting)]
    if isinstance(move, Roll | Announce) and not quiz.chosen:
        return without_questions(quiz, len(answers))
    if expected in answers[1:] and expected != answers[0]:
        return without_questions(quiz, answers.index(expected))
    return quiz
