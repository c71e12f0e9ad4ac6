"""A pupil's place in the journey and their goes at a day's game, read from their finished games."""

from exercises.journey.path_position import JourneyProgress, crowns, progress_along
from exercises.play.activities import Mode
from trainer_app.content import journey
from trainer_app.records.games.finished_games import FinishedGame, read_games
from trainer_app.records.storage.folder import Folder


def journey_progress(
    folder: Folder, pupil_id: str, except_game: str = "", passed_elsewhere: int = 0
) -> JourneyProgress:
    """The first `passed_elsewhere` stages are open, and their crowns are still to win here."""
    path = list(journey().stages)
    goes = [(stage_id, 0) for stage_id in path[:passed_elsewhere]] + [
        (game.stage, crowns(game.stars, game.solved))
        for game in _complete(folder, pupil_id, Mode.JOURNEY)
        if game.id != except_game
    ]
    return progress_along(path, goes)


def stages_played(folder: Folder, pupil_id: str) -> int:
    """Each finished go counts, also at a stage that was passed before."""
    return len(_complete(folder, pupil_id, Mode.JOURNEY))


def first_go_of_the_day(folder: Folder, pupil_id: str, day: str) -> FinishedGame | None:
    goes = _complete(folder, pupil_id, Mode.DAILY)
    return next((game for game in goes if game.stage == day), None)


def _complete(folder: Folder, pupil_id: str, mode: Mode) -> list[FinishedGame]:
    games = read_games(folder, pupil_id)
    return [game for game in games if game.mode == mode and game.is_complete]
