"""A game as the board draws it. It holds no number that the child has yet to find."""

from functools import lru_cache

from exercises.lesson import Lesson, shown_totals
from exercises.rule_texts import bonus_rule, box_name, box_rule, example_hand
from exercises.yams.game import beats
from exercises.yams.rules import Box, Rules
from exercises.yams.scoring import counted_places, score
from trainer_app.pupil.question_view import question_view, right_answer_view
from trainer_app.pupil.screens import player_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.finished_games import totals_of
from trainer_app.records.journal import Journal
from trainer_app.records.pupils import Pupil
from trainer_app.translation import Words, words_in


def game_screen(visit: Visit, journal: Journal, lesson: Lesson) -> View:
    pupil = visit.pupil
    words = words_in(pupil.language)
    game = lesson.game
    return {
        "screen": "game",
        **player_view(pupil),
        "game": journal.id,
        "move": journal.moves,
        "stars": lesson.seat.stars,
        "target": lesson.target,
        "rules": _rules_view(game.rules, words),
        "sheet": _sheet_view(lesson, lesson.active),
        "dice": lesson.asking.question.dice if lesson.asking else game.dice,
        "kept": game.rolls[-1].kept if game.rolls else [],
        "rollsLeft": game.rolls_left,
        "mayRoll": lesson.may_roll,
        "mayChoose": lesson.may_choose,
        "mayGoBack": lesson.may_go_back,
        "chosen": lesson.chosen and lesson.chosen.id,
        "confirmsZero": lesson.is_confirming_zero,
        "question": lesson.asking and question_view(lesson.asking, words),
        "answered": _answered(journal, lesson),
        "end": _end(visit, pupil, journal.id, lesson) if lesson.is_over else None,
    }


def _sheet_view(lesson: Lesson, seat: int) -> View:
    return {"written": dict(lesson.game.sheets[seat].written), **vars(shown_totals(lesson, seat))}


def _answered(journal: Journal, lesson: Lesson) -> View | None:
    """The reply to the last move, if it was a right answer."""
    if not journal.last_answer or not journal.last_answer[1].is_right:
        return None
    seat, attempt = journal.last_answer
    return {
        **right_answer_view(attempt),
        "stars": lesson.seats[seat].stars,
        "sheet": _sheet_view(lesson, seat),
    }


def _end(visit: Visit, pupil: Pupil, game_id: str, lesson: Lesson) -> View:
    total = lesson.sheet.total
    earlier = totals_of(visit.folder, pupil.id, lesson.game.rules.id, except_game=game_id)
    return {
        "total": total,
        "won": beats(total, lesson.target or 0),
        "best": max([total, *earlier]),
        "isRecord": bool(earlier) and total > max(earlier),
    }


@lru_cache(maxsize=64)
def _rules_view(rules: Rules, words: Words) -> View:
    return {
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
