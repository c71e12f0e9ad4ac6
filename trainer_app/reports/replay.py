"""A finished game turn by turn, with what the pupil answered in each."""

from collections.abc import Iterable
from dataclasses import dataclass

from exercises.messages import Text, say
from exercises.play.retracing import Logged, turns_of
from exercises.questions.calculations import parse_calculation
from exercises.questions.skills import Skill
from exercises.yams.game import Turn
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Box, Rules
from trainer_app.records.answers.history import answers_in_game
from trainer_app.records.answers.progress import dice_of
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import FinishedGame, read_turns
from trainer_app.records.storage.folder import Folder

# The answers to one question, in order.
Tries = list[Row]


@dataclass(frozen=True)
class Replay:
    """Each of the game's logged answers is in it once."""

    rules: Rules
    turns: list[tuple[Turn, list[Tries]]]
    at_the_end: list[Tries]
    # Questions asked again, checks of a robot, and rows that fit no written turn.
    others: list[Tries]


def replay_of(folder: Folder, pupil_id: str, game: FinishedGame) -> Replay:
    rules, turns = read_turns(folder, pupil_id, game.id)
    asked = _by_question(answers_in_game(folder, pupil_id, game.id))
    numbers = turns_of([_logged(tries[0]) for tries in asked], rules, turns, game.target)

    def asked_in(turn: int | None) -> list[Tries]:
        return [tries for tries, number in zip(asked, numbers, strict=True) if number == turn]

    played = [(turn, asked_in(number)) for number, turn in enumerate(turns)]
    return Replay(rules, played, asked_in(len(turns)), asked_in(None))


def question_name(logged: str, box_id: str, boxes: Iterable[Box]) -> Text:
    """A logged question for an adult: its calculation, or else the box or the bonus it is about."""
    if calculation := parse_calculation(logged):
        return calculation.equation()
    if box_id:
        return next((box_name(box) for box in boxes if box.id == box_id), say("column.box"))
    if logged.startswith("bonus "):
        return say("replay.bonus", score=logged.removeprefix("bonus ").removesuffix(" = ?"))
    return logged


def _logged(row: Row) -> Logged:
    is_in_columns = row.skill == Skill.COLUMN_ADDITION
    return Logged(row.kind, dice_of(row.dice), row.box, row.question, is_in_columns)


def _by_question(rows: Iterable[Row]) -> list[Tries]:
    asked: list[Tries] = []
    for row in rows:
        last = asked[-1][-1] if asked else None
        if last and _logged(last) == _logged(row) and last.attempt < row.attempt:
            asked[-1].append(row)
        else:
            asked.append([row])
    return asked
