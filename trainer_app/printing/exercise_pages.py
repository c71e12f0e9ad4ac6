"""A worksheet's items as the cards of a page, and as the entries of its key."""

from collections.abc import Callable
from itertools import accumulate

from exercises.messages import Maths, SetOut, Text
from exercises.questions.calculations import Calculation, Operation, add, divide, multiply, subtract
from exercises.questions.column_steps import written_factors
from exercises.questions.question import Form, Kind, Question
from exercises.topics.stories import answer_sentence
from exercises.tutor.solutions import solution
from exercises.worksheets.items import (
    BestBox,
    Exercise,
    Item,
    MissingDie,
    Plain,
    SheetToFinish,
    ToCheck,
)
from exercises.yams.rule_texts import bonus_rule, box_gives, box_name, box_rule
from exercises.yams.rules import Box, Figure
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Page
from trainer_app.printing.squared_paper import to_check, to_copy, to_work, worked

_Draw = Callable[[Calculation, Words], Page]
_LARGEST_IN_A_SMALL_BOX = 999


def card(item: Item, words: Words, prints_the_sentence: bool = False) -> Page:
    """A beginner finishes a problem's answer sentence, where the others write their own."""
    question = item.question
    about = {"dice": question.dice, **_box_texts(question.box, words)}
    match item:
        case Plain() if question.box:
            example = words.of(question.calculation.left_side) if item.is_example else ""
            return {
                **about,
                "card": "hand",
                "working": example,
                "answer": str(question.answer) if item.is_example else "",
                "lit": question.lit if item.is_example else [],
            }
        case Plain():
            is_product = question.calculation.operation is Operation.PRODUCT
            return {**about, "card": "group", "is_product": is_product}
        case Exercise() if question.form is Form.COLUMNS:
            calculation = question.calculation
            return {"card": "written", "sum": to_work(calculation, words, question.ten_to_both)}
        case Exercise() if question.kind is Kind.PROBLEM:
            sentence = prints_the_sentence and answer_sentence(question.prompt, "?")
            return {
                "card": "problem",
                "story": words.of(question.prompt),
                "bars": question.drawing and vars(question.drawing),
                "sentence": words.of(sentence).split("?") if sentence else [],
            }
        case Exercise():
            before, after = _around_the_gap(question, words)
            return {
                "card": "exercise",
                "before": before,
                "after": after,
                "is_in_words": question.form is Form.HIDDEN,
                "bars": question.drawing and vars(question.drawing),
                # The box is as wide for five digits as for six, so that it tells little.
                "digits": 6 if question.answer > _LARGEST_IN_A_SMALL_BOX else 3,
            }
        case BestBox():
            return {
                **about,
                "card": "best",
                "options": [_name(option, words) for option in item.options],
            }
        case MissingDie():
            dice = [0 if place == item.hidden else die for place, die in enumerate(question.dice)]
            return {
                **about,
                "card": "missing",
                "dice": dice,
                "points": words("paper.points_scored", count=question.answer),
            }
        case ToCheck():
            in_columns = question.form is Form.COLUMNS
            addition = to_check(question.calculation, item.written, words) if in_columns else None
            return {**about, "card": "check", "sum": addition, "written": item.written}
        case SheetToFinish():
            return _sheet_card(item, words)


def key_entry(item: Item, words: Words) -> str | Page:
    """A line of working or, for a score sheet, its card filled in."""
    question = item.question
    match item:
        case Exercise() if question.form is Form.COLUMNS:
            calculation = question.calculation
            squares = worked(calculation, words, question.ten_to_both)
            return {"result": words.of(_as_set_out(question, str(question.answer))), "sum": squares}
        case Exercise() if question.kind is Kind.PROBLEM:
            return _problem_key(question, words)
        case Plain() | Exercise():
            return _working(question, words)
        case BestBox():
            workings = "\n".join(_working(option, words) for option in item.options)
            return f"{workings}\n{words('key.best', box=_name(question, words))}"
        case MissingDie():
            return f"{words('key.die', face=item.face)}\n{_found_die(item, words)}"
        case ToCheck():
            verdict = (
                words("key.wrong", written=item.written, mistake=words(f"mistake.{item.mistake}"))
                if item.mistake
                else words("key.right")
            )
            return f"{verdict} {_working(question, words)}"
        case SheetToFinish():
            return _sheet_key(item, words)


def key_line(item: Item, question: Question, words: Words) -> Page:
    """For marking one of the item's questions: its dice, and the text around the right answer."""
    dice = list(question.dice)
    key, before, after = words.of(question.answer), "", ""
    match item:
        case MissingDie():
            dice[item.hidden], key = 0, str(item.face)
            points = words("paper.points_scored", count=question.answer)
            before = _in_box(question, f"{points}\n? = ", words)
        case BestBox() | ToCheck():
            key, before = "", str(key_entry(item, words))
        case Exercise():
            before, after = _around_the_gap(question, words)
        case _ if question.calculation.operation is Operation.RULE:
            before = f"{_name(question, words) or words('board.bonus')} = "
        case _:
            before, _, after = words.of(question.calculation.equation()).partition("?")
            before = _in_box(question, before, words)
    return {"dice": dice, "before": before, "key": key, "after": after}


