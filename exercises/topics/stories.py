"""The stories that tell a problem's calculation. A story's shape follows from its calculation."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from exercises.messages import Message, say
from exercises.questions.calculations import Calculation, Operation
from exercises.randomness import Stream
from exercises.topics.topic import telling


class Shape(StrEnum):
    WHOLE = "whole"
    PART = "part"
    # Comparisons, by the word that they use.
    MORE = "more"
    FEWER = "fewer"
    GROUPS = "groups"
    GROUPING = "grouping"
    SHARING = "sharing"
    FULL_GROUPS = "full_groups"
    LEFT_OVER = "left_over"
    # 23 + 5 + 5 + 5, 23 + 23 + 8, 23 + 14 + 8, 50 − 8 − 8 − 8 and 50 − 14 − 8.
    GROUPS_ADDED = "groups_added"
    BOTH = "both"
    THREE_PARTS = "three_parts"
    GROUPS_TAKEN = "groups_taken"
    TWO_TAKEN = "two_taken"


class Story(NamedTuple):
    shape: Shape
    setting: str
    # The story is believable while its largest number is within these.
    least: int = 0
    most: int = 999_999

    @property
    def id(self) -> str:
        return f"{self.shape}_{self.setting}"


# Worksheet codes depend on this list and on its order.
STORIES = (
    Story(Shape.WHOLE, "marbles", most=150),
    Story(Shape.WHOLE, "birds", most=80),
    Story(Shape.WHOLE, "pages", most=600),
    Story(Shape.WHOLE, "money"),
    Story(Shape.WHOLE, "trees"),
    Story(Shape.WHOLE, "stadium", least=200),
    Story(Shape.PART, "outing", most=60),
    Story(Shape.PART, "beads", most=200),
    Story(Shape.PART, "stickers", most=500),
    Story(Shape.PART, "bakery", most=900),
    Story(Shape.PART, "points"),
    Story(Shape.PART, "library", least=100),
    Story(Shape.PART, "tickets", least=200),
    Story(Shape.MORE, "shells", most=150),
    Story(Shape.MORE, "cards", most=400),
    Story(Shape.MORE, "museum"),
    Story(Shape.MORE, "points"),
    Story(Shape.MORE, "villages", least=200),
    Story(Shape.FEWER, "skipping", most=150),
    Story(Shape.FEWER, "pages", most=600),
    Story(Shape.FEWER, "trees"),
    Story(Shape.FEWER, "money", least=200),
    Story(Shape.FEWER, "steps", least=300),
    Story(Shape.GROUPS, "dice", most=30),
    Story(Shape.GROUPS, "cards", most=100),
    Story(Shape.GROUPS, "pages", most=300),
    Story(Shape.GROUPS, "points", least=31),
    Story(Shape.GROUPS, "outing", least=100),
    Story(Shape.GROUPING, "teams", most=150),
    Story(Shape.GROUPING, "photos"),
    Story(Shape.GROUPING, "flowers"),
    Story(Shape.SHARING, "marbles"),
    Story(Shape.SHARING, "money"),
    Story(Shape.SHARING, "garden"),
    Story(Shape.FULL_GROUPS, "bakery"),
    Story(Shape.FULL_GROUPS, "money"),
    Story(Shape.LEFT_OVER, "beads"),
    Story(Shape.LEFT_OVER, "apples"),
    Story(Shape.GROUPS_ADDED, "stickers", most=300),
    Story(Shape.GROUPS_ADDED, "points"),
    Story(Shape.GROUPS_ADDED, "library", least=150),
    Story(Shape.BOTH, "shells", most=200),
    Story(Shape.BOTH, "museum"),
    Story(Shape.THREE_PARTS, "trees"),
    Story(Shape.THREE_PARTS, "tickets"),
    Story(Shape.GROUPS_TAKEN, "money", most=100),
    Story(Shape.GROUPS_TAKEN, "paper"),
    Story(Shape.TWO_TAKEN, "pages", most=600),
    Story(Shape.TWO_TAKEN, "outing", least=100),
    Story(Shape.TWO_TAKEN, "apples"),
)
_BY_KEY = {f"story.{story.id}": story for story in STORIES}


def shape_of(calculation: Calculation) -> Shape:
    operation, (first, *rest) = calculation
    is_repeated = len(set(rest)) == 1
    match operation:
        case Operation.SUM if len(rest) == 1:
            return Shape.WHOLE
        case Operation.SUM if is_repeated:
            return Shape.GROUPS_ADDED
        case Operation.SUM:
            return Shape.BOTH if first == rest[0] else Shape.THREE_PARTS
        case Operation.DIFFERENCE if len(rest) == 1:
            return Shape.MORE if telling(calculation) == "a" else Shape.FEWER
        case Operation.DIFFERENCE:
            return Shape.GROUPS_TAKEN if is_repeated else Shape.TWO_TAKEN
        case Operation.QUOTIENT:
            return Shape.FULL_GROUPS if first % rest[0] else Shape.SHARING
        case Operation.REMAINDER:
            return Shape.LEFT_OVER
        case Operation.PRODUCT:
            return Shape.GROUPS
    return Shape.GROUPING if operation is Operation.FACTOR else Shape.PART


def tell(calculation: Calculation, told: Sequence[Message] = ()) -> Message:
    """A story that suits the numbers, in the setting that has been `told` least."""
    shape, numbers = shape_of(calculation), calculation.terms
    largest = max(*numbers, calculation.answer)
    suited = [one for one in STORIES if one.shape is shape and one.least <= largest <= one.most]
    settings = [setting_of(one) for one in told]
    story = min(Stream(*numbers).shuffled(suited), key=lambda one: settings.count(one.setting))
    values = {"first": numbers[0], "second": numbers[1], "last": numbers[-1]}
    return say(f"story.{story.id}", **values, times=len(numbers) - 1)


def tell_as_first_edition(calculation: Calculation) -> Message:
    """Two tellings of each operation, all about Yams."""
    operation, numbers = calculation
    name = "two_steps" if len(numbers) > 2 else operation
    told = {"first": numbers[0], "last": numbers[-1], "dice": len(numbers) - 1}
    return say(f"story.{name}_{telling(calculation)}", **told)


def setting_of(story: Message) -> str:
    return _BY_KEY[story.key].setting if story.key in _BY_KEY else ""


def answer_sentence(story: Message, answer: int | str) -> Message | None:
    """The first edition's stories have none."""
    known = _BY_KEY.get(story.key)
    return say(f"story_answer.{known.id}", answer=answer) if known else None
