"""A stage's goal in words, and what came of it. The dice may miss a goal; that blocks nothing."""

from exercises.journey.rivals import RIVALS_SEAT
from exercises.journey.stages import Goal, Stage
from exercises.messages import Message, Text, say
from exercises.play.activities import Setup
from exercises.play.quiz_game import QuizGame
from exercises.questions.asking import Attempt
from exercises.yams.game import beats
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Rules


def stage_name(stage: Stage) -> Message:
    return say(f"stage.{stage.id}") if stage.land else say("journey.daily")


def rival_name(stage: Stage) -> Text:
    return say(f"rival_name.{stage.rival.id}") if stage.rival else ""


def goal_text(stage: Stage, setup: Setup) -> Message:
    goal = say(f"stage_goal.{stage.goal}", **_details(stage, setup.rules))
    number = setup.rules.triple_round
    return say("journey.with_triple", goal=goal, number=number) if number else goal


def is_reached(stage: Stage, setup: Setup, quiz: QuizGame) -> bool:
    game, sheet = quiz.game, quiz.game.sheets[0]
    match stage.goal:
        case Goal.FILL:
            return game.is_over
        case Goal.CHECK:
            return quiz.seats[0].caught > 0 or not quiz.seats[0].slips
        case Goal.TARGET:
            return beats(sheet.total, setup.target or 0)
        case Goal.BONUS:
            return sheet.bonus > 0
        case Goal.NO_ZERO:
            return all(sheet.written.values())
        case Goal.BOX:
            return bool(sheet.written.get(stage.lower[0]))
        case Goal.BEAT:
            return beats(sheet.total, game.sheets[RIVALS_SEAT].total)


def outcome_text(stage: Stage, setup: Setup, quiz: QuizGame) -> Message:
    details, own = _details(stage, setup.rules), quiz.seats[0]
    if stage.goal is Goal.CHECK and own.caught:
        return say("journey.slips_found", **details, count=own.caught)
    if stage.goal is Goal.CHECK:
        key = "journey.slips_missed" if own.slips else "journey.no_slip"
        return say(key, **details, count=own.slips)
    if stage.goal is Goal.BEAT:
        return say("journey.rivals_total", **details, count=quiz.game.sheets[RIVALS_SEAT].total)
    if is_reached(stage, setup, quiz):
        return say(f"goal_reached.{stage.goal}", **details)
    return say(f"goal_missed.{stage.goal}", **details)


def rivals_line(stage: Stage, quiz: QuizGame, last: Attempt | None) -> Message | None:
    """What the rival says now. `last` is the last move, if it was an answer."""
    if not stage.rival:
        return None
    if quiz.is_over:
        own, rivals = (sheet.total for sheet in quiz.game.sheets)
        if own == rivals:
            return say("journey.tie")
        won = rivals > own
        return say(f"rival_wins.{stage.rival.id}" if won else f"rival_loses.{stage.rival.id}")
    if last and last.catches_a_slip:
        return say(f"rival_caught.{stage.rival.id}")
    if last and last.is_right and last.question.claimed is not None:
        return say("journey.was_wrong" if last.question.has_a_slip else "journey.was_right")
    has_begun = quiz.game.turns or quiz.game.rolls
    return None if has_begun else say(f"rival_hello.{stage.rival.id}")


def box_aimed_at(stage: Stage, rules: Rules) -> Box | None:
    aimed_at = (box for box in rules.lower if box.id == stage.lower[0])
    return next(aimed_at, None) if stage.goal is Goal.BOX else None


def _details(stage: Stage, rules: Rules) -> dict[str, Text | int]:
    """All that a goal's sentences may mention."""
    box = box_aimed_at(stage, rules)
    return {
        "boxes": len(rules.boxes),
        "target": rules.target or 0,
        "threshold": rules.bonus.threshold if rules.bonus else 0,
        "box": box_name(box) if box else "",
        "name": rival_name(stage),
    }
