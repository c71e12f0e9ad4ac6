"""A fluency check: who may start one, and what the board draws of it."""

from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from exercises.play.fluency import CHECKS, Check, can_be_set
from exercises.play.timed_round import QUESTIONS_WITH_A_CLOCK, QUESTIONS_WITH_NO_CLOCK, TimedRound
from exercises.randomness import Stream
from trainer_app.language.translation import words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.play.question_view import question_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.fluency_results import Conditions, results_of
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.work_done import work_of
from trainer_app.records.school import seeds
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.school.set_up import SetUp


def start_check(visit: Visit, check: Check) -> Journal:
    """Or go on with it. At school, only a check that the teacher has set can start."""
    pupil, games = visit.pupil, visit.host.games
    paused = next((one for one in games.of(pupil.id) if one.setup.mode is Mode.FLUENCY), None)
    if paused and paused.setup.topic == check.id:
        return paused
    is_allowed = visit.set_up is SetUp.HOME or _is_to_do(visit, check)
    if not (is_allowed and can_be_set(check.id, pupil.switches)):
        raise YamsError("error.check_not_set")
    if paused:
        games.stop(pupil.id, paused)
    seconds = check.seconds_with(pupil.check_time)
    count = QUESTIONS_WITH_A_CLOCK if seconds else QUESTIONS_WITH_NO_CLOCK
    drills = tuple(check.calculations(pupil.level, Stream(seeds.new_seed()), count))
    rules, players = rules_of(visit.folder, pupil), (pupil.player,)
    setup = Setup(Mode.FLUENCY, rules, players, topic=check.id, drills=drills, seconds=seconds)
    return games.start(pupil.id, setup)


def fluency_screen(visit: Visit, journal: Journal, state: TimedRound) -> View:
    """It says nothing of right and wrong until the end, and never gives the expected rate."""
    setup, words = journal.setup, words_in(visit.pupil.language)
    return {
        "screen": "fluency",
        **player_view(visit.pupil),
        "game": journal.id,
        "move": journal.moves,
        "title": words.of(CHECKS[setup.topic].name),
        "msInAll": 1000 * setup.seconds,
        "msLeft": state.ms_left,
        "length": len(setup.drills),
        "question": state.asking and question_view(state.asking, words),
        "end": None if state.asking else _end_view(visit, journal, state.stars),
    }


def _is_to_do(visit: Visit, check: Check) -> bool:
    return any(
        task.topic == check.id and count < task.count
        for work, done in work_of(visit.folder, visit.pupil.id)
        for task, count in zip(work.tasks, done, strict=True)
    )


def _end_view(visit: Visit, journal: Journal, total: int) -> View:
    setup = journal.setup
    same = Conditions(CHECKS[setup.topic], setup.players[0].level, False, setup.seconds)
    results = results_of(visit.folder, visit.pupil.id).get(same, [])
    earlier = [result.total for result in results if result.id != journal.id]
    return {
        "total": total,
        "best": max(total, *earlier) if earlier else None,
        "isNewBest": bool(earlier) and total > max(earlier),
    }
