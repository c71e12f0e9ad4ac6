"""The first two steps of help: a nudge, then a picture. Neither holds the answer."""

from dataclasses import dataclass
from itertools import accumulate, combinations, groupby, pairwise

from exercises.messages import Message, say
from exercises.questions.calculations import Operation
from exercises.questions.question import Form, Question
from exercises.questions.skills import LARGEST_FACT
from exercises.tutor.diagnosis import UNEXPLAINED, diagnose
from exercises.tutor.solutions import jumps
from exercises.yams.rule_texts import box_needs
from exercises.yams.rules import Count, Figure
from exercises.yams.scoring import terms

UNKNOWN = "?"


@dataclass(frozen=True)
class Groups:
    """Dice in groups, each with a label under it. A number above ten is drawn as a tile."""

    groups: list[list[int]]
    labels: list[str]


@dataclass(frozen=True)
class NumberLine:
    """Labelled stops, and the label of the jump from each to the next; None for no jump."""

    stops: list[int]
    jumps: list[str | None]
    tick: int = 0
    flag: int | None = None


@dataclass(frozen=True)
class Blocks:
    """Hundreds, tens and ones: for each place, from the units, each term's digit."""

    places: list[list[int]]


@dataclass(frozen=True)
class Ladder:
    """Each face from the lowest to the highest, and how many dice show it."""

    faces: list[int]
    counts: list[int]


Drawing = Groups | NumberLine | Blocks | Ladder


def nudge(question: Question, typed: int | None) -> Message:
    """A question that fits the mistake, since its cause is only likely."""
    mistake = UNEXPLAINED if typed is None else diagnose(question, typed)
    box = question.box
    if question.bonus:
        return say("hint.bonus")
    if mistake == "added_instead" and question.calculation.operation is not Operation.PRODUCT:
        return say("hint.not_a_sum")
    has_rival = box and question.given is not None and question.form is Form.HIDDEN
    if has_rival and mistake in ("figure_not_there", "figure_missed", UNEXPLAINED):
        return say("hint.high_low")
    if mistake != UNEXPLAINED:
        return say(f"nudge.{mistake}")
    if box and box.is_upper:
        return say("hint.face", face=box.face)
    if box and _hangs_on_a_figure(question):
        key = "hint.figure" if box.count is Count.NONE else "hint.figure_then_sum"
        return say(key, needs=box_needs(box))
    if question.form is Form.COLUMNS:
        return say("hint.columns")
    return say(f"approach.{question.calculation.operation}")


def picture(question: Question, typed: int | None) -> tuple[Drawing, Message]:
    """A drawing of the child's own dice or numbers, and its caption."""
    operation, numbers = question.calculation.operation, question.calculation.terms
    box = question.box
    if question.bonus:
        threshold, upper = question.bonus.threshold, question.given or 0
        stops = sorted({0, upper, threshold})
        return NumberLine(stops, [None] * (len(stops) - 1), flag=threshold), say("caption.bonus")
    if box and operation is Operation.RULE and box.figure in (Figure.HIGH, Figure.LOW):
        return _sum_of_dice(terms(box, question.dice), sum(question.dice))
    missed_it = typed == 0 and _hangs_on_a_figure(question)
    if box and (operation is Operation.RULE or missed_it or 0 in numbers):
        return _figure(question)
    match operation:
        case Operation.PRODUCT:
            return _skip_counting(*numbers)
        case Operation.FACTOR:
            return _jumps_of(*numbers)
        case Operation.DIFFERENCE | Operation.COMPLEMENT:
            return _counting_up(min(numbers), max(numbers))
    if question.form is Form.COLUMNS or (len(numbers) == 2 and not (box and box.is_upper)):
        return _blocks(numbers)
    if len(set(numbers)) == 1 and numbers[0] <= LARGEST_FACT:
        return _skip_counting(numbers[0], len(numbers))
    return _sum_of_dice(numbers, question.answer)


def _hangs_on_a_figure(question: Question) -> bool:
    figures = (Figure.ALIKE, Figure.FULL_HOUSE, Figure.RUN, Figure.EXACTLY)
    return bool(question.box and question.box.figure in figures and question.form is Form.HIDDEN)


def _skip_counting(face: int, count: int) -> tuple[Drawing, Message]:
    labels = [str(face * done) for done in range(1, count)]
    return Groups([[face]] * count, [*labels, UNKNOWN]), say("caption.skip_counting")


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
        return Groups([*tens, *([number] for number in rest)], labels), say("caption.tens")
    running = [str(so_far) for so_far in accumulate(rest)]
    return Groups([[number] for number in rest], [*running[:-1], UNKNOWN]), say("caption.count_on")


def _blocks(numbers: tuple[int, ...]) -> tuple[Drawing, Message]:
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
    return Blocks(places), say("caption.carry" if sum(places[0]) >= 10 else "caption.blocks")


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


def _figure(question: Question) -> tuple[Drawing, Message]:
    dice, box = sorted(question.dice), question.box
    if box and box.figure in (Figure.RUN, Figure.EXACTLY):
        faces = list(range(dice[0], dice[-1] + 1))
        return Ladder(faces, [dice.count(face) for face in faces]), say("caption.ladder")
    groups = [list(alike) for _, alike in groupby(dice)]
    return Groups(groups, [""] * len(groups)), say("caption.sorted")
