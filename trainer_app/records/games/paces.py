"""A game's set-up takes each child's pace as it starts, so that a replay asks the same again."""

from dataclasses import replace

from exercises.play.activities import Setup
from exercises.play.players import Player
from exercises.tutor.facts import Fact
from exercises.tutor.starting_pace import pace_of
from trainer_app.content import levels
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.storage.folder import Folder


def with_paces(folder: Folder, setup: Setup) -> Setup:
    if setup.drills:
        return setup
    return replace(setup, players=tuple(_with_pace(folder, one) for one in setup.players))


def _with_pace(folder: Folder, player: Player) -> Player:
    """A guest starts as a newcomer does."""
    if player.robot:
        return player
    learner = learner_of(folder, player.pupil)
    last = learner.last_asked
    return replace(
        player,
        pace=pace_of(learner, levels()[player.level]),
        last_asked=last.calculation if isinstance(last, Fact) else last,
    )
