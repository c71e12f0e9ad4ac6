"""The worked solution of a question, line by line."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from exercises.messages import Message, SetOut, Text, say
from exercises.questions.calculations import Calculation, Operation, add, subtract
from exercises.questions.notation import Notation
from exercises.questions.question import Form, Question
from exercises.topics.catalogue import way_of
from exercises.tutor.written_help import written_working
from exercises.yams.rule_texts import box_needs
from exercises.yams.rules import Bonus, Box, Figure
from exercises.yams.scoring import terms


def solution(question: Question, notation: Notation | None = None) -> list[Text]:
    calculation = question.calculation
    if way := way_of(question):
        return list(way.working)
    if question.bonus:
        return _bonus(question.bonus, question.given or 0, question.answer)
    if question.box and calculation.operation is Operation.RULE:
        counted = terms(question.box, question.dice) if question.answer else ()
        if len(counted) > 1:
            return [add(*counted).solved]
        return [_by_rule(question, question.box)]
    if question.box and question.box.is_upper and not question.lit:
        return [_by_rule(question, question.box), calculation.solved]
    if question.form is Form.COLUMNS:
        return [*written_working(question, notation), SetOut(calculation.solved)]
    return [*_steps(calculation), *([] if _ends_solved(calculation) else [calculation.solved])]


def invitation(question: Question) -> Message:
    """What to do with the solution. Columns fill from the right, so the first digit is named."""
    is_from_the_left = question.calculation.operation is Operation.QUOTIENT
    if question.form is Form.COLUMNS and question.answer >= 10 and not is_from_the_left:
        return say("solution.type_in_columns", answer=question.answer, units=question.answer % 10)
    return say("solution.type_it", answer=question.answer)


def jumps(start: int, end: int) -> list[int]:
    """The stops from `start` up to `end`: the next ten, the last ten, the end."""
    tens = (-(-start // 10) * 10, end // 10 * 10)
    return sorted({start, end, *(ten for ten in tens if start < ten < end)})


def _ends_solved(calculation: Calculation) -> bool:
    return calculation.operation is Operation.SUM and len(calculation.terms) > 2


def _steps(calculation: Calculation) -> Iterator[Text]:
    first, last = calculation.terms[0], calculation.terms[-1]
    match calculation.operation:
        case Operation.PRODUCT if last > 1:
            yield add(*[first] * last).solved
        case Operation.FACTOR:
            yield ", ".join(str(first * count) for count in range(1, calculation.answer + 1))
        case Operation.SUM if len(calculation.terms) > 2:
            running = accumulate(calculation.terms)
            for so_far, term in zip(running, calculation.terms[1:], strict=False):
                yield add(so_far, term).solved
        case Operation.SUM:
            yield from _through_ten(max(first, last), min(first, last))
        case Operation.DIFFERENCE | Operation.COMPLEMENT:
            stops = jumps(min(first, last), max(first, last))
            lengths = [end - start for start, end in pairwise(stops)]
            if len(lengths) > 1:
                yield from (add(*jump).solved for jump in zip(stops, lengths, strict=False))
                yield add(*lengths).solved


def _through_ten(larger: int, smaller: int) -> Iterator[str]:
    first_part = smaller // 10 * 10 if smaller > 10 else -larger % 10
    if 0 < first_part < smaller:
        yield add(larger, first_part).solved
        yield add(larger + first_part, smaller - first_part).solved


def _by_rule(question: Question, box: Box) -> Text:
    if box.is_upper:
        return say("solution.one_die" if question.answer else "solution.no_die", face=box.face)
    if box.figure in (Figure.HIGH, Figure.LOW):
        key = "solution.under_low" if box.figure is Figure.HIGH else "solution.over_high"
        return say(key, total=sum(question.dice), rival=question.given or 0)
    key = "solution.figure" if question.answer else "solution.no_figure"
    return say(key, needs=box_needs(box), count=question.answer)


def _bonus(bonus: Bonus, upper: int, points: int) -> list[Text]:
    if not points:
        return [say("solution.no_bonus", upper=upper, threshold=bonus.threshold)]
    won = say("solution.bonus", upper=upper, threshold=bonus.threshold, count=points)
    if points == bonus.points:
        return [won]
    excess = subtract(upper, bonus.threshold)
    return [excess.solved, add(bonus.points, excess.answer).solved, won]
