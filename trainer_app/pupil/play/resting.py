"""Whether a child has played long enough for an ending to say that it is a good place to stop."""

from trainer_app.pupil.visit import Visit
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.journal import Journal
from trainer_app.records.storage.ids import seconds_of

SITTING_SECONDS = 10 * 60
# A longer gap between two answers or two games begins another sitting.
BREAK_SECONDS = 4 * 60
# An earlier game that took longer was left and taken up again.
LONGEST_GAME_SECONDS = 25 * 60


def has_sat_long(visit: Visit, ended: Journal) -> bool:
    games = [one for one in read_games(visit.folder, visit.pupil.id) if one.id != ended.id]
    spans = [(seconds_of(game.id) or 0.0, game.time.timestamp()) for game in games[-20:]]
    spans = [(start, end) for start, end in spans if 0 <= end - start <= LONGEST_GAME_SECONDS]
    answers = (time.timestamp() for time in ended.answered_at)
    spans += [(moment, moment) for moment in (seconds_of(ended.id) or 0.0, *answers)]
    began = now = ended.time.timestamp()
    for start, end in sorted(spans, key=lambda span: span[1], reverse=True):
        if began - end > BREAK_SECONDS:
            break
        began = min(began, start)
    return now - began >= SITTING_SECONDS
