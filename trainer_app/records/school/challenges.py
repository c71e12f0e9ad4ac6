"""`challenges.json`: games in which a whole class gets the same dice."""

from dataclasses import dataclass
from datetime import datetime

from exercises.messages import YamsError
from exercises.yams.rule_file import rules_from_table, rules_to_table
from exercises.yams.rules import Rules
from trainer_app.records.school import seeds
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder, StorageError
from trainer_app.records.storage.ids import timed_id

CHALLENGES_FILE = "challenges.json"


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
    with folder.editing_json(CHALLENGES_FILE) as table:
        for earlier in table.values():
            earlier["waiting"] = [one for one in earlier["waiting"] if one not in ids]
        for challenge in challenges:
            earlier = table.get(challenge.id, {"pupils": [], "waiting": []})
            table[challenge.id] = {
                "time": challenge.time.isoformat(),
                "seed": challenge.seed,
                "rules_id": challenge.rules.id,
                "rules": rules_to_table(challenge.rules),
                "pupils": list(dict.fromkeys(earlier["pupils"] + ids)),
                "waiting": earlier["waiting"] + ids,
            }


def give_a_go(folder: Folder, challenge_id: str, pupil_ids: list[str]) -> None:
    """Another go, or a first one for a pupil who was not in the challenge. Goes do not pile up."""
    with folder.editing_json(CHALLENGES_FILE) as table:
        if stored := table.get(challenge_id):
            for name in ("pupils", "waiting"):
                stored[name] = list(dict.fromkeys([*stored[name], *pupil_ids]))


def close_challenge(folder: Folder, challenge_id: str, only_for: str | None = None) -> None:
    with folder.editing_json(CHALLENGES_FILE) as table:
        if stored := table.get(challenge_id):
            stored["waiting"] = [one for one in stored["waiting"] if only_for not in (None, one)]


def challenges_of(
    folder: Folder, pupil_ids: set[str], only_waiting: bool = False
) -> list[Challenge]:
    """The latest first."""
    try:
        return [
            Challenge(
                key,
                datetime.fromisoformat(stored["time"]),
                stored["seed"],
                rules_from_table(stored["rules"], stored["rules_id"], CHALLENGES_FILE),
                list(stored["pupils"]),
                list(stored["waiting"]),
            )
            for key, stored in sorted(folder.read_json(CHALLENGES_FILE).items(), reverse=True)
            if pupil_ids.intersection(stored["waiting" if only_waiting else "pupils"])
        ]
    except (KeyError, TypeError, ValueError, YamsError) as error:
        raise StorageError("error.damaged_file", file=CHALLENGES_FILE) from error


def hand_over_challenges(folder: Folder, successors: dict[str, str | None]) -> None:
    with folder.editing_json(CHALLENGES_FILE) as table:
        for key, stored in list(table.items()):
            has_begun = {
                successors.get(one, one) for one in set(stored["pupils"]) - set(stored["waiting"])
            }
            for name in ("pupils", "waiting"):
                pupils = dict.fromkeys(successors.get(one, one) for one in stored[name])
                stored[name] = [
                    one for one in pupils if one and (name == "pupils" or one not in has_begun)
                ]
            if not stored["pupils"]:
                del table[key]
