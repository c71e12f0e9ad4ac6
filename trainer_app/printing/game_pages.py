"""The blank score sheet and the rules, both from the rule-set file."""

from exercises.questions.calculations import Operation
from exercises.questions.levels import Switch
from exercises.questions.question import box_question
from exercises.yams.rule_texts import bonus_rule, box_gives, box_name, box_rule, example_hand
from exercises.yams.rules import Box, Rules
from trainer_app.language.translation import Words
from trainer_app.printing.compiling import Page


def score_sheet_page(rules: Rules, players: int, words: Words) -> Page:
    def row(name: str, note: str = "", face: int = 0, is_sum: bool = False) -> Page:
        return {"name": name, "note": note, "face": face, "is_sum": is_sum}

    def box_row(box: Box) -> Page:
        note = "" if box.is_upper else words.of(box_gives(box))
        return row(words.of(box_name(box)), note, box.face)

    rows = [row(words("paper.players"), is_sum=True), *map(box_row, rules.upper)]
    rows += [row(words("board.subtotal"), is_sum=True)] * bool(rules.upper)
    if rules.bonus:
        note = words(
            "paper.bonus_from",
            points=f"{rules.bonus.points}{' + …' * rules.bonus.plus_excess}",
            count=rules.bonus.points + rules.bonus.plus_excess,
            threshold=rules.bonus.threshold,
        )
        rows.append(row(words("board.bonus"), note, is_sum=True))
    rows += map(box_row, rules.lower)
    rows += [row(words("board.subtotal"), is_sum=True)] * bool(rules.lower)
    return {
        "page": "score-sheet",
        "players": players,
        "rows": [*rows, row(words("board.total"), is_sum=True)],
    }


def rules_page(rules: Rules, words: Words) -> Page:
    def explained(box: Box) -> Page:
        question = box_question(box, example_hand(box, rules.faces), frozenset({Switch.TIMES_SIGN}))
        is_fixed = question.calculation.operation is Operation.RULE
        return {
            "name": words.of(box_name(box)),
            "rule": words.of(box_rule(box)),
            "dice": question.dice,
            "lit": question.lit,
            "working": words.of(question.answer if is_fixed else question.calculation.solved),
        }

    faces = ", ".join(map(str, rules.faces))
    steps = [words("how.roll", faces=faces), words("how.keep"), words("how.write")]
    return {
        "page": "rules",
        "steps": [*steps, words("how.win", count=len(rules.boxes))],
        "upper": list(map(explained, rules.upper)),
        "bonus": words.of(bonus_rule(rules.bonus)) if rules.bonus else "",
        "lower": list(map(explained, rules.lower)),
    }
