"""What a sheet holds. Each item is made of the same questions as the screen asks."""

from dataclasses import dataclass

from exercises.questions.calculations import Operation
from exercises.questions.question import Question
from exercises.yams.rules import Box
from exercises.yams.scoring import Sheet


@dataclass(frozen=True)
class Plain:
    """A hand in a box, or a group of dice."""

    question: Question
    is_example: bool = False


@dataclass(frozen=True)
class Exercise:
    """A calculation or a problem, with no dice."""

    question: Question


@dataclass(frozen=True)
class BestBox:
    options: tuple[Question, ...]

    @property
    def question(self) -> Question:
        return max(self.options, key=lambda option: option.answer)


@dataclass(frozen=True)
class MissingDie:
    question: Question
    hidden: int

    @property
    def face(self) -> int:
        return self.question.dice[self.hidden]


@dataclass(frozen=True)
class ToCheck:
    """Someone's answer, which may be a planted mistake."""

    question: Question
    written: int
    mistake: str | None


@dataclass(frozen=True)
class SheetToFinish:
    sheet: Sheet
    # A running subtotal after a box, or with no box, a section's sum in columns.
    subtotals: tuple[tuple[Box | None, Question], ...]
    about_the_bonus: tuple[Question, ...]
    question: Question


Item = Plain | Exercise | BestBox | MissingDie | ToCheck | SheetToFinish


def questions_of(item: Item) -> list[Question]:
    if isinstance(item, SheetToFinish):
        return [*(question for _, question in item.subtotals), *item.about_the_bonus, item.question]
    return [item.question]


def effort(item: Item) -> float:
    """For ordering a page from easy to hard."""
    options = item.options if isinstance(item, BestBox) else [item.question]
    return sum(map(_effort, options))


def _effort(question: Question) -> float:
    calculation = question.calculation
    if calculation.operation is Operation.RULE:
        return 0 if question.box and question.box.is_upper else 14
    if calculation.operation is Operation.PRODUCT:
        return question.answer / (4 if 10 in calculation.terms else 1)
    return question.answer + (
        10 if len(set(calculation.terms)) > 1 < len(calculation.terms) - 1 else 0
    )
