"""Games in which a whole class gets the same dice."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime

from exercises.yams.rule_file import rules_from_table, rules_to_table
from exercises.yams.rules import Rules
from trainer_app.records.school import seeds
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id


@dataclass(frozen=True)
class Challenge:
    id: str
    time: datetime
    seed: str
    rules: Rules
    pupils: list[str]
    # Those who have a go to begin. Beginning uses it, whether or not the game is finished.
    waiting: list[str]


def start_challenge(folder: Folder, pupils: list[Pupil], rules: Rules) -> None:
    """It takes the place of any earlier challenge that these pupils have not begun."""
    ids = [pupil.id for pupil in pupils]
    _offer(folder, ids, [Challenge(timed_id("c"), times.now(), seeds.new_seed(), rules, ids, ids)])


def receive_challenges(folder: Folder, pupil_id: str, challenges: list[Challenge]) -> None:
    """At home: the challenges of a homework link, in place of those that waited."""
    _offer(folder, [pupil_id], challenges)


def _offer(folder: Folder, ids: list[str], challenges: list[Challenge]) -> None:
    with folder.writing():
        folder.run_each("UPDATE challenged SET is_waiting = 0 WHERE pupil = ?", zip(ids))
        for challenge in challenges:
            store_challenge(folder, replace(challenge, pupils=ids, waiting=ids))


def usual_rules(folder: Folder, pupils: list[Pupil]) -> Rules:
    """The game that most of these pupils play. Of two such games, it is the shorter."""
    games = [rules_of(folder, pupil) for pupil in pupils]
    players = Counter(rules.id for rules in games)
    return min(games, key=lambda rules: (-players[rules.id], len(rules.boxes), rules.id))


def store_challenge(folder: Folder, one: Challenge) -> None:
    rules = json.dumps(rules_to_table(one.rules))
    folder.add("challenges", [(one.id, one.time.isoformat(), one.seed, one.rules.id, rules)])
    folder.add("challenged", [(one.id, pupil, False) for pupil in one.pupils])
    _let_wait(folder, one.id, one.waiting)


def give_a_go(folder: Folder, challenge_id: str, pupil_ids: list[str]) -> None:
    """Another go, or a first one for a pupil who was not in the challenge. Goes do not pile up."""
    further = (
        "INSERT OR IGNORE INTO further_goes SELECT id, ?1, max(?3, (SELECT coalesce(max(game), '')"
        " FROM games WHERE pupil = ?1 AND challenge = ?2)) FROM challenges WHERE id = ?2"
    )
    with folder.writing():
        folder.run_each(further, [(pupil, challenge_id, timed_id("g")) for pupil in pupil_ids])
        _let_wait(folder, challenge_id, pupil_ids)


def _let_wait(folder: Folder, challenge_id: str, pupil_ids: list[str]) -> None:
    folder.run_each(
        "INSERT INTO challenged SELECT id, ?, 1 FROM challenges WHERE id = ?"
        " ON CONFLICT DO UPDATE SET is_waiting = 1",
        [(pupil, challenge_id) for pupil in pupil_ids],
    )


def close_challenge(folder: Folder, challenge_id: str, only_for: str | None = None) -> None:
    closing = "UPDATE challenged SET is_waiting = 0 WHERE challenge = ?"
    folder.run(f"{closing} AND pupil = coalesce(?, pupil)", challenge_id, only_for)


def use_go(folder: Folder, challenge_id: str, pupil_id: str, game_id: str) -> None:
    """A game that arrives late does not use a go that was given after it began."""
    if all(game_id > after for after in further_goes(folder, challenge_id, pupil_id)):
        close_challenge(folder, challenge_id, only_for=pupil_id)


def further_goes(folder: Folder, challenge_id: str, pupil_id: str) -> list[str]:
    """When the teacher gave each go, as ids that sort among those of games."""
    query = "SELECT after FROM further_goes WHERE challenge = ? AND pupil = ?"
    return folder.column(query, challenge_id, pupil_id)


def allow_every_go(folder: Folder) -> None:
    """For records of format 1, which showed a pupil's last go and did not say who had given it."""
    folder.run(
        "INSERT OR IGNORE INTO further_goes SELECT challenge, pupil, game FROM games g"
        " JOIN challenged USING (challenge, pupil) WHERE is_waiting OR game <"
        " (SELECT max(game) FROM games WHERE pupil = g.pupil AND challenge = g.challenge)"
    )


def challenges_of(
    folder: Folder, pupil_ids: set[str], only_waiting: bool = False
) -> list[Challenge]:
    """The latest first."""

    def challenge(key: str, time: str, seed: str, rules_id: str, table: str) -> Challenge:
        query = (
            "SELECT pupil FROM challenged WHERE challenge = ? AND is_waiting >= ? ORDER BY rowid"
        )
        rules = rules_from_table(json.loads(table), rules_id, rules_id)
        pupils, waiting = folder.column(query, key, 0), folder.column(query, key, 1)
        return Challenge(key, datetime.fromisoformat(time), seed, rules, pupils, waiting)

    rows = folder.rows(
        "SELECT * FROM challenges WHERE id IN (SELECT challenge FROM challenged"
        " WHERE is_waiting >= ? AND pupil IN (SELECT value FROM json_each(?))) ORDER BY id DESC",
        *(only_waiting, json.dumps(list(pupil_ids))),
    )
    return [challenge(*row) for row in rows]
