"""A topic: something to practise, assign and report on."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from exercises.messages import Maths, Message
from exercises.questions.calculations import Calculation, Operation
from exercises.questions.levels import CE2, CM, CP, FIRST_EDITION, Level, Switch
from exercises.questions.skills import Skill
from exercises.randomness import Stream
from exercises.topics.ways import Way

ROUND_LENGTH = 10

# A usual mistake: the wrong answers that it gives.
Slip = Callable[[Calculation], set[int]]


class Nature(StrEnum):
    FACTS = "facts"
    PROCEDURE = "procedure"
    PROBLEMS = "problems"
    # What a game asks whatever its numbers, such as a sum of dice.
    GAME = "game"


@dataclass(frozen=True, eq=False)
class Topic:
    id: str
    # Worksheet codes and links hold it, so it never changes. Below 64.
    number: int
    name: Message
    nature: Nature
    # Shown to a child who cannot read the name.
    example: str
    draw: Callable[[Level, Stream], Calculation]
    fits: Callable[[Calculation], bool]
    since: int = CP
    needs: Switch | None = None
    # With no way of its own, a calculation gets the help of its operation.
    way: Callable[[Calculation], Way | None] | None = None
    slips: tuple[Slip, ...] = ()
    # The skills that it is the whole of, or with `table` a part of. Others have none.
    skills: tuple[Skill, ...] = ()
    table: int | None = None
    edition: int = FIRST_EDITION
    # A round of long calculations has fewer, so that it takes under ten minutes.
    round_length: int = ROUND_LENGTH

    def __post_init__(self) -> None:
        object.__setattr__(self, "example", Maths(self.example))

    def make(self, level: Level, stream: Stream) -> Calculation:
        """A calculation within the level's numbers, or the topic's easiest for a lower level."""
        while not self.fits(made := self.draw(level, stream)):
            pass
        return made

    def make_several(self, count: int, level: Level, stream: Stream) -> list[Calculation]:
        """All different while the topic has enough, and never the same twice in a row."""
        made: list[Calculation] = []
        while len(made) < count:
            drawn = (self.make(level, stream) for _ in range(30))
            one = next((one for one in drawn if one not in made), None) or self.make(level, stream)
            if [one] != made[-1:]:
                made.append(one)
        return made


def year(level: Level) -> int:
    """The syllabus's column for a level. Later levels keep the last one."""
    return min(level.number, CE2)


def has_large_numbers(level: Level) -> bool:
    """In the first edition, the fourth year had the numbers of the third."""
    return level.number >= CM and level.edition > FIRST_EDITION


def telling(calculation: Calculation) -> str:
    """Which of a problem's two stories is told."""
    return "ab"[sum(calculation.terms) % 2]


def operands(calculation: Calculation, operation: Operation) -> tuple[int, int]:
    """The larger and the smaller number, or zeros if it is not that operation on two numbers."""
    own, terms = calculation
    if own is not operation or len(terms) != 2:
        return 0, 0
    first, second = terms
    return (first, second) if first > second else (second, first)
