"""A pupil's games, turn by turn."""

from collections import defaultdict
from collections.abc import Sequence

from exercises.play.activities import Mode
from exercises.questions.calculations import parse_calculation
from exercises.yams.game import Roll
from exercises.yams.rule_texts import box_name
from trainer_app.content import rules_name
from trainer_app.language import formats
from trainer_app.records.answers.answer_files import read_answers
from trainer_app.records.answers.progress import dice_of
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import FinishedGame, read_games, read_turns
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room, period_start


def games_of(room: Room, pupil: Pupil) -> None:
    words, since = room.words, period_start(room.period, room.today)
    games = [
        game
        for game in reversed(read_games(room.folder, pupil.id).games)
        if game.mode != Mode.PRACTICE and (not since or game.time.date() >= since)
    ]
    widgets.heading(words("replay.title"), words("replay.note", count=len(games)))
    if not games:
        return
    game_id = widgets.select(words("replay.game"), {game.id: _title(room, game) for game in games})
    rules, turns = read_turns(room.folder, pupil.id, game_id)
    answers = [row for row in read_answers(room.folder, pupil.id).rows if row.game == game_id]
    typed = _by_turn(answers, [(turn.box.id, turn.rolls[-1].dice) for turn in turns])
    rows: list[list[str | int]] = [
        [
            number + 1,
            _rolls(turn.rolls),
            words.of(box_name(turn.box)),
            turn.points,
            _asked(room, typed[number]),
        ]
        for number, turn in enumerate(turns)
    ]
    titles = ("column.turn", "column.rolls", "column.box", "column.points", "column.answers")
    widgets.text(words.of(rules_name(rules)), "note")
    widgets.table(list(map(words, titles)), rows, "turns")


def question_text(room: Room, logged: str, box_id: str) -> str:
    """A logged question in the teacher's words."""
    if calculation := parse_calculation(logged):
        return calculation.equation()
    if logged.startswith("bonus "):
        return room.words("board.bonus") + logged.removeprefix("bonus").removesuffix(" = ?")
    boxes = (box for rules in playable_rules(room.folder).values() for box in rules.boxes)
    box = next((box for box in boxes if box.id == box_id), None)
    return room.words.of(box_name(box)) if box else room.words("column.box")


def _title(room: Room, game: FinishedGame) -> str:
    when = f"{formats.long_day(game.time.date(), room.words)}, {game.time:%H:%M:%S}"
    return room.words(
        "replay.ended" if game.is_complete else "replay.given_up", when=when, total=game.total
    )


def _rolls(rolls: Sequence[Roll]) -> str:
    """Dice that were kept for the next roll are in brackets."""
    kept_next = [*(roll.kept for roll in rolls[1:]), ()]
    return " → ".join(
        "\u00a0".join(
            f"[{die}]" if place in kept else str(die) for place, die in enumerate(roll.dice)
        )
        for roll, kept in zip(rolls, kept_next, strict=True)
    )


def _by_turn(
    answers: list[Row], turns: list[tuple[str, tuple[int, ...]]]
) -> defaultdict[int, list[Row]]:
    """An answer belongs to the turn whose box was last asked for."""
    by_turn, number, is_written = defaultdict[int, list[Row]](list), 0, False
    for row in answers:
        if is_written and row.kind in ("box", "step") and number + 1 < len(turns):
            number, is_written = number + 1, False
        by_turn[number].append(row)
        if row.kind == "box" and row.correct and turns:
            is_written = (row.box, dice_of(row.dice)) == turns[number]
    return by_turn


def _asked(room: Room, answers: list[Row]) -> str:
    parts: list[str] = []
    for row in answers:
        typed = f"{row.answer}\u00a0{'✓' if row.correct else '✗'}"
        if row.attempt > 1 and parts:
            parts[-1] += f", {typed}"
        else:
            parts.append(
                f"{question_text(room, row.question, row.box).removesuffix(' = ?')} → {typed}"
            )
    return " · ".join(parts)
