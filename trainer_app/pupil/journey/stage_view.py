"""What a stage or the day's game adds to a game's view: its goal, its rival and its result."""

from dataclasses import replace

from exercises.journey.goals import (
    box_aimed_at,
    goal_text,
    is_reached,
    outcome_text,
    rival_name,
    rivals_line,
    stage_name,
)
from exercises.journey.path_position import crowns
from exercises.journey.stages import Stage
from exercises.messages import say
from exercises.play.quiz_game import QuizGame
from exercises.questions.asking import Asking
from exercises.yams.rule_texts import box_needs, example_hand
from trainer_app.content import journey
from trainer_app.language.translation import Words
from trainer_app.pupil.journey.starting import own_progress
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.journey_progress import first_go_of_the_day

_WITH_A_NAME = {
    "prompt.robot": "journey.check",
    "prompt.robot_step": "journey.check_step",
    "prompt.rival_gap": "journey.rival_gap",
    "prompt.turn_gap": "journey.turn_gap",
}


def stage_view(visit: Visit, journal: Journal, quiz: QuizGame, stage: Stage, words: Words) -> View:
    line = rivals_line(stage, quiz, journal.last_answer.attempt if journal.last_answer else None)
    if not stage.land and journal.moves == 0:
        line = say("journey.same_dice")
    if quiz.sheet.next_counts_triple and quiz.may_roll and not quiz.game.rolls:
        line = say("journey.triple_now")
    view: View = {
        "name": words.of(stage_name(stage)),
        "land": stage.land,
        "rival": stage.rival and stage.rival.id,
        "goal": words.of(goal_text(stage, journal.setup)),
        "says": line and words.of(line),
    }
    if box := box_aimed_at(stage, quiz.game.rules):
        view["example"] = example_hand(box, quiz.game.rules.faces)
        view["needs"] = words("journey.needs", needs=box_needs(box))
    if quiz.player.robot:
        key = "journey.rival_thinks" if quiz.game.rolls else "journey.rivals_turn"
        view["advice"] = words(key, name=rival_name(stage))
    if quiz.is_over:
        ending = _stage_ending if stage.land else _day_ending
        view["result"] = {
            "total": words("journey.own_total", count=quiz.game.sheets[0].total),
            "isReached": is_reached(stage, journal.setup, quiz),
            "outcome": words.of(outcome_text(stage, journal.setup, quiz)),
            **ending(visit, journal, quiz, stage, words),
        }
    return view


def rival_badge(stage: Stage | None, words: Words) -> View:
    """What replaces the robot's name and picture, if anything."""
    if not stage or not stage.rival:
        return {}
    return {"name": words.of(rival_name(stage)), "picture": f"rivals/{stage.rival.id}"}


def naming_the_rival(asking: Asking, stage: Stage | None) -> Asking:
    prompt = asking.question.prompt
    if not stage or prompt.key not in _WITH_A_NAME:
        return asking
    named = say(_WITH_A_NAME[prompt.key], **prompt.values, name=rival_name(stage))
    return replace(asking, question=replace(asking.question, prompt=named))


def _stage_ending(
    visit: Visit, journal: Journal, quiz: QuizGame, stage: Stage, words: Words
) -> View:
    own = quiz.seats[0]
    won = crowns(own.stars, own.solved)
    stars, crowns_won = words("board.stars", count=own.stars), words("journey.crowns", count=won)
    why = words("journey.unaided", stars=stars, solved=own.solved, crowns=crowns_won)
    before = own_progress(visit, visit.pupil, except_game=journal.id)
    now = own_progress(visit, visit.pupil)
    ends_the_journey = now.is_complete and not before.is_complete
    opens_a_land = stage.id not in before.best and journey().stages[now.next].land != stage.land
    title = "journey.land_passed" if opens_a_land else "journey.passed"
    best = before.best.get(stage.id, 0)
    return {
        "title": words("journey.journey_passed" if ends_the_journey else title),
        "crowns": won,
        "crownsLabel": crowns_won,
        "unaided": why if won > 1 else words("journey.first_crown"),
        "note": words("journey.best_kept", count=best) if best > won else None,
        "map": words("journey.map"),
    }


def _day_ending(visit: Visit, journal: Journal, _: QuizGame, stage: Stage, words: Words) -> View:
    first = first_go_of_the_day(visit.folder, visit.pupil.id, stage.id)
    is_again = first and first.id != journal.id
    return {
        "title": words("journey.daily_done"),
        "note": words("journey.first_go", count=first.total) if first and is_again else None,
    }
