"""Who sits at a game."""

from dataclasses import dataclass
from enum import StrEnum

from exercises.questions.levels import Switches


class Strength(StrEnum):
    BEGINNER = "beginner"
    CLEVER = "clever"
    PERFECT = "perfect"


@dataclass(frozen=True)
class Player:
    """A pupil by id, a robot by its strength, or with neither, a guest. Only pupils are logged."""

    pupil: str = ""
    level: str = ""
    switches: Switches = frozenset()
    robot: Strength | None = None

    @property
    def is_guest(self) -> bool:
        return not self.pupil and not self.robot
