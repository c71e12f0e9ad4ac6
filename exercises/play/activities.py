"""What a child plays, from its set-up and its moves. Resuming is replaying."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from exercises.play import first_check, practice, quiz_game, timed_round
from exercises.play.first_check import FirstCheck
from exercises.play.moves import Move
from exercises.play.players import Player, player_from_table, player_to_table
from exercises.play.practice import Round
from exercises.play.quiz_game import QuizGame
from exercises.play.timed_round import TimedRound
from exercises.questions.asking import Attempt
from exercises.questions.calculations import Calculation, calculation_from_list
from exercises.questions.levels import EDITION, FIRST_EDITION
from exercises.tutor.first_check import FIRST_CHECK
from exercises.yams.rule_file import rules_from_table, rules_to_table
from exercises.yams.rules import Rules


class Mode(StrEnum):
    GAME = "game"
    PRACTICE = "practice"
    CHALLENGE = "challenge"
    FLUENCY = "fluency"
    JOURNEY = "journey"
    DAILY = "daily"


# Games on a short sheet of their own, which is not the child's usual game.
SHORT_GAMES = (Mode.JOURNEY, Mode.DAILY)


Activity = QuizGame | Round


@dataclass(frozen=True)
class Setup:
    mode: Mode
    rules: Rules
    players: tuple[Player, ...]
    seed: str = ""
    target: int | None = None
    topic: str = ""
    drills: tuple[Calculation, ...] = ()
    real_dice: bool = False
    challenge: str = ""
    # Of a fluency check. 0 stands for no clock.
    seconds: int = 0
    # Where a first check starts.
    first_step: int = 0
    # The id of a stage of the journey, or the date of a day's game.
    stage: str = ""
    # A round keeps the stories that it began with.
    edition: int = EDITION


def begin(setup: Setup) -> Activity:
    if setup.mode is Mode.FLUENCY:
        return timed_round.new_timed_round(setup.drills, setup.seconds)
    if setup.topic == FIRST_CHECK:
        return first_check.new_check(setup.drills, setup.players[0].switches, setup.first_step)
    if setup.mode is Mode.PRACTICE:
        return practice.new_round(
            setup.drills, setup.players[0].switches, setup.topic, setup.edition
        )
    return quiz_game.new_quiz_game(setup.rules, setup.players, setup.target, setup.real_dice)


def play(state: Activity, move: Move) -> tuple[Activity, Attempt | None]:
    if isinstance(state, FirstCheck):
        return first_check.play(state, move)
    if isinstance(state, TimedRound):
        return timed_round.play(state, move)
    return practice.play(state, move) if isinstance(state, Round) else quiz_game.play(state, move)


def setup_to_table(setup: Setup) -> dict[str, Any]:
    return {
        **vars(setup),
        "drills": [drill.as_list for drill in setup.drills],
        "rules_id": setup.rules.id,
        "rules": rules_to_table(setup.rules),
        "players": list(map(player_to_table, setup.players)),
    }


def setup_from_table(table: Mapping[str, Any]) -> Setup:
    return Setup(
        mode=Mode(table["mode"]),
        rules=rules_from_table(table["rules"], table["rules_id"], table["rules_id"]),
        players=tuple(map(player_from_table, table["players"])),
        seed=str(table["seed"]),
        target=table["target"] and int(table["target"]),
        topic=table["topic"],
        real_dice=table["real_dice"],
        challenge=table["challenge"],
        first_step=int(table.get("first_step", 0)),
        stage=str(table.get("stage", "")),
        edition=int(table.get("edition", FIRST_EDITION)),
        seconds=int(table.get("seconds", 0)),
        drills=tuple(map(calculation_from_list, table["drills"])),
    )
