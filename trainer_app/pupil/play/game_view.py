"""A game as the board draws it. It holds no number that the child has yet to find."""

from functools import lru_cache

from exercises.play.activities import Mode
from exercises.play.quiz_game import QuizGame, shown_totals
from exercises.yams.game import beats, places
from exercises.yams.rule_texts import bonus_rule, box_name, box_rule, example_hand
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import counted_places, score
from trainer_app.content import journey
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.home.entering import owing_a_code
from trainer_app.pupil.home.screens import PICTURE_CODE, badge, player_view
from trainer_app.pupil.journey.stage_view import naming_the_rival, rival_badge, stage_view
from trainer_app.pupil.play.coaching import coached_seats, pupil_in_seat
from trainer_app.pupil.play.narration import narration
from trainer_app.pupil.play.question_view import box_picture, question_view, right_answer_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.games.journal import Journal
from trainer_app.records.school.pupils import Pupil, find_pupil
from trainer_app.records.school.rule_sets import rules_of


def pupil_at_the_screen(visit: Visit, quiz: QuizGame) -> Pupil:
    """Whose language and settings hold now. A guest borrows those of the child who invited them."""
    return pupil_in_seat(visit, quiz, 0 if quiz.is_over else quiz.answerer)


def game_screen(visit: Visit, journal: Journal, quiz: QuizGame) -> View:
    pupil = pupil_at_the_screen(visit, quiz)
    words, stage = words_in(pupil.language), journey().stage_of(journal.setup)
    players = _players(visit, quiz, rival_badge(stage, words), words)
    return {
        "screen": "game",
        **player_view(pupil),
        **table_view(quiz, words),
        "pupil": badge(visit.pupil),
        "stage": stage and stage_view(visit, journal, quiz, stage, words),
        "players": players,
        **narration(visit, journal, quiz, players, words),
        "answerer": 0 if quiz.is_over else quiz.answerer,
        "game": journal.id,
        "mode": journal.setup.mode,
        "move": journal.moves,
        "stars": quiz.seats[0 if quiz.is_over else quiz.answerer].stars,
        "target": quiz.target,
        "stopWarning": words("notice.one_go") if journal.setup.mode is Mode.CHALLENGE else None,
        "realDice": quiz.real_dice,
        "mayCorrect": quiz.may_correct,
        "mayGoBack": quiz.may_go_back,
        "maySkip": quiz.player.is_guest,
        "mayBeCoached": bool(coached_seats(visit, journal, quiz)),
        "confirmsZero": quiz.is_confirming_zero,
        "question": quiz.asking and question_view(naming_the_rival(quiz.asking, stage), words),
        "answered": _answered(journal, quiz),
        "end": _end(visit, journal, quiz) if quiz.is_over else None,
        "again": _again(visit, quiz) if quiz.is_over else None,
        "code": PICTURE_CODE,
    }


def table_view(quiz: QuizGame, words: Words) -> View:
    """The dice and the sheets, whoever is playing."""
    game, is_robot = quiz.game, bool(quiz.player.robot)
    return {
        "active": quiz.active,
        "rules": _rules_view(game.rules, words),
        "sheets": [_sheet_view(quiz, seat) for seat in range(len(quiz.seats))],
        "dice": quiz.asking.question.dice if quiz.asking else game.dice,
        "kept": game.rolls[-1].kept if game.rolls else [],
        "rollsLeft": game.rolls_left,
        "robotPlays": is_robot and not quiz.asking and not quiz.is_over,
        "mayRoll": quiz.may_roll and not is_robot,
        "mayChoose": quiz.may_choose,
        "chosen": quiz.chosen and quiz.chosen.id,
    }


def _players(visit: Visit, quiz: QuizGame, rival: View, words: Words) -> list[View]:
    players, guests = [], 0
    for seat in quiz.seats:
        if seat.player.robot:
            players.append(
                {
                    "name": words("board.robot"),
                    "picture": "others/robot",
                    "robot": seat.player.robot,
                    **rival,
                }
            )
        elif pupil := seat.player.pupil and find_pupil(visit.folder, seat.player.pupil):
            players.append(badge(pupil))
        else:
            guests += 1
            players.append({"name": words("board.guest", number=guests), "picture": "others/guest"})
    return players


def _sheet_view(quiz: QuizGame, seat: int) -> View:
    return {"written": dict(quiz.game.sheets[seat].written), **vars(shown_totals(quiz, seat))}


def _answered(journal: Journal, quiz: QuizGame) -> View | None:
    """The reply to the last move, if it was a right answer."""
    last = journal.last_answer
    if not last or not last.attempt.is_right:
        return None
    return {
        **right_answer_view(last.attempt),
        "stars": quiz.seats[last.answerer].stars,
        "sheet": _sheet_view(quiz, last.sheet),
    }


def _end(visit: Visit, journal: Journal, quiz: QuizGame) -> View:
    game = quiz.game
    total = game.sheets[0].total
    earlier = totals_of(visit.folder, visit.pupil.id, game.rules, except_game=journal.id)
    return {
        "total": total,
        "won": beats(total, quiz.target or 0),
        "best": max([total, *earlier]),
        "isRecord": bool(earlier) and total > max(earlier),
        "totals": [sheet.total for sheet in game.sheets],
        "places": places(game),
    }


def _again(visit: Visit, quiz: QuizGame) -> View:
    """The same table, for another game."""
    others = [seat.player for seat in quiz.seats[1:]]
    found = (find_pupil(visit.folder, player.pupil) for player in others)
    friends = {pupil.id: pupil for pupil in found if pupil}
    return {
        "friends": list(friends),
        "guests": sum(player.is_guest for player in others),
        "robot": next((player.robot for player in others if player.robot), ""),
        "realDice": quiz.real_dice and rules_of(visit.folder, visit.pupil).has_ordinary_dice,
        "codesNeeded": [badge(friends[one]) for one in owing_a_code(visit, list(friends))],
    }


@lru_cache(maxsize=64)
def _rules_view(rules: Rules, words: Words) -> View:
    return {
        "faces": rules.faces,
        "boxes": [_box_view(box, rules, words) for box in rules.boxes],
        "bonus": rules.bonus and words.of(bonus_rule(rules.bonus)),
    }


def _box_view(box: Box, rules: Rules, words: Words) -> View:
    example = example_hand(box, rules.faces)
    return {
        "id": box.id,
        "name": words.of(box_name(box)),
        **box_picture(box),
        "rule": words.of(box_rule(box)),
        "example": example,
        "exampleLit": counted_places(box, example) if box.is_upper else [],
        "examplePoints": score(box, example),
    }
