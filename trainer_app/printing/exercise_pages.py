"""A worksheet's items as the cards of a page, and as the entries of its key."""

from collections.abc import Sequence
from itertools import accumulate

from exercises.messages import Text
from exercises.questions.calculations import Operation, add, columns, subtract
from exercises.questions.question import Form, Kind, Question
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


def card(item: Item, words: Words) -> Page:
    question = item.question
    about = {"dice": question.dice, **_box_texts(question.box, words)}
    match item:
        case Plain() if question.box:
            example = (
                question.calculation.equation("").removesuffix(" = ") if item.is_example else ""
            )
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
        case Exercise():
            before, after = _around_the_gap(question, words)
            return {
                "card": "exercise",
                "before": before,
                "after": after,
                "is_in_words": question.form is Form.HIDDEN,
                "bars": question.drawing and vars(question.drawing),
                "terms": question.calculation.terms if question.form is Form.COLUMNS else [],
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
            terms = question.calculation.terms if question.form is Form.COLUMNS else []
            return {**about, "card": "check", "terms": terms, "written": item.written}
        case SheetToFinish():
            return _sheet_card(item, words)


def key_entry(item: Item, words: Words) -> str | Page:
    """A line of working or, for a score sheet, its card filled in."""
    question = item.question
    match item:
        case Plain() | Exercise():
            return _working(question, words)
        case BestBox():
            workings = "\n".join(_working(option, words) for option in item.options)
            return f"{workings}\n{words('key.best', box=_name(question, words))}"
        case MissingDie():
            return f"{words('key.die', face=item.face)} {_found_die(item, words)}"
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
    key, before, after = str(question.answer), "", ""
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
            before, _, after = question.calculation.equation().partition("?")
            before = _in_box(question, before, words)
    return {"dice": dice, "before": before, "key": key, "after": after}


def _around_the_gap(question: Question, words: Words) -> tuple[str, str]:
    if question.form is Form.HIDDEN:
        return f"{words.of(question.prompt)} ", ""
    before, _, after = question.calculation.equation().partition("?")
    return before, after


def _name(question: Question, words: Words) -> str:
    return words.of(box_name(question.box)) if question.box else ""


def _box_texts(box: Box | None, words: Words) -> Page:
    if box is None:
        return {"box": "", "rule": ""}
    # On paper there is no other box to compare High or Low with.
    rule = box_gives(box) if box.figure in (Figure.HIGH, Figure.LOW) else box_rule(box)
    return {"box": words.of(box_name(box)), "rule": words.of(rule)}


def _working(question: Question, words: Words) -> str:
    lines: list[Text] = [question.calculation.solved + "."]
    if question.calculation.operation is Operation.RULE:
        lines = solution(question)
    return _in_box(question, " ".join(map(words.of, lines)), words)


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
    return f"{add(*terms).solved}, {subtract(question.answer, sum(terms)).solved}."


def _sheet_card(item: SheetToFinish, words: Words) -> Page:
    rules = item.sheet.rules
    sections = [
        {
            "title": words(title),
            "rows": [[words.of(box_name(box)), item.sheet.written[box.id]] for box in boxes],
        }
        for title, boxes in (("paper.upper", rules.upper), ("paper.lower", rules.lower))
        if boxes
    ]
    parts = [section["title"] for section in sections]
    return {
        "card": "sheet",
        "sections": sections,
        "in_columns": any(box is None for box, _ in item.subtotals),
        "parts": [*parts[:1], *[words("board.bonus")] * bool(rules.bonus), *parts[1:]],
        "bonus": words.of(bonus_rule(rules.bonus)) if rules.bonus else "",
        "missing": words("paper.missing", threshold=rules.bonus.threshold) if rules.bonus else "",
    }


def _sheet_key(item: SheetToFinish, words: Words) -> Page:
    blank = _sheet_card(item, words)
    sections = [
        {**section, **_sums([points for _, points in section["rows"]])}
        for section in blank["sections"]
    ]
    parts, bonus = item.question.calculation.terms, {q.kind: q.answer for q in item.about_the_bonus}
    return {
        **blank,
        "sections": sections,
        "total": {"rows": list(zip(blank["parts"], parts, strict=True)), **_sums(parts)},
        "bonus_points": str(item.sheet.bonus),
        "missing_points": str(bonus.get(Kind.BONUS_MISSING, "–")),
    }


def _sums(terms: Sequence[int]) -> Page:
    """The running sums, and the carries from the left as they are written above the columns."""
    carries = [str(column.carried or "") for column in reversed(columns(tuple(terms)))]
    return {"so_far": list(accumulate(terms)), "carries": carries}
