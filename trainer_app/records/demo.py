"""Simulated pupils, whose answers come from playing the real engine."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from exercises import activities
from exercises.activities import Mode, Setup
from exercises.lesson import Lesson
from exercises.moves import Answer, Move
from exercises.simulated import SimulatedPupil, next_move
from exercises.tutor.drills import MIXED, TOPICS, plan_round
from exercises.tutor.learner import Learner
from trainer_app.content import levels
from trainer_app.records import times
from trainer_app.records.answer_rows import Row, row_of
from trainer_app.records.answers import add_missing
from trainer_app.records.finished_games import Record, add_records, record_of
from trainer_app.records.folder import Folder
from trainer_app.records.ids import timed_id
from trainer_app.records.progress import evidence_of
from trainer_app.records.pupils import Pupil
from trainer_app.records.rule_sets import rules_of

_ANSWERS_A_DAY = 30
_LONGEST_HISTORY_DAYS = 250


def invent_history(
    folder: Folder, pupil: Pupil, child: SimulatedPupil, answers: int, days_away: int = 0
) -> None:
    """Store about `answers` answers, from games and practice that end `days_away` days ago."""
    days = min(max(2 * answers // _ANSWERS_A_DAY, 2), _LONGEST_HISTORY_DAYS)
    first_day = times.now().replace(hour=8, minute=0, second=0) - timedelta(days + days_away)
    learner, rules, stream = Learner(), rules_of(folder, pupil), child.stream
    rows: list[Row] = []
    records: list[Record] = []
    while len(rows) < answers:
        day = min(days - 1, (len(rows) + stream.between(0, _ANSWERS_A_DAY)) * days // answers)
        start = first_day + timedelta(days=day, minutes=stream.between(0, 180))
        start = max(start, rows[-1].time + timedelta(minutes=1)) if rows else start
        if len(records) % 2 == 0 and answers - len(rows) > 15:
            setup = Setup(Mode.GAME, rules, (pupil.player,), str(stream.fraction()), rules.target)
        else:
            level, today = levels()[pupil.level], start.toordinal()
            drills = plan_round(learner, level, pupil.switches, TOPICS[MIXED], today, stream)
            setup = Setup(Mode.PRACTICE, rules, (pupil.player,), topic=MIXED, drills=tuple(drills))
        for row in _played(setup, child, start, records):
            rows.append(row)
            learner.observe(evidence_of(row))
        child.sleep()
    add_missing(folder, pupil.id, rows)
    add_records(folder, pupil.id, records)


def _played(
    setup: Setup, child: SimulatedPupil, time: datetime, records: list[Record]
) -> Iterator[Row]:
    game_id, state = timed_id("g", int(time.timestamp() * 1000)), activities.begin(setup)
    while not state.is_over:
        move: Move
        ms = 0
        if state.asking:
            typed, ms = child.answer(state.asking)
            move = Answer(typed)
        else:
            assert isinstance(state, Lesson)
            move = next_move(state, setup.seed)
        state, attempt = activities.play(state, move)
        time += timedelta(seconds=ms // 1000 + 2)
        if attempt:
            row_id = timed_id("a", int(time.timestamp() * 1000))
            yield row_of(attempt, setup.players[0], setup, game_id, time, ms, row_id)
    records.append(record_of(game_id, time, setup, state, 0))
