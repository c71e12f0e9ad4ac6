"""Who sits at a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from exercises.questions.calculations import Calculation, calculation_from_list
from exercises.questions.levels import Switch, Switches
from exercises.questions.pace import Pace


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
    # With none, follow-ups are the same for everyone: for a whole class, or in an older journal.
    pace: Pace | None = None
    # The facts that this game asks in place of some of its follow-ups.
    needs: tuple[Calculation, ...] = ()
    # What the child answered last before this game, which must not be its first question.
    last_asked: Calculation | None = None

    @property
    def is_guest(self) -> bool:
        return not self.pupil and not self.robot


def player_to_table(player: Player) -> dict[str, Any]:
    pace = player.pace and vars(player.pace)
    return {
        **vars(player),
        "switches": sorted(player.switches),
        "pace": pace,
        "needs": [need.as_list for need in player.needs],
        "last_asked": player.last_asked and player.last_asked.as_list,
    }


def player_from_table(table: Mapping[str, Any]) -> Player:
    pace, last_asked = table.get("pace"), table.get("last_asked")
    return Player(
        table["pupil"],
        table["level"],
        frozenset(map(Switch, table["switches"])),
        table["robot"] and Strength(table["robot"]),
        Pace(int(pace["year"]), int(pace["ease"]), bool(pace["is_slow"])) if pace else None,
        tuple(map(calculation_from_list, table.get("needs", ()))),
        calculation_from_list(last_asked) if last_asked else None,
    )
