"""Results of fluency checks. Each is a record among the pupil's games, and travels with them."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from exercises.play.activities import Mode
from exercises.play.fluency import CHECKS, Check
from trainer_app.records.games.finished_games import FinishedGame, read_games
from trainer_app.records.storage.folder import Folder


class Conditions(NamedTuple):
    """Only results under the same conditions can be compared."""

    check: Check
    level: str
    is_on_paper: bool
    # 0 with no clock.
    seconds: int


def results_of(
    folder: Folder, pupil_id: str, first: date | None = None, last: date | None = None
) -> dict[Conditions, list[FinishedGame]]:
    """The checks that the pupil took to their end, oldest first."""
    found = defaultdict(list)
    for game in sorted(read_games(folder, pupil_id), key=lambda game: game.time):
        is_in_period = (first or date.min) <= game.time.date() <= (last or date.max)
        if game.topic in CHECKS and game.is_complete and is_in_period:
            check, is_on_paper = CHECKS[game.topic], game.mode != Mode.FLUENCY
            seconds = check.seconds if is_on_paper else game.seconds
            found[Conditions(check, game.level, is_on_paper, seconds)].append(game)
    return dict(found)
