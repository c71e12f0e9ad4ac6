"""`games/<pupil id>.jsonl`: a plain record of each game that a pupil has ended.

The pupil's choices in the shop are lines of this file too (`choices.py`), and count as no game.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from exercises.messages import Message, YamsError, say
from exercises.play.activities import Activity, Setup
from exercises.play.practice import Round
from exercises.play.timed_round import TimedRound
from exercises.yams.game import Roll, Turn, places
from exercises.yams.rule_file import rules_content, rules_from_table, rules_to_table
from exercises.yams.rules import Rules
from trainer_app.files import append_whole, flush
from trainer_app.records.school.challenges import close_challenge
from trainer_app.records.storage.folder import Folder, StorageError, signature

Record = dict[str, Any]
CHOICE = "choice"
# Windows raises OSError for the local time of a date before 1970.
DAMAGE = (ValueError, KeyError, TypeError, OverflowError, OSError, RecursionError)


@dataclass(frozen=True)
class FinishedGame:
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
    # What its rules scored then, as `rules_content` gives it: house rules may have changed since.
    scoring: str
    # Of a fluency check. 0 seconds stand for no clock.
    level: str = ""
    seconds: int = 0
    # Of a stage of the journey, or a day's game: its id or date, its stars and its questions.
    stage: str = ""
    stars: int = 0
    solved: int = 0


@dataclass
class GamesFile:
    games: list[FinishedGame] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    # Of every record, be it a game or a choice.
    ids: set[str] = field(default_factory=set)

    def with_records(self, records: Iterable[FinishedGame]) -> "GamesFile":
        added = list(records)
        games = [*self.games, *(one for one in added if one.mode != CHOICE)]
        games.sort(key=lambda game: game.id)
        return GamesFile(games, self.problems, self.ids | {one.id for one in added})


def games_path(folder: Folder, pupil_id: str) -> Path:
    return _games_path(folder.root, pupil_id)


@lru_cache(maxsize=2048)
def _games_path(root: Path, pupil_id: str) -> Path:
    """Each idle tablet asks for the whole school's animals, and a new path is slow to make."""
    return root / "games" / f"{pupil_id}.jsonl"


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
    """Raise ValueError, KeyError or TypeError if this is no record."""
    return FinishedGame(
        id=str(record["id"]),
        time=datetime.fromisoformat(record["time"]).astimezone(),
        mode=str(record["mode"]),
        rules_id=str(record.get("rules_id", "")),
        topic=str(record.get("topic", "")),
        challenge=str(record.get("challenge", "")),
        is_complete=bool(record["complete"]),
        total=int(record["total"]),
        target=record.get("target") and int(record["target"]),
        scoring=_scoring(json.dumps(record.get("rules"))),
        level=str(record.get("level", "")),
        seconds=int(record.get("seconds", 0)),
        stage=str(record.get("stage", "")),
        stars=int(record.get("stars", 0)),
        solved=int(record.get("solved", 0)),
    )


@lru_cache(maxsize=64)
def _scoring(rules_table: str) -> str:
    """Empty for a round of practice, and for rules that cannot be read."""
    try:
        return rules_content(rules_from_table(json.loads(rules_table), "", ""))
    except YamsError:
        return ""


def read_games(folder: Folder, pupil_id: str) -> GamesFile:
    path = games_path(folder, pupil_id)

    def parse(raw: bytes) -> GamesFile:
        file, records = GamesFile(), []
        for number, line in enumerate(raw.splitlines(), start=1):
            try:
                if line.strip():
                    records.append(summary_of(json.loads(line)))
            except DAMAGE:
                problem = say("problem.bad_line", file=folder.name_of(path), line=number)
                file.problems.append(problem)
        return file.with_records(records)

    return folder.parsed(path, parse)


def read_records(folder: Folder, pupil_id: str) -> list[Record]:
    raw = folder.read_bytes(games_path(folder, pupil_id))
    return list(filter(None, map(_record_in, raw.splitlines())))


def read_turns(folder: Folder, pupil_id: str, game_id: str) -> tuple[Rules, list[Turn]]:
    path = games_path(folder, pupil_id)
    latest_first = filter(None, map(_record_in, reversed(folder.read_bytes(path).splitlines())))
    try:
        record = next(record for record in latest_first if record["id"] == game_id)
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
    except (StopIteration, KeyError, TypeError) as error:
        raise StorageError("error.damaged_file", file=folder.name_of(path)) from error


def totals_of(folder: Folder, pupil_id: str, rules: Rules, except_game: str = "") -> list[int]:
    """The pupil's totals in complete games of a rule set as it scores today, oldest first."""
    wanted = rules.id, rules_content(rules)
    return [
        game.total
        for game in read_games(folder, pupil_id).games
        if game.is_complete and (game.rules_id, game.scoring) == wanted and game.id != except_game
    ]


def goes_at(folder: Folder, pupil_id: str, challenge_id: str) -> list[FinishedGame]:
    return [game for game in read_games(folder, pupil_id).games if game.challenge == challenge_id]


def add_records(folder: Folder, pupil_id: str, records: Iterable[Record]) -> None:
    """Add the records that the file lacks."""
    path = games_path(folder, pupil_id)
    with folder.writing():
        known = read_games(folder, pupil_id)
        new = {record["id"]: record for record in records if record["id"] not in known.ids}
        lines = b"".join(json_line(record) for record in new.values())
        if not lines:
            return
        added = [summary_of(json.loads(line)) for line in lines.splitlines()]
        # A challenge played elsewhere has used the pupil's go here too.
        for challenge_id in {record.challenge for record in added} - {""}:
            with suppress(StorageError, KeyError, TypeError):
                close_challenge(folder, challenge_id, only_for=pupil_id)
        raw = folder.read_bytes(path)
        if raw.endswith(b"\n"):
            append_whole(path, lines)
            flush(path)
            # So that the next tap need not parse the whole file again.
            folder.memory["parsed", path] = signature(path), known.with_records(added)
        else:
            *whole, last = raw.split(b"\n")
            kept = whole if lines.startswith(last) else [*whole, last]
            folder.replace(path, b"".join(line + b"\n" for line in kept) + lines)


def remove_records(folder: Folder, pupil_id: str, records: Sequence[Record]) -> None:
    """Only the very same ones: a friend's record of a game has its id too."""
    path = games_path(folder, pupil_id)
    with folder.writing():
        lines = folder.read_bytes(path).splitlines(keepends=True)
        kept = [line for line in lines if _record_in(line) not in records]
        if kept != lines:
            folder.replace(path, b"".join(kept))


def json_line(table: Mapping[str, Any]) -> bytes:
    return json.dumps(table, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _record_in(line: bytes) -> Record | None:
    """None if the line is damaged."""
    try:
        record: Record = json.loads(line)
        summary_of(record)
    except DAMAGE:
        return None
    return record
