"""What a teacher notes on a sheet that comes back. Items count from 1."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from exercises.messages import YamsError
from exercises.questions.asking import LARGEST_ANSWER
from exercises.questions.question import Question
from exercises.worksheets.items import Item, MissingDie, Plain, ToCheck, questions_of


@dataclass(frozen=True)
class Marks:
    """An item that is neither wrong nor blank is right, once the teacher has reached it."""

    wrong: frozenset[int] = frozenset()
    blank: frozenset[int] = frozenset()
    # The wrong numbers that the teacher copied from the sheet, by item.
    written: Mapping[int, int] = field(default_factory=dict)
    is_finished: bool = True

    def reaches(self, number: int) -> bool:
        """On an unfinished sheet, the teacher may not have read the items after her last mark."""
        return self.is_finished or number <= max(self.wrong | self.blank, default=0)


@dataclass(frozen=True)
class ToMark:
    number: int
    item: Item
    question: Question

    @property
    def is_example(self) -> bool:
        return isinstance(self.item, Plain) and self.item.is_example

    @property
    def takes_a_number(self) -> bool:
        """False where the child draws a die or ticks a box."""
        return not isinstance(self.item, MissingDie | ToCheck)


def numbered(items: list[Item]) -> Iterator[ToMark]:
    asked = ((item, question) for item in items for question in questions_of(item))
    return (ToMark(number, *pair) for number, pair in enumerate(asked, start=1))


def check_marks(marks: Marks, items: list[Item]) -> None:
    known = {one.number: one for one in numbered(items)}
    if not known:
        raise YamsError("error.nothing_to_mark")
    for number in sorted(marks.wrong | marks.blank):
        if number not in known:
            raise YamsError("error.no_such_item", number=number, last=len(known))
        if known[number].is_example:
            raise YamsError("error.item_is_example", number=number)
        if number in marks.wrong & marks.blank:
            raise YamsError("error.wrong_and_blank", number=number)
    for number, written in marks.written.items():
        if number not in marks.wrong or not known[number].takes_a_number:
            raise YamsError("error.item_takes_no_number", number=number)
        if not 0 <= written <= LARGEST_ANSWER:
            raise YamsError("error.answer_range", limit=LARGEST_ANSWER)
        if written == known[number].question.answer:
            raise YamsError("error.written_is_right", number=number, written=written)
