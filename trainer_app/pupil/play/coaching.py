"""The coach and the robot at the board."""

from exercises.messages import IllegalMoveError, YamsError
from exercises.play.activities import SHORT_GAMES, Mode
from exercises.play.coach import Moment, reason, review
from exercises.play.moves import Move
from exercises.play.quiz_game import QuizGame
from exercises.play.robot import SIMPLE_STRATEGIES, robot_move
from exercises.yams.dice import Dice
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box
from exercises.yams.strategy import Decision, like_a_child
from trainer_app.content import journey
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal
from trainer_app.records.school.pupils import Pupil, find_pupil


def pupil_in_seat(visit: Visit, quiz: QuizGame, seat: int) -> Pupil:
    """Whose language and settings hold there. A guest borrows those of the child who invited."""
    pupil_id = quiz.seats[seat].player.pupil
    is_starter = pupil_id in ("", visit.pupil.id)
    return visit.pupil if is_starter else find_pupil(visit.folder, pupil_id) or visit.pupil


def may_be_coached(journal: Journal, quiz: QuizGame, pupil: Pupil) -> bool:
    """With real dice the app knows neither the keeps nor the rolls left.

    A stage has a sheet with no table, and often a goal other than the highest total.
    """
    if not pupil.coach or journal.setup.real_dice or journal.setup.mode in SHORT_GAMES:
        return False
    is_contest = journal.setup.mode is Mode.CHALLENGE
    return quiz.is_over or (quiz.may_choose and not quiz.chosen and not is_contest)


def coached_seats(visit: Visit, journal: Journal, quiz: QuizGame) -> list[int]:
    """Who may ask the coach now: the player whose turn it is, or at the end anyone."""
    if not visit.host.can_advise(quiz.game.rules):
        return []
    return [
        seat
        for seat in (range(len(quiz.seats)) if quiz.is_over else [quiz.active])
        if not quiz.seats[seat].player.robot
        and may_be_coached(journal, quiz, pupil_in_seat(visit, quiz, seat))
    ]


def coach_view(visit: Visit, journal: Journal, quiz: QuizGame) -> View | None:
    """Advice during a game, or a review after it. None while the table is being made."""
    game, seats = quiz.game, coached_seats(visit, journal, quiz)
    if not visit.host.can_advise(game.rules):
        raise IllegalMoveError("error.too_large_to_solve")
    if not seats or (seat := visit.field("seat", int, seats[0])) not in seats:
        raise IllegalMoveError("error.not_now")
    advisor = visit.host.advisor(game.rules)
    if advisor is None:
        return None
    language = pupil_in_seat(visit, quiz, seat).language
    words = words_in(language)
    if quiz.is_over:
        best, costly = review(game.rules, [t for t in game.turns if t.seat == seat], advisor)
        return {
            "seat": seat,
            "seats": seats,
            "language": language,
            "best": best and _moment(best, words),
            "costly": [_moment(m, words) for m in costly],
        }
    decision = advisor.best(game.sheet, game.dice, game.rolls_left)
    text = words.of(reason(game.sheet, game.dice, decision))
    choice = {"box": decision.id} if isinstance(decision, Box) else {"keep": decision}
    return {**choice, "text": text}


def next_robot_move(visit: Visit, journal: Journal, quiz: QuizGame) -> Move | None:
    """None while the perfect robot's table is being made."""
    if not quiz.player.robot or quiz.asking:
        raise IllegalMoveError("error.not_now")
    stage = journey().stage_of(journal.setup)
    if stage and stage.rival:
        return robot_move(quiz, journal.setup.seed, stage.rival.strategy, stage.rival.habit)
    strategy = SIMPLE_STRATEGIES.get(quiz.player.robot)
    if strategy is None:
        try:
            advisor = visit.host.advisor(quiz.game.rules)
            strategy = advisor.best if advisor else None
        except YamsError:  # No table, as when offline: a weaker robot is better than a stuck game.
            strategy = like_a_child
    return robot_move(quiz, journal.setup.seed, strategy) if strategy else None


def _moment(moment: Moment, words: Words) -> View:
    return {
        "round": moment.round,
        "dice": moment.dice,
        "chosen": _decision(moment.dice, moment.chosen, words),
        "best": _decision(moment.dice, moment.best, words),
        "cost": max(round(moment.cost), 1),
    }


def _decision(dice: Dice, decision: Decision, words: Words) -> View:
    if isinstance(decision, Box):
        return {"box": words.of(box_name(decision))}
    return {"keep": sorted(dice[place] for place in decision)}
