"""Who sits at a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from exercises.questions.calculations import Calculation, calculation_from_list
from exercises.questions.levels import FIRST_EDITION, Switch, Switches
from exercises.questions.operations import Idea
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
    # What a stage asks about at each turn.
    idea: Idea | None = None
    # A written division would take too much of most short games.
    ends_with_a_mean: bool = True
    # The day's game and a rival's stage have no time for more questions, only for other ones.
    only_replaces: bool = False
    # The totals of the child's latest games of these rules, for their mean with this one.
    earlier_totals: tuple[int, ...] = ()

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
        _pace_from_table(pace) if pace else None,
        tuple(map(calculation_from_list, table.get("needs", ()))),
        calculation_from_list(last_asked) if last_asked else None,
        Idea(table["idea"]) if table.get("idea") else None,
        bool(table.get("ends_with_a_mean")),
        bool(table.get("only_replaces")),
        tuple(map(int, table.get("earlier_totals", ()))),
    )


def _pace_from_table(table: Mapping[str, Any]) -> Pace:
    edition = int(table.get("edition", FIRST_EDITION))
    return Pace(int(table["year"]), int(table["ease"]), bool(table["is_slow"]), edition)
