"""An open question as the board draws it."""

from exercises.asking import Asking, HelpStep
from exercises.messages import Text, say
from exercises.questions import Form, Kind, Question
from exercises.rule_texts import bonus_rule, box_rule
from exercises.solutions import solution
from trainer_app.pupil.visit import View
from trainer_app.translation import Words


def question_view(asking: Asking, words: Words) -> View:
    question = asking.question
    calculation = question.calculation
    is_solved = asking.help is HelpStep.SOLUTION
    return {
        "kind": question.kind,
        "box": question.box and question.box.id,
        "expression": None if question.kind in (Kind.BOX, Kind.BONUS) else calculation.expression,
        "prompt": words.of(question.prompt),
        "rule": words.of(_rule_in_view(question)),
        "equation": calculation.equation() if question.form is Form.WRITTEN else None,
        "columns": calculation.terms if question.form is Form.COLUMNS else None,
        "dice": question.dice,
        "lit": question.lit,
        "tries": asking.tries,
        "lastTyped": asking.last_typed,
        "help": asking.help,
        "hint": words("hint.try_again") if asking.help and not is_solved else None,
        "solution": [words.of(line) for line in solution(question)] if is_solved else None,
        "answer": question.answer if is_solved else None,
    }


def _rule_in_view(question: Question) -> Text:
    if question.bonus:
        return bonus_rule(question.bonus)
    if question.box is None or question.form is Form.WRITTEN:
        return ""
    if question.given is None:
        return box_rule(question.box)
    return say(f"rival.{question.box.figure}", rule=box_rule(question.box), points=question.given)
