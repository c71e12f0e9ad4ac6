"""The JSON files at the top of the folder. Each is a table, which is read one entry at a time."""

import json
import zlib
from collections.abc import Callable
from datetime import datetime
from typing import Any

from exercises.yams.rule_file import rules_from_table
from trainer_app.records.answers.log import log_name
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.intake.format_1.old_folder import OldFolder
from trainer_app.records.intake.sent import note_sent, stamp_of
from trainer_app.records.school.assignments import read_work, store_work
from trainer_app.records.school.batches import Batch, store_batch
from trainer_app.records.school.challenges import Challenge, store_challenge
from trainer_app.records.school.grades import Decision, decision_of, store_decision
from trainer_app.records.school.groups import Group, store_group
from trainer_app.records.school.password import note_password_lost, store_password
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage.ids import digest

_SECRETS = "secrets.json"


def read_school(old: OldFolder) -> None:
    for name in old.named(*SCHOOL_FILES):
        table = {}
        with old.entry_of(name):
            table = {**json.loads(old.text(name))}
        for key, stored in table.items():
            with old.entry_of(name):
                SCHOOL_FILES[name](old, key, stored)
    if _SECRETS in old.not_all_read or (_SECRETS not in old.files and _was_in_use(old)):
        note_password_lost(old.store)


def _was_in_use(old: OldFolder) -> bool:
    return bool(old.store.value("SELECT 1 FROM answers")) and not read_settings(old.store).simulated


def _setting(old: OldFolder, name: str, value: object) -> None:
    change_settings(old.store, **{name: value})


def _assignment(old: OldFolder, key: str, stored: Any) -> None:
    if whose := old.listed(stored["pupils"]):
        work = read_work(key, whose, stored["tasks"], stored["since"], stored["due"])
        store_work(old.store, work)


def _challenge(old: OldFolder, key: str, stored: Any) -> None:
    rules = rules_from_table(stored["rules"], stored["rules_id"], key)
    time = datetime.fromisoformat(stored["time"])
    whose, waiting = old.listed(stored["pupils"]), old.listed(stored["waiting"])
    store_challenge(old.store, Challenge(key, time, stored["seed"], rules, whose, waiting))


def _group(old: OldFolder, key: str, stored: Any) -> None:
    if whose := old.listed(stored["pupils"]):
        store_group(old.store, Group(key, stored["name"], tuple(whose)))


def _batch(old: OldFolder, key: str, stored: Any) -> None:
    sheets = [(one, code) for one, code in stored["sheets"] if one in old.pupil_ids]
    store_batch(old.store, Batch(key, datetime.fromisoformat(stored["time"]), sheets))


def _grades(old: OldFolder, pupil_id: str, terms: Any) -> None:
    for term, stored in terms.items():
        store_decision(old.store, pupil_id, term, Decision(**stored))
        decision_of(old.store, pupil_id, term)  # This refuses a grade that cannot be read.


def _secret(old: OldFolder, name: str, stored: Any) -> None:
    match name:
        case "password":
            store_password(old.store, {one: stored[one] for one in ("cost", "salt", "scrypt")})
            # The teacher's id is the same on every machine.
            old.store.run("UPDATE teachers SET id = ?", f"t{digest(stored['salt'])[:7]}")
        case "links":
            cards = [(key, pupil_id) for pupil_id, key in stored.items()]
            old.store.run_each("UPDATE cards SET key = ? WHERE pupil = ?", cards)
        case "replaced":
            old.store.add("ended_cards", [(one,) for one in stored])
        case _:
            raise ValueError(name)


def _browser(old: OldFolder, cookie_digest: str, who: object) -> None:
    """A pupil stays signed in. The teacher signs in again."""
    if isinstance(who, str) and who in old.pupil_ids:
        old.store.add("sign_ins (digest, pupil, active)", [(cookie_digest, who, 0)])


def _links(old: OldFolder, _: str, fragments: list[str]) -> None:
    old.store.add("links", [(one,) for one in fragments])


def _sent(old: OldFolder, pupil_id: str, stamp: str) -> None:
    checksum = zlib.crc32(old.raw(log_name(pupil_id)))
    if stamp == f"{checksum:08x}-{len(read_games(old.store, pupil_id))}":
        note_sent(old.store, pupil_id, stamp_of(old.store, pupil_id))


SCHOOL_FILES: dict[str, Callable[[OldFolder, str, Any], None]] = {
    "settings.json": _setting,
    "assignments.json": _assignment,
    "challenges.json": _challenge,
    "groups.json": _group,
    "batches.json": _batch,
    "grades.json": _grades,
    _SECRETS: _secret,
    "browsers.json": _browser,
    "links.json": _links,
    "sent.json": _sent,
}