def _around_the_gap(question: Question, words: Words) -> tuple[str, str]:
    if question.form is Form.HIDDEN:
        return f"{words.of(question.prompt)} ", ""
    before, _, after = words.of(_as_set_out(question, "?")).partition("?")
    return before, after


def _as_set_out(question: Question, unknown: str) -> Maths:
    """A written product has its multiplier last, whatever a language's usual order of factors."""
    operation, numbers = question.calculation
    if question.form is not Form.COLUMNS or operation is not Operation.PRODUCT:
        return question.calculation.equation(unknown)
    return SetOut(multiply(*written_factors(numbers)).equation(unknown))


def _problem_key(question: Question, words: Words) -> str:
    """The calculation as a teacher would write it, step by step, and a model sentence."""
    operation, numbers = calculation = question.calculation
    if len(numbers) > 2:
        steps = solution(question)
    elif operation is Operation.COMPLEMENT:
        steps = [subtract(*numbers[::-1]).solved]
    elif question.drawing:  # A beginner has met neither the × nor the ÷ sign.
        steps = solution(question)
    elif operation is Operation.FACTOR:
        steps = [divide(*numbers[::-1]).solved]
    else:
        steps = [calculation.solved]
    sentence = answer_sentence(question.prompt, question.answer)
    lines = [words.of(step).removesuffix(".") + "." for step in steps]
    return "\n".join([*lines, words.of(sentence)] if sentence else lines)


def _name(question: Question, words: Words) -> str:
    return words.of(box_name(question.box)) if question.box else ""


def _box_texts(box: Box | None, words: Words) -> Page:
    if box is None:
        return {"box": "", "rule": ""}
    # On paper there is no other box to compare High or Low with.
    rule = box_gives(box) if box.figure in (Figure.HIGH, Figure.LOW) else box_rule(box)
    return {"box": words.of(box_name(box)), "rule": words.of(rule)}


def _working(question: Question, words: Words) -> str:
    lines: list[Text] = [words.of(question.calculation.solved) + "."]
    if question.calculation.operation is Operation.RULE:
        lines = solution(question)
    return _in_box(question, "\n".join(map(words.of, lines)), words)


def _in_box(question: Question, working: str, words: Words) -> str:
    return (
        words("key.in_box", box=_name(question, words), working=working)
        if question.box
        else working
    )


def _found_die(item: MissingDie, words: Words) -> str:
    question = item.question
    terms = list(question.calculation.terms)
    if (
        question.calculation.operation is not Operation.SUM
        or len(terms) < 3
        or item.face not in terms
    ):
        return _working(question, words)
    terms.remove(item.face)
    return f"{add(*terms).solved}.\n{subtract(question.answer, sum(terms)).solved}."


def _sheet_card(item: SheetToFinish, words: Words, draw: _Draw = to_work) -> Page:
    rules, in_columns = item.sheet.rules, any(box is None for box, _ in item.subtotals)
    sections = [
        {
            "title": words(title),
            "rows": [[words.of(box_name(box)), item.sheet.written[box.id]] for box in boxes],
            "so_far": list(accumulate(item.sheet.points_in(boxes))),
            "sum": draw(add(*item.sheet.points_in(boxes)), words)
            if in_columns and len(boxes) > 1
            else None,
        }
        for title, boxes in (("paper.upper", rules.upper), ("paper.lower", rules.lower))
        if boxes
    ]
    parts = [section["title"] for section in sections]
    return {
        "card": "sheet",
        "sections": sections,
        "total_sum": to_copy(item.question.calculation, words),
        "parts": [*parts[:1], *[words("board.bonus")] * bool(rules.bonus), *parts[1:]],
        "bonus": words.of(bonus_rule(rules.bonus)) if rules.bonus else "",
        "missing": words("paper.missing", threshold=rules.bonus.threshold) if rules.bonus else "",
    }


def _sheet_key(item: SheetToFinish, words: Words) -> Page:
    filled, total = _sheet_card(item, words, worked), item.question.calculation
    bonus = {question.kind: question.answer for question in item.about_the_bonus}
    rows = list(zip(filled["parts"], total.terms, strict=True))
    return {
        **filled,
        "total": {"rows": rows, "sum": worked(total, words)},
        "bonus_points": str(item.sheet.bonus),
        "missing_points": str(bonus.get(Kind.BONUS_MISSING, "–")),
    }
