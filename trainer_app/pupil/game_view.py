"""A game as the board draws it. It holds no number that the child has yet to find."""

from functools import lru_cache

from exercises.play.lesson import Lesson, shown_totals
from exercises.yams.game import beats, places
from exercises.yams.rule_texts import bonus_rule, box_name, box_rule, example_hand
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import counted_places, score
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.coaching import may_be_coached
from trainer_app.pupil.question_view import question_view, right_answer_view
from trainer_app.pupil.screens import badge, player_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.games.journal import Journal
from trainer_app.records.school.pupils import Pupil, find_pupil


def pupil_at_the_screen(visit: Visit, lesson: Lesson) -> Pupil:
    """Whose language and settings hold now. A guest borrows those of the child who invited them."""
    player = lesson.seats[0 if lesson.is_over else lesson.answerer].player
    is_starter = player.pupil in ("", visit.pupil.id)
    return visit.pupil if is_starter else find_pupil(visit.folder, player.pupil) or visit.pupil


def game_screen(visit: Visit, journal: Journal, lesson: Lesson) -> View:
    pupil, game = pupil_at_the_screen(visit, lesson), lesson.game
    words, is_robot = words_in(pupil.language), bool(lesson.player.robot)
    return {
        "screen": "game",
        **player_view(pupil),
        "pupil": badge(visit.pupil),
        "players": _players(visit, lesson, words),
        "active": lesson.active,
        "answerer": 0 if lesson.is_over else lesson.answerer,
        "game": journal.id,
        "mode": journal.setup.mode,
        "move": journal.moves,
        "stars": lesson.seats[0 if lesson.is_over else lesson.answerer].stars,
        "target": lesson.target,
        "rules": _rules_view(game.rules, words),
        "sheet": _sheet_view(lesson, 0 if lesson.is_over else lesson.active),
        "dice": lesson.asking.question.dice if lesson.asking else game.dice,
        "kept": game.rolls[-1].kept if game.rolls else [],
        "rollsLeft": game.rolls_left,
        "realDice": lesson.real_dice,
        "robotPlays": is_robot and not lesson.asking and not lesson.is_over,
        "mayRoll": lesson.may_roll and not is_robot,
        "mayChoose": lesson.may_choose,
        "mayCorrect": lesson.may_correct,
        "mayGoBack": lesson.may_go_back,
        "maySkip": lesson.player.is_guest,
        "mayBeCoached": may_be_coached(journal, lesson, pupil),
        "chosen": lesson.chosen and lesson.chosen.id,
        "confirmsZero": lesson.is_confirming_zero,
        "question": lesson.asking and question_view(lesson.asking, words),
        "answered": _answered(journal, lesson),
        "end": _end(visit, journal, lesson) if lesson.is_over else None,
    }


def _players(visit: Visit, lesson: Lesson, words: Words) -> list[View]:
    players, guests = [], 0
    for seat in lesson.seats:
        if seat.player.robot:
            players.append(
                {
                    "name": words("board.robot"),
                    "picture": "others/robot",
                    "robot": seat.player.robot,
                }
            )
        elif pupil := seat.player.pupil and find_pupil(visit.folder, seat.player.pupil):
            players.append(badge(pupil))
        else:
            guests += 1
            players.append({"name": words("board.guest", number=guests), "picture": "others/guest"})
    return players


def _sheet_view(lesson: Lesson, seat: int) -> View:
    return {"written": dict(lesson.game.sheets[seat].written), **vars(shown_totals(lesson, seat))}


def _answered(journal: Journal, lesson: Lesson) -> View | None:
    """The reply to the last move, if it was a right answer."""
    last = journal.last_answer
    if not last or not last.attempt.is_right:
        return None
    return {
        **right_answer_view(last.attempt),
        "stars": lesson.seats[last.answerer].stars,
        "sheet": _sheet_view(lesson, last.sheet),
    }


def _end(visit: Visit, journal: Journal, lesson: Lesson) -> View:
    game = lesson.game
    total = game.sheets[0].total
    earlier = totals_of(visit.folder, visit.pupil.id, game.rules.id, except_game=journal.id)
    return {
        "total": total,
        "won": beats(total, lesson.target or 0),
        "best": max([total, *earlier]),
        "isRecord": bool(earlier) and total > max(earlier),
        "totals": [sheet.total for sheet in game.sheets],
        "places": places(game),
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
        "face": box.face,
        "figure": box.figure,
        "size": box.size or len(box.dice),
        "rule": words.of(box_rule(box)),
        "example": example,
        "exampleLit": counted_places(box, example) if box.is_upper else [],
        "examplePoints": score(box, example),
    }
