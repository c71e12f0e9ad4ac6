"""A pupil's games, turn by turn."""

from collections.abc import Sequence
from datetime import date

from exercises.yams.game import Roll
from exercises.yams.rule_texts import box_name
from exercises.yams.rules import Rules
from trainer_app.content import journey, rules_name
from trainer_app.language import formats
from trainer_app.records.answers.rows import Row
from trainer_app.records.games.finished_games import FinishedGame, read_games
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import playable_rules
from trainer_app.reports.replay import Tries, question_name, replay_of
from trainer_app.reports.short_games import short_game_name
from trainer_app.teacher.components import widgets
from trainer_app.teacher.components.widgets import Cell
from trainer_app.teacher.shell.page_context import PageContext


def games_in_period(context: PageContext, pupil: Pupil) -> list[FinishedGame]:
    """The latest game comes first. Rounds of practice are left out."""
    period = context.period
    return [
        game
        for game in reversed(read_games(context.folder, pupil.id))
        if not game.topic
        and (period.first or date.min) <= game.time.date() <= (period.last or date.max)
    ]


def show_games(context: PageContext, pupil: Pupil, games: Sequence[FinishedGame]) -> None:
    words = context.words
    widgets.text(words("replay.note", count=len(games)), "note")
    game = widgets.select(words("replay.game"), {game: _title(context, game) for game in games})
    replay = replay_of(context.folder, pupil.id, game)
    rows: list[list[str | int | Cell]] = [
        [
            number,
            _rolls(turn.rolls),
            words.of(box_name(turn.box)),
            turn.points,
            _answers(context, replay.rules, asked),
        ]
        for number, (turn, asked) in enumerate(replay.turns, start=1)
    ]
    for key, asked in (("replay.end", replay.at_the_end), ("replay.other", replay.others)):
        if asked:
            title = Cell(words(key), order=len(rows) + 1)
            rows.append([title, "", "", "", _answers(context, replay.rules, asked)])
    titles = ("column.turn", "column.rolls", "column.box", "column.points", "column.answers")
    widgets.text(words.of(rules_name(replay.rules)), "note")
    widgets.table(list(map(words, titles)), rows, "turns")
    if replay.others:
        widgets.text(words("replay.other_note"), "note")


def question_text(context: PageContext, logged: str, box_id: str) -> str:
    boxes = [box for rules in playable_rules(context.folder).values() for box in rules.boxes]
    boxes += journey().every_box
    return context.words.of(question_name(logged, box_id, boxes))


def _title(context: PageContext, game: FinishedGame) -> str:
    when = f"{formats.long_day(game.time.date(), context.words)}, {game.time:%H:%M:%S}"
    key = "replay.ended" if game.is_complete else "replay.given_up"
    parts = context.words.of(short_game_name(game)), context.words(key, when=when, total=game.total)
    return " · ".join(filter(None, parts))


def _rolls(rolls: Sequence[Roll]) -> str:
    """Dice that were kept for the next roll are in brackets."""
    kept_next = [*(roll.kept for roll in rolls[1:]), ()]
    return " → ".join(
        "\u00a0".join(
            f"[{die}]" if place in kept else str(die) for place, die in enumerate(roll.dice)
        )
        for roll, kept in zip(rolls, kept_next, strict=True)
    )


def _answers(context: PageContext, rules: Rules, asked: list[Tries]) -> str:
    words = context.words

    def typed(row: Row) -> str:
        answer = f"{row.answer}\u00a0{'✓' if row.correct else '✗'}"
        return words("replay.helped", answer=answer) if row.help and row.correct else answer

    def line(tries: Tries) -> str:
        name = words.of(question_name(tries[0].question, tries[0].box, rules.boxes))
        return f"{name.removesuffix(' = ?')} → {', '.join(map(typed, tries))}"

    return "\n".join(map(line, asked))
