"""Choosing a round of division facts, so that rounds come to ask all that mastery needs."""

from exercises.questions.calculations import Calculation
from exercises.questions.levels import Level
from exercises.randomness import Stream
from exercises.topics.division import TABLE_DIVISIONS
from exercises.tutor.learner import Learner
from exercises.tutor.mastery import HARD_DIVISIONS, Estimate

# Of each, so that a round stays encouraging.
MOST_MISSED = MOST_HARD = 3


def division_round(learner: Learner, level: Level, count: int, stream: Stream) -> list[Calculation]:
    """Those just missed, then new ones, the level's first tables first, then the oldest."""

    def own(division: Calculation) -> Estimate:
        return learner.mastery.divisions.get(division) or Estimate()

    def turn(division: Calculation) -> tuple[int, bool, bool]:
        is_later = division.terms[1] not in level.tables
        return own(division).last_day, is_later, division not in HARD_DIVISIONS

    waiting = stream.shuffled(one for one in TABLE_DIVISIONS if one != learner.last_asked)
    waiting.sort(key=turn)
    picked = [one for one in waiting if own(one).missed_of_last(1)][:MOST_MISSED]
    for one in waiting:
        has_room = one not in HARD_DIVISIONS or len(HARD_DIVISIONS & {*picked}) < MOST_HARD
        if has_room and not own(one).missed_of_last(1):
            picked.append(one)
    picked += [one for one in waiting if one not in picked]
    return stream.shuffled(picked[:count])
