"""The second step of help: a picture that leads to the answer without holding it."""

from itertools import accumulate, combinations, groupby, pairwise

from exercises.messages import Message, say
from exercises.questions.calculations import Operation
from exercises.questions.drawings import UNKNOWN, Blocks, Drawing, Groups, Hand, Ladder, NumberLine
from exercises.questions.notation import Notation
from exercises.questions.question import Form, Question
from exercises.questions.skills import LARGEST_FACT
from exercises.topics.catalogue import way_of
from exercises.tutor.solutions import jumps
from exercises.tutor.written_help import written_picture
from exercises.yams.rule_texts import box_needs
from exercises.yams.rules import Box, Figure


def picture(
    question: Question, typed: int | None, notation: Notation | None = None
) -> tuple[Drawing, Message]:
    """A drawing of the child's own dice or numbers, and its caption."""
    operation, numbers = question.calculation.operation, question.calculation.terms
    box = question.box
    fits_in_blocks = operation is Operation.SUM and max(numbers) < 1000
    if question.form is Form.COLUMNS and not fits_in_blocks:
        return written_picture(question, typed, notation)
    if way := way_of(question):
        return way.drawing, way.caption
    if question.bonus:
        return _way_to(question.bonus.threshold, question.given or 0), say("caption.bonus")
    if box and box.is_upper and (len(question.lit) < 2 or operation is Operation.RULE):
        return Hand(list(question.dice), list(question.lit)), say("hint.face", face=box.face)
    if box and operation is Operation.RULE and question.given is not None:
        key = "caption.high" if box.figure is Figure.HIGH else "caption.low"
        total = sum(question.dice)
        return _way_to(question.given, total), say(key, total=total)
    if box and (operation is Operation.RULE or (typed == 0 and question.hangs_on_a_figure)):
        return _figure(box, sorted(question.dice))
    match operation:
        case Operation.PRODUCT:
            return _skip_counting(*numbers)
        case Operation.FACTOR:
            return _jumps_of(*numbers)
        case Operation.DIFFERENCE | Operation.COMPLEMENT:
            return _counting_up(min(numbers), max(numbers))
    if question.form is Form.COLUMNS or (len(numbers) == 2 and not (box and box.is_upper)):
        return _blocks(numbers, question.form is Form.COLUMNS)
    if len(set(numbers)) == 1 and numbers[0] <= LARGEST_FACT:
        return _skip_counting(numbers[0], len(numbers))
    return _sum_of_dice(numbers, question.answer)


def _way_to(flag: int, reached: int) -> NumberLine:
    stops = sorted({0, reached, flag})
    return NumberLine(stops, [None] * (len(stops) - 1), flag=flag, reached=reached)


def _skip_counting(face: int, count: int) -> tuple[Drawing, Message]:
    labels = [str(face * done) for done in range(1, count)]
    caption = say("caption.skip_counting" if count > 1 else "caption.one_die")
    return Groups([[face]] * count, [*labels, UNKNOWN]), caption


def _sum_of_dice(numbers: tuple[int, ...], total: int) -> tuple[Drawing, Message]:
    rest, tens = sorted(numbers, reverse=True), []
    for size in (2, 2, 3, 3):
        ten = next((some for some in combinations(rest, size) if sum(some) == 10), None)
        if ten and total > 10:
            tens.append(list(ten))
            for number in ten:
                rest.remove(number)
    if tens:
        labels = ["10"] * len(tens) + [""] * len(rest)
        caption = say("caption.tens" if rest else "caption.only_tens")
        return Groups([*tens, *([number] for number in rest)], labels), caption
    running = [str(so_far) for so_far in accumulate(rest)]
    return Groups([[number] for number in rest], [*running[:-1], UNKNOWN]), say("caption.count_on")


def _blocks(numbers: tuple[int, ...], in_columns: bool) -> tuple[Drawing, Message]:
    width = min(len(str(max(numbers))), 3) if max(numbers) > LARGEST_FACT else 1
    places = [
        [
            number // 10**place if place == width - 1 else number // 10**place % 10
            for number in numbers
        ]
        for place in range(width)
    ]
    if width == 1:
        return Blocks(places), say("caption.ten_frame")
    if sum(places[0]) >= 10:
        return Blocks(places), say("caption.carry" if in_columns else "caption.new_ten")
    return Blocks(places), say("caption.blocks" if width == 2 else "caption.hundreds")


def _counting_up(start: int, end: int) -> tuple[Drawing, Message]:
    stops = jumps(start, end)
    if len(stops) > 2:
        lengths: list[str | None] = [f"+{to - at}" for at, to in pairwise(stops)]
        return NumberLine(stops, lengths), say("caption.jumps")
    tick = 10 if (end - start) % 10 == 0 and end - start > 10 else 1
    return NumberLine([start, end], [UNKNOWN], tick), say("caption.steps")


def _jumps_of(face: int, product: int) -> tuple[Drawing, Message]:
    if product == face:
        return NumberLine([0, product], [f"+{face}"]), say("caption.factor")
    return NumberLine([0, face, product], [f"+{face}", None], face), say("caption.factor")


def _figure(box: Box, dice: list[int]) -> tuple[Drawing, Message]:
    if box.figure is Figure.RUN:
        faces = list(range(dice[0], dice[-1] + 1))
        ladder = Ladder(faces, [dice.count(face) for face in faces])
        return ladder, say("caption.ladder", needs=box_needs(box))
    groups = [list(alike) for _, alike in groupby(dice)]
    return Groups(groups, [""] * len(groups)), say("caption.sorted", needs=box_needs(box))
