"""Passing pupils, with their records, to a teacher in another space, who accepts them."""

import json
import time
from collections.abc import Collection
from contextlib import closing
from typing import NamedTuple

from exercises.messages import YamsError, say
from trainer_app.long_jobs import long_job
from trainer_app.records.games.work import AMONG
from trainer_app.records.school.access import new_secret
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    as_spelled,
    checked,
    get_pupil,
    moved_up,
    pupils_by_id,
    store_pupils,
)
from trainer_app.records.school.settings import read_settings
from trainer_app.records.spaces.accounts import accounts_of
from trainer_app.records.spaces.directory import Directory, directory_of, space_in
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import add_notice
from trainer_app.records.upkeep.backup import Backup, make_backup, read_backup
from trainer_app.records.upkeep.changes import stamp_of_class
from trainer_app.records.upkeep.erasing import erase_pupils, leave_out
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.new_year import next_level

# An offer lasts over the summer holidays.
OFFER_DAYS = 90
_TRIES = 3
# These are the first teacher's own, and say nothing of the pupils who are passed on.
_LEFT_BEHIND = (
    *("settings", "links", "ended_cards", "erased", "corrections"),
    *("assignments", "challenges", "saved_groups", "batches"),
)


class Offer(NamedTuple):
    teachers: list[str]
    pupils: list[Pupil]


def offer_pupils(folder: Folder, pupil_ids: Collection[str]) -> str:
    """Returns the offer's key. The pupils stay, and play on, until it is accepted."""
    key, ends = folder.marked(new_secret()), time.time() + OFFER_DAYS * 86400
    with folder.writing():
        if read_settings(folder).simulated:
            raise YamsError("error.joins_simulated")
        rows = [(get_pupil(folder, one).id, digest(key), ends, "") for one in pupil_ids]
        folder.add("offered", rows, "REPLACE")
    return key


def offered_pupils(folder: Folder) -> list[Pupil]:
    ids = folder.column("SELECT pupil FROM offered WHERE ends > ?", time.time())
    return [pupil for pupil in all_pupils(folder) if pupil.id in ids]


def withdraw_offers(folder: Folder) -> None:
    folder.run("DELETE FROM offered")


def read_offer(folder: Folder, key: str) -> Offer:
    """As the teacher of `folder` sees it."""
    directory = directory_of(folder)
    with closing(_giver(directory, folder, key)) as giver:
        teachers = [account.name for account in accounts_of(directory, giver.space)]
        return Offer(teachers, _pupils(giver, folder, key))


@long_job
def accept_offer(
    folder: Folder, key: str, teacher: str, class_name: str, moves_up: bool
) -> list[Pupil]:
    """The pupils are copied, and then erased where they were. If it is cut short, do it again."""
    if read_settings(folder).simulated:
        raise YamsError("error.joins_simulated")
    class_name = as_spelled(class_name, [pupil.class_name for pupil in all_pupils(folder)])
    with closing(_giver(directory_of(folder), folder, key)) as giver:
        for _ in range(_TRIES):
            with giver.writing():
                pupils = [
                    _arriving(one, class_name, moves_up) for one in _pupils(giver, folder, key)
                ]
                ids = [pupil.id for pupil in pupils]
                giver.run(
                    "UPDATE offered SET taker = ? WHERE digest = ?", folder.space, digest(key)
                )
                before = stamp_of_class(giver, ids)
            _take_in(folder, _records_of(giver, pupils))
            with giver.writing():
                # A child who has played meanwhile is copied again, so that no answer is lost.
                if stamp_of_class(giver, ids) == before:
                    erase_pupils(giver, ids, may_return=True)
                    add_notice(giver, say("passing.accepted", name=teacher, count=len(ids)))
                    return pupils
    raise YamsError("passing.still_playing")


def _giver(directory: Directory, taker: Folder, key: str) -> Folder:
    if space_in(key) == taker.space:
        raise YamsError("passing.own")
    if not directory.has(space_in(key)):
        raise YamsError("passing.ended")
    return directory.open(space_in(key))


def _pupils(giver: Folder, taker: Folder, key: str) -> list[Pupil]:
    query = "SELECT pupil FROM offered WHERE digest = ? AND ends > ? AND taker IN ('', ?)"
    if not (ids := giver.column(query, digest(key), time.time(), taker.space)):
        raise YamsError("passing.ended")
    return [pupil for pupil in all_pupils(giver) if pupil.id in ids]


def _arriving(pupil: Pupil, class_name: str, moves_up: bool) -> Pupil:
    return checked(
        moved_up(pupil, next_level(pupil.level) if moves_up else pupil.level, class_name)
    )


def _records_of(giver: Folder, pupils: list[Pupil]) -> Backup:
    backup = read_backup(make_backup(giver), giver.space, is_checked=False)
    records, ids = backup.records, {pupil.id for pupil in pupils}
    others = [one for one in pupils_by_id(records).values() if one.id not in ids]
    with records.writing():
        for name in records.column("SELECT name FROM pending_files"):
            if name not in {f"rules/{pupil.rules}.toml" for pupil in pupils}:
                records.run("DELETE FROM pending_files WHERE name = ?", name)
        for table in _LEFT_BEHIND:
            records.run(f"DELETE FROM {table}")
        leave_out(records, {one for pupil in others for one in (pupil.id, *pupil.other_ids)})
        store_pupils(records, pupils)
        records.run_each(
            "UPDATE cards SET key = ? WHERE pupil = ?", [(new_secret(), one) for one in ids]
        )
    return backup


def _take_in(folder: Folder, backup: Backup) -> None:
    """Accepting a pupil who was once erased here is the teacher's own wish to have them back."""
    ids = backup.records.column("SELECT id FROM pupils UNION SELECT id FROM other_ids")
    folder.run(f"DELETE FROM erased WHERE digest {AMONG}", json.dumps(list(map(digest, ids))))
    join_backup(folder, backup)
