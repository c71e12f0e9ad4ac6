"""What the projector shows. It names no child, and holds no answer before its key is pressed."""

from exercises.play.practice import Round
from exercises.play.projection import Projection
from exercises.play.quiz_game import QuizGame
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.question import Question
from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN
from exercises.yams.game import places
from trainer_app.language.translation import Words
from trainer_app.pupil.play.game_view import table_view
from trainer_app.pupil.play.question_view import question_view
from trainer_app.pupil.visit import View

_NEXT = {
    HelpStep.NONE: "projector.show_picture",
    HelpStep.PICTURE: "projector.show_answer",
    HelpStep.SOLUTION: "projector.next",
}


def projector_view(projection: Projection, words: Words) -> View:
    activity, shown = projection.activity, projection.shown
    question = activity.asking and activity.asking.question
    view = _game(activity, words) if isinstance(activity, QuizGame) else _round(activity, words)
    is_deciding = bool(not question and (view.get("mayRoll") or view.get("mayChoose")))
    if question and shown is HelpStep.NONE:
        view["call"] = words("projector.slates")
    return {
        **view,
        "language": words.language,
        "limits": {"dice": HAND_SIZE, "rolls": ROLLS_PER_TURN},
        "question": question and _question(question, shown, words),
        "answer": question.answer if question and shown is HelpStep.SOLUTION else None,
        "isDeciding": is_deciding,
        "labels": {
            "back": words("projector.move_frame" if is_deciding else "projector.back"),
            "next": words(
                _NEXT[shown]
                if question
                else ("projector.take_frame" if is_deciding else "projector.next")
            ),
            "leave": words("projector.leave"),
            "fullScreen": words("projector.full_screen"),
        },
    }


def _question(question: Question, shown: HelpStep, words: Words) -> View:
    view = question_view(Asking(question, help=shown), words)
    if view["grid"]:
        # Nobody types here, and the cursor's path would tell how long the answer is.
        view["grid"] |= {"order": [], "ways": None}
    if shown is HelpStep.SOLUTION:
        # In place of the invitation to type the answer.
        is_right = question.claimed == question.answer
        verdict = words("projector.robot_right" if is_right else "projector.robot_wrong")
        view["help"]["text"] = "" if question.claimed is None else verdict
    return view


def _game(quiz: QuizGame, words: Words) -> View:
    view = table_view(quiz, words)
    names = [words("projector.team", letter=letter) for letter in "AB"]
    if quiz.seats[1].player.robot:
        names = [words("projector.class"), words("projector.robot")]
    winners = [name for name, place in zip(names, places(quiz.game), strict=True) if place == 1]
    result = words("projector.tie" if len(winners) > 1 else "projector.wins", name=winners[0])
    turns = len(quiz.game.rules.boxes)
    turn = min(len(quiz.sheet.written) + (not quiz.asking or bool(quiz.chosen)), turns)
    return {
        **view,
        "players": [{"name": name} for name in names],
        "progress": words("projector.turn", number=turn, all=turns),
        "end": result if quiz.is_over else None,
    }


def _round(state: Round, words: Words) -> View:
    length = len(state.done) + len(state.waiting) + bool(state.asking)
    return {
        "dice": state.asking.question.dice if state.asking else [],
        "players": [],
        "progress": words("board.questions_done", done=length - len(state.waiting), length=length),
        "end": words("projector.round_done") if state.is_over else None,
    }
