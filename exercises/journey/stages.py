"""The stages of `data/journey.toml`, and the game that each one is at a level."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from statistics import median_low
from typing import Any

from exercises.journey.rivals import SLIPS, Rival
from exercises.journey.stage_needs import StageNeeds
from exercises.journey.tactics import TACTICS
from exercises.play.activities import Mode, Setup
from exercises.play.players import Player, Strength
from exercises.play.robot import Habit
from exercises.questions.levels import Switch
from exercises.questions.operations import Idea
from exercises.randomness import Stream
from exercises.yams.rule_file import MAX_FACE, rules_from_table
from exercises.yams.rules import Bonus, Box, Rules
from exercises.yams.scoring import Sheet
from exercises.yams.strategy import like_a_child, simulate

_UPPER_BOXES = "ones twos threes fours fives sixes sevens eights nines tens".split()  # noqa: SIM905
# Few enough for an old tablet to play them while a stage opens.
_TRIAL_SEEDS = tuple(f"trial {number}" for number in range(21))
# These would add a minute to the day's three.
_TOO_LONG_FOR_A_DAY = {Switch.COMPARISONS}
_NO_NEEDS = StageNeeds()
# How far a stage's faces may move toward a child's weak tables. The nearest comes first.
_SHIFTS = (0, -1, 1, -2, 2)


class Goal(StrEnum):
    FILL = "fill"
    TARGET = "target"
    BONUS = "bonus"
    NO_ZERO = "no_zero"
    BOX = "box"
    CHECK = "check"
    BEAT = "beat"


@dataclass(frozen=True)
class Stage:
    """A day's game is a stage with no land, whose id is its date."""

    id: str
    land: str
    dice: str
    upper: int
    lower: tuple[str, ...]
    goal: Goal
    rival: Rival | None
    idea: Idea | None = None
    triple_round: int = 0


@dataclass(frozen=True)
class Journey:
    lands: Mapping[str, tuple[Stage, ...]]
    daily: tuple[Stage, ...]
    dice: Mapping[str, Mapping[str, list[int]]]
    boxes: Mapping[str, Mapping[str, Any]]
    bonus_points: Mapping[str, int]

    @cached_property
    def stages(self) -> dict[str, Stage]:
        """By id, in the order of the path."""
        return {stage.id: stage for stages in self.lands.values() for stage in stages}

    @cached_property
    def every_box(self) -> tuple[Box, ...]:
        faces = list(range(1, MAX_FACE + 1))
        return self._sheet(faces, len(faces), self.boxes).boxes

    def number_of(self, stage_id: str) -> int:
        return list(self.stages).index(stage_id) + 1

    def of_the_day(self, day: str) -> Stage:
        return replace(Stream("daily sheet", day).choice(self.daily), id=day)

    def stage_of(self, setup: Setup) -> Stage | None:
        """None for any other activity, and for a stage that this release does not have."""
        if setup.mode is Mode.DAILY:
            return self.of_the_day(setup.stage)
        return self.stages.get(setup.stage)

    def setup(
        self, stage: Stage, player: Player, secret: str, needs: StageNeeds = _NO_NEEDS
    ) -> Setup:
        """A day's dice follow from its date alone, so that every device has the same."""
        mode, seed = (Mode.JOURNEY, secret) if stage.land else (Mode.DAILY, f"daily {stage.id}")
        faces = self.dice[stage.dice][player.level]
        player = replace(player, idea=stage.idea, ends_with_a_mean=stage.idea is Idea.MEAN)
        player = replace(player, only_replaces=bool(stage.rival or not stage.land))
        if mode is Mode.DAILY:
            player = replace(player, switches=player.switches - _TOO_LONG_FOR_A_DAY)
        else:
            player = replace(player, needs=needs.facts)
            faces = self._faces_toward(needs.faces, stage, player.level)
        rules = self._sheet(faces, stage.upper, stage.lower)
        rules = replace(rules, id=mode.value, triple_round=stage.triple_round)
        rules = self._with_goal(rules, stage, player.level, _TRIAL_SEEDS if stage.land else (seed,))
        players = (player, Player(robot=Strength.CLEVER)) if stage.rival else (player,)
        return Setup(mode, rules, players, seed, rules.target, stage=stage.id)

    def _faces_toward(self, wanted: tuple[int, ...], stage: Stage, level: str) -> list[int]:
        """Faces that follow one another may move, within those that such dice have at the level."""
        usual = self.dice[stage.dice][level]
        if not _is_a_run(usual):
            return usual
        known = {
            face for dice in self.dice.values() if _is_a_run(dice[level]) for face in dice[level]
        }
        moved = ([face + shift for face in usual] for shift in _SHIFTS)
        return max(
            filter(known.issuperset, moved),
            key=lambda faces: sum(face in faces[len(faces) - stage.upper :] for face in wanted),
        )

    def _with_goal(self, rules: Rules, stage: Stage, level: str, seeds: tuple[str, ...]) -> Rules:
        """A bonus or a target is one that simple play reaches with half of the `seeds`.

        The day's game has only one seed, so that its target can always be beaten.
        """
        if stage.goal is Goal.BONUS:
            threshold = median_low(sheet.upper for sheet in _trial_sheets(rules, seeds))
            return replace(rules, bonus=Bonus(threshold, self.bonus_points[level]))
        if stage.goal is Goal.TARGET:
            usual = median_low(sheet.total for sheet in _trial_sheets(rules, seeds))
            return replace(rules, target=max((usual - 1) // 5 * 5, 1))
        return rules

    def _sheet(self, faces: list[int], upper: int, lower: Collection[str]) -> Rules:
        boxes: list[dict[str, Any]] = [
            {"id": _UPPER_BOXES[face - 1], "figure": "face", "face": face}
            for face in faces[len(faces) - upper :]
        ]
        boxes += [{"id": name, **box} for name, box in self.boxes.items() if name in lower]
        return rules_from_table({"faces": faces, "box": boxes}, "", "journey.toml")


def parse_journey(text: str) -> Journey:
    table = tomllib.loads(text)
    rivals = {
        name: Rival(name, TACTICS[rival["plays"]], Habit(SLIPS[rival["slips"]], rival["errs"]))
        for name, rival in table["rivals"].items()
    }

    def stage(one: Mapping[str, Any], land: str) -> Stage:
        sheet = one["dice"], one["upper"], tuple(one["lower"])
        rival = rivals[one["rival"]] if "rival" in one else None
        idea = Idea(one["idea"]) if "idea" in one else None
        extras = rival, idea, one.get("triple_round", 0)
        return Stage(one.get("id", ""), land, *sheet, Goal(one["goal"]), *extras)

    return Journey(
        {land: tuple(stage(one, land) for one in its) for land, its in table["lands"].items()},
        tuple(stage(one, "") for one in table["daily"]),
        table["dice"],
        table["boxes"],
        table["bonus_points"],
    )


def _is_a_run(faces: list[int]) -> bool:
    return faces[-1] - faces[0] == len(faces) - 1


@lru_cache(maxsize=128)
def _trial_sheets(rules: Rules, seeds: tuple[str, ...]) -> list[Sheet]:
    return [simulate(rules, like_a_child, seed).sheet for seed in seeds]
