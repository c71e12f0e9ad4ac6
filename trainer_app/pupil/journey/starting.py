"""Which stage comes next, and starting a stage or the day's game."""

from exercises.journey.path_position import JourneyProgress
from exercises.journey.stage_needs import stage_needs
from exercises.journey.stages import Stage
from exercises.messages import YamsError
from exercises.play.activities import Mode, Setup
from trainer_app.content import journey, levels
from trainer_app.pupil.visit import Visit
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.journey_progress import journey_progress, stages_played
from trainer_app.records.links.kept import stages_passed_at_school, weakest_at_school
from trainer_app.records.school import seeds
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times


def today() -> str:
    return times.now().date().isoformat()


def own_progress(visit: Visit, pupil: Pupil, except_game: str = "") -> JourneyProgress:
    """At home, the journey is open as far as the child's link says."""
    passed = stages_passed_at_school(visit.folder, pupil)
    return journey_progress(visit.folder, pupil.id, except_game, passed)


def setup_of(visit: Visit, stage: Stage) -> Setup:
    """A paused stage keeps the dice and the goal of the level at which it began."""
    paused = _open_game(visit, visit.pupil, Mode.JOURNEY)
    if paused and paused.setup.stage == stage.id:
        return paused.setup
    return _new_setup(visit, stage, "")


def paused_stage(visit: Visit, pupil: Pupil) -> Stage | None:
    paused = _open_game(visit, pupil, Mode.JOURNEY)
    return journey().stage_of(paused.setup) if paused else None


def current_stage(visit: Visit, pupil: Pupil, progress: JourneyProgress) -> Stage:
    return paused_stage(visit, pupil) or journey().stages[progress.next]


def requested_stage(visit: Visit, progress: JourneyProgress) -> Stage:
    current = current_stage(visit, visit.pupil, progress)
    stage_id = visit.field("stage", str, current.id)
    if stage_id != current.id and not progress.is_open(stage_id):
        raise YamsError("error.stage_locked")
    return journey().stages[stage_id]


def start_stage(visit: Visit) -> Journal:
    return _start(visit, requested_stage(visit, own_progress(visit, visit.pupil)))


def start_daily(visit: Visit) -> Journal:
    return _start(visit, journey().of_the_day(today()))


def _start(visit: Visit, stage: Stage) -> Journal:
    """Go on with this stage if it is paused. Another paused one ends, and keeps its answers."""
    pupil, games = visit.pupil, visit.host.games
    setup = _new_setup(visit, stage, seeds.new_seed())
    paused = _open_game(visit, pupil, setup.mode)
    if paused and paused.setup.stage != stage.id:
        games.stop(pupil.id, paused)
    return games.start(pupil.id, setup)


def _new_setup(visit: Visit, stage: Stage, secret: str) -> Setup:
    folder, pupil = visit.folder, visit.pupil
    needs = stage_needs(
        learner_of(folder, pupil.id),
        levels()[pupil.level],
        pupil.switches,
        stages_played(folder, pupil.id),
        times.now().toordinal(),
        weakest_at_school(folder, pupil),
    )
    return journey().setup(stage, pupil.player, secret, needs)


def _open_game(visit: Visit, pupil: Pupil, mode: Mode) -> Journal | None:
    return next((one for one in visit.host.games.of(pupil.id) if one.setup.mode is mode), None)
