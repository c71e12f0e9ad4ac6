"""A plain record of each game, round, check or marked sheet that a pupil has ended."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from exercises.messages import YamsError
from exercises.play.activities import Activity, Setup
from exercises.play.practice import Round
from exercises.play.timed_round import TimedRound
from exercises.yams.game import Roll, Turn, places
from exercises.yams.rule_file import rules_content, rules_from_table, rules_to_table
from exercises.yams.rules import Rules
from trainer_app.records.answers.rows import PAPER
from trainer_app.records.school.challenges import use_go
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest

Record = dict[str, Any]
# Windows raises OSError for the local time of a date before 1970.
DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    OSError,
    RecursionError,
    YamsError,
)


class FinishedGame(NamedTuple):
    """What the lists need of a record. The turns are kept out of memory."""

    id: str
    time: datetime
    mode: str
    # A game has a rule set, and a round of practice has a topic.
    rules_id: str
    topic: str
    challenge: str
    is_complete: bool
    total: int
    target: int | None
    # A digest of what its rules scored then: house rules may have changed since.
    scoring: str
    # Of a fluency check. 0 seconds stand for no clock.
    level: str = ""
    seconds: int = 0
    # Of a stage of the journey, or a day's game: its id or date, its stars and its questions.
    stage: str = ""
    stars: int = 0
    solved: int = 0


_LISTED = ", ".join(["game", *FinishedGame._fields[1:]])
_OWN = "SELECT {}, min(sender) FROM games WHERE pupil = ? GROUP BY game"


def record_of(game_id: str, time: datetime, setup: Setup, state: Activity, seat: int) -> Record:
    record = {
        "id": game_id,
        "time": time.isoformat(),
        "mode": setup.mode,
        "complete": not state.given_up,
    }
    if isinstance(state, TimedRound):
        record |= {"level": setup.players[0].level, "seconds": setup.seconds}
    if isinstance(state, Round):
        return {**record, "topic": setup.topic, "total": state.stars}
    if setup.stage:
        own = state.seats[seat]
        record |= {"stage": setup.stage, "stars": own.stars, "solved": own.solved}
    return {
        **record,
        "rules_id": setup.rules.id,
        "total": state.game.sheets[seat].total,
        "target": setup.target,
        "challenge": setup.challenge,
        "players": len(setup.players),
        "place": places(state.game)[seat],
        "turns": [
            {
                "rolls": [vars(roll) for roll in turn.rolls],
                "box": turn.box.id,
                "points": turn.points,
            }
            for turn in state.game.turns
            if turn.seat == seat
        ],
        "rules": rules_to_table(setup.rules),
    }


def summary_of(record: Mapping[str, Any]) -> FinishedGame:
    """Raises one of `DAMAGE` if this is no record."""
    return FinishedGame(
        id=str(record["id"]),
        time=times.local(datetime.fromisoformat(record["time"])),
        mode=str(record["mode"]),
        rules_id=str(record.get("rules_id", "")),
        topic=str(record.get("topic", "")),
        challenge=str(record.get("challenge", "")),
        is_complete=bool(record["complete"]),
        total=small_number(record["total"]),
        target=small_number(record["target"]) if record.get("target") else None,
        scoring=_scoring(json.dumps(record.get("rules"))),
        level=str(record.get("level", "")),
        seconds=small_number(record.get("seconds", 0)),
        stage=str(record.get("stage", "")),
        stars=small_number(record.get("stars", 0)),
        solved=small_number(record.get("solved", 0)),
    )


@lru_cache(maxsize=64)
def _scoring(rules_table: str) -> str:
    """Empty for a round of practice, and for rules that cannot be read."""
    try:
        return digest(rules_content(rules_from_table(json.loads(rules_table), "", "")))
    except YamsError:
        return ""


def small_number(value: Any) -> int:
    if abs(number := int(value)) >= 10**15:
        raise ValueError(value)
    return number


def read_games(folder: Folder, pupil_id: str) -> list[FinishedGame]:
    """The oldest first. A merged pupil may have had two seats at one game, which counts once."""

    def read() -> list[FinishedGame]:
        # One text is quicker than many rows while other threads are busy.
        query = f"SELECT json_group_array(json_array({_LISTED})) FROM ({_OWN.format(_LISTED)})"
        rows = json.loads(folder.value(query, pupil_id))
        return sorted(map(_listed, rows), key=lambda game: game.id)

    return folder.remembered(("games", pupil_id), games_stamp(folder, pupil_id), read)


def _listed(cells: list[Any]) -> FinishedGame:
    key, time, mode, rules_id, topic, challenge, is_complete, *rest = cells
    ended = times.local(datetime.fromisoformat(time))
    return FinishedGame(key, ended, mode, rules_id, topic, challenge, bool(is_complete), *rest)


def record_texts(folder: Folder, pupil_id: str) -> dict[str, str]:
    return {key: text for key, text, _ in folder.rows(_OWN.format("id, record"), pupil_id)}


def read_record(folder: Folder, pupil_id: str, game_id: str) -> Record | None:
    query = "SELECT record FROM games WHERE pupil = ? AND game = ? ORDER BY sender"
    text = folder.value(query, pupil_id, game_id)
    return dict(json.loads(text)) if text else None


def read_turns(folder: Folder, pupil_id: str, game_id: str) -> tuple[Rules, list[Turn]]:
    record = read_record(folder, pupil_id, game_id) or {}
    try:
        rules = rules_from_table(record["rules"], record["rules_id"], record["rules_id"])
        return rules, [
            Turn(
                0,
                tuple(Roll(tuple(roll["dice"]), tuple(roll["kept"])) for roll in turn["rolls"]),
                rules.box(turn["box"]),
                turn["points"],
            )
            for turn in record["turns"]
        ]
    except DAMAGE as error:
        raise YamsError("error.game_unreadable") from error


def totals_of(folder: Folder, pupil_id: str, rules: Rules, except_game: str = "") -> list[int]:
    """The pupil's totals in complete games of a rule set as it scores today, oldest first."""
    wanted = rules.id, digest(rules_content(rules))
    return [
        game.total
        for game in read_games(folder, pupil_id)
        if game.is_complete and (game.rules_id, game.scoring) == wanted and game.id != except_game
    ]


def goes_at(folder: Folder, pupil_id: str, challenge_id: str) -> list[FinishedGame]:
    return [game for game in read_games(folder, pupil_id) if game.challenge == challenge_id]


def add_records(folder: Folder, pupil_id: str, records: Iterable[Record], sender: str = "") -> None:
    """Add those that the pupil lacks."""
    with folder.writing():
        for record in records:
            game, text = summary_of(record), json_text(record)
            row = pupil_id, key_of(record, text), game.id, record["time"], *game[2:], sender, text
            if folder.add("games", [row]):
                # A challenge played elsewhere has used the pupil's go here too.
                use_go(folder, game.challenge, pupil_id, game.id)
                note_games_changed(folder, pupil_id)


def key_of(record: Record, text: str) -> str:
    """Friends' records of one game differ, while a sheet marked again is still the same sheet."""
    return str(record["id"]) + ("" if record["mode"] == PAPER else f".{digest(text)[:8]}")


def games_stamp(folder: Folder, pupil_id: str) -> object:
    return folder.value("SELECT games_stamp FROM histories WHERE pupil = ?", pupil_id)


def note_games_changed(folder: Folder, pupil_id: str) -> None:
    folder.run("UPDATE histories SET games_stamp = random() WHERE pupil = ?", pupil_id)


def json_text(table: object) -> str:
    return json.dumps(table, ensure_ascii=False, separators=(",", ":"))
