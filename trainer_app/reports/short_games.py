"""Stages of the journey and days' games: real play, which is not the game that a teacher sets."""

from exercises.journey.goals import stage_name
from exercises.messages import Text, say
from exercises.play.activities import SHORT_GAMES, Mode
from trainer_app.content import journey
from trainer_app.records.games.finished_games import FinishedGame, read_games
from trainer_app.records.games.work_done import WorkStatus
from trainer_app.records.storage.folder import Folder


def played_instead(folder: Folder, status: WorkStatus) -> dict[str, int]:
    """By pupil who still owes a game: the short games finished since the work began, if any."""
    work, counts = status.work, {}
    for pupil_id in status.not_done:
        tasks = zip(work.tasks, status.counts[pupil_id], strict=True)
        if any(not task.topic and done < task.count for task, done in tasks):
            counts[pupil_id] = sum(
                game.mode in SHORT_GAMES and game.is_complete and game.time >= work.since
                for game in read_games(folder, pupil_id)
            )
    return {pupil_id: count for pupil_id, count in counts.items() if count}


def short_game_name(game: FinishedGame) -> Text:
    """Empty for any other game. A stage that this release lacks is named by the journey."""
    if game.mode == Mode.DAILY:
        return say("replay.daily")
    if game.mode != Mode.JOURNEY:
        return ""
    stages = journey().stages
    if game.stage not in stages:
        return say("journey.title")
    number = journey().number_of(game.stage)
    return say("replay.stage", number=number, name=stage_name(stages[game.stage]))
