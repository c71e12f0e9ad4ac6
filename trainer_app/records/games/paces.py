"""A game's set-up takes each child's pace as it starts, so that a replay asks the same again."""

from dataclasses import replace

from exercises.play.activities import SHORT_GAMES, Setup
from exercises.play.players import Player
from exercises.questions.levels import Switch
from exercises.tutor.facts import Fact
from exercises.tutor.starting_pace import pace_of
from trainer_app.content import levels
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.storage.folder import Folder

# With the game in play, a mean is that of three to six games.
EARLIER_GAMES = 5


def with_paces(folder: Folder, setup: Setup) -> Setup:
    if setup.drills:
        return setup
    return replace(setup, players=tuple(_with_pace(folder, setup, one) for one in setup.players))


def _with_pace(folder: Folder, setup: Setup, player: Player) -> Player:
    """A guest starts as a newcomer does."""
    if player.robot:
        return player
    learner = learner_of(folder, player.pupil)
    last = learner.last_asked
    divides = Switch.WRITTEN_DIVISION in player.switches and setup.mode not in SHORT_GAMES
    totals = totals_of(folder, player.pupil, setup.rules) if divides and player.pupil else []
    return replace(
        player,
        earlier_totals=tuple(totals[-EARLIER_GAMES:]),
        pace=pace_of(learner, levels()[player.level]),
        last_asked=last.calculation if isinstance(last, Fact) else last,
    )
