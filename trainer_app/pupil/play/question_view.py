"""An open question as the board draws it and reads it aloud."""

from exercises.messages import Text, say
from exercises.questions.asking import Asking, Attempt, HelpStep
from exercises.questions.calculations import Operation
from exercises.questions.question import Form, Kind, Question
from exercises.tutor.hints import nudge
from exercises.tutor.pictures import picture
from exercises.tutor.solutions import invitation, solution
from exercises.yams.rule_texts import bonus_rule, box_rule
from exercises.yams.rules import Box, Figure
from trainer_app.language.drawings import drawing_in
from trainer_app.language.speech import spoken
from trainer_app.language.translation import Words
from trainer_app.pupil.play.grid_view import grid_view
from trainer_app.pupil.visit import View


def question_view(asking: Asking, words: Words) -> View:
    question = asking.question
    calculation = question.calculation
    prompt, rule = words.of(question.prompt), words.of(_rule_in_view(question))
    equation = "" if question.form is Form.HIDDEN else words.of(calculation.equation())
    kind = question.kind if question.claimed is None else Kind.BOX
    return {
        "kind": kind,
        "box": question.box and question.box.id,
        "boxPicture": question.box and box_picture(question.box),
        "expression": None if kind in (Kind.BOX, Kind.BONUS) else calculation.expression,
        "prompt": prompt,
        "rule": rule,
        "equation": equation if question.form is Form.WRITTEN else None,
        "grid": grid_view(asking, words) if question.form is Form.COLUMNS else None,
        "drawing": question.drawing and drawing_in(question.drawing, words),
        "isStory": kind is Kind.PROBLEM,
        "hasPoints": _counts_points(question),
        "lit": question.lit,
        "tries": asking.tries,
        "lastTyped": asking.last_typed,
        "step": asking.help,
        "help": _help_view(asking, words) if asking.help else None,
        "speech": spoken(" ".join(filter(None, (prompt, rule, equation))), words),
    }


def box_picture(box: Box) -> View:
    """What the board needs to draw a box for a child who cannot read its name."""
    return {"face": box.face, "figure": box.figure, "size": box.size or len(box.dice)}


def right_answer_view(attempt: Attempt) -> View:
    question, cheer = attempt.question, None
    if question.kind is Kind.BONUS and question.answer:
        cheer = "bonus"
    elif question.kind is Kind.BOX and question.answer and question.box:
        cheer = "yams" if (question.box.figure, question.box.size) == (Figure.ALIKE, 5) else None
    elif attempt.catches_a_slip:
        cheer = "caught"
    return {"typed": attempt.typed, "star": attempt.has_star, "cheer": cheer}


def _help_view(asking: Asking, words: Words) -> View:
    question, view = asking.question, View()
    if asking.help is HelpStep.NUDGE:
        text = nudge(question, asking.last_typed)
    elif asking.help is HelpStep.PICTURE:
        drawing, text = picture(question, asking.last_typed, words.notation)
        view["drawing"] = drawing_in(drawing, words)
    else:
        text = invitation(question)
        view["solution"] = [words.of(line) for line in solution(question, words.notation)]
    view["text"] = words.of(text)
    lines = [line.rstrip(".") for line in view.get("solution", [])]
    return {**view, "speech": spoken(". ".join([*lines, view["text"]]), words)}


def _rule_in_view(question: Question) -> Text:
    if question.bonus:
        return bonus_rule(question.bonus)
    if question.box is None or not question.shows_its_rule:
        return ""
    if question.given is None:
        return box_rule(question.box)
    return say(f"rival.{question.box.figure}", rule=box_rule(question.box), points=question.given)


def _counts_points(question: Question) -> bool:
    """A half or a division does not, and a problem may be about anything."""
    dividing = (Operation.FACTOR, Operation.QUOTIENT, Operation.REMAINDER)
    return question.kind is not Kind.PROBLEM and question.calculation.operation not in dividing
