"""The journey's map, and the ways into the journey and the day's game on the home screen."""

from exercises.journey.goals import goal_text, stage_name
from exercises.journey.path_position import MOST_CROWNS, JourneyProgress
from exercises.journey.stages import Stage
from exercises.messages import say
from trainer_app.content import journey
from trainer_app.language import formats
from trainer_app.language.translation import Words
from trainer_app.pupil.journey.starting import (
    current_stage,
    own_progress,
    paused_stage,
    requested_stage,
    setup_of,
    today,
)
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journey_progress import first_go_of_the_day
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times


def journey_entrances(visit: Visit, pupil: Pupil, words: Words) -> View:
    stage = current_stage(visit, pupil, own_progress(visit, pupil))
    return {
        "journey": {
            "title": words("journey.title"),
            "land": stage.land,
            "say": words("journey.tap_journey"),
        },
        "daily": {
            "title": words("journey.daily"),
            "day": times.now().day,
            "isDone": bool(first_go_of_the_day(visit.folder, pupil.id, today())),
        },
    }


def map_view(visit: Visit, words: Words) -> View:
    """Every land, and the card of the stage on which the child's animal stands."""
    progress = own_progress(visit, visit.pupil)
    crowns = sum(progress.best.values())
    return {
        "lands": [
            {
                "id": land,
                "name": words(f"land.{land}"),
                "stages": [_stop(stage, progress, words) for stage in stages],
            }
            for land, stages in journey().lands.items()
        ],
        "chosen": _card(visit, requested_stage(visit, progress), progress, words),
        "crowns": crowns,
        "labels": {
            "crowns": words("journey.crowns", count=crowns),
            "before": words("journey.land_before"),
            "after": words("journey.land_after"),
            "play": words("journey.tap_to_play"),
        },
    }


def _stop(stage: Stage, progress: JourneyProgress, words: Words) -> View:
    number, crowns = journey().number_of(stage.id), progress.best.get(stage.id, 0)
    is_open = progress.is_open(stage.id)
    state = say("journey.yours" if is_open else "journey.locked")
    if crowns:
        state = say("journey.crowns", count=crowns)
    return {
        "id": stage.id,
        "number": number,
        "crowns": crowns,
        "isOpen": is_open,
        "rival": stage.rival and stage.rival.id,
        "label": words("journey.label", number=number, name=stage_name(stage), state=state),
    }


def _card(visit: Visit, stage: Stage, progress: JourneyProgress, words: Words) -> View:
    setup, paused = setup_of(visit, stage), paused_stage(visit, visit.pupil)
    note = ""
    if paused and paused != stage:
        note = words("journey.ends_paused", name=stage_name(paused))
    elif progress.is_complete:
        has_all = min(progress.best.values()) == MOST_CROWNS
        note = words("journey.all_crowns" if has_all else "journey.complete")
    elif not progress.best or progress.best.get(stage.id, MOST_CROWNS) < MOST_CROWNS:
        note = words("journey.how_to_win")
    faces = setup.rules.faces
    return {
        "id": stage.id,
        "land": stage.land,
        "name": words.of(stage_name(stage)),
        "goal": words.of(goal_text(stage, setup)),
        "faces": faces,
        "facesLabel": words("journey.dice", faces=formats.listed(list(map(str, faces)), words)),
        "rival": stage.rival and stage.rival.id,
        "isPaused": paused == stage,
        "note": note,
    }
