"""Removing all that is stored about pupils.

One short transaction takes them out of the records. `sweeping.py` then clears away their rows
and files, and goes on at the next start if it is cut short.
"""

import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from trainer_app.files import decode, remove
from trainer_app.long_jobs import long_job
from trainer_app.records.answers.log import log_name
from trainer_app.records.games.successions import reseat_games
from trainer_app.records.games.work import AMONG, WORK_TABLES, held_ids, move_work
from trainer_app.records.intake.hand_in_file import unpacked_delivery
from trainer_app.records.links.kept import forget_links
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    get_pupil,
    note_list_changed,
    store_pupils,
)
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.store import StorageError
from trainer_app.spreadsheets.csv_files import BOM

# Whether a file's name, or a line of text, has the id of an erased pupil.
IsTheirs = Callable[[str], bool]


def erase_pupils(folder: Folder, pupil_ids: Collection[str], may_return: bool = False) -> None:
    """Unless they `may_return`, no backup or file brings them back."""

    def erase() -> None:
        with folder.writing():
            pupils = [get_pupil(folder, one) for one in pupil_ids]
            ids = [one for pupil in pupils for one in (pupil.id, *pupil.other_ids)]
            forget_links(folder, pupils)
            _remove(folder, ids)
            folder.add("erased", [(digest(one),) for one in ids if not may_return])
            folder.add("histories (pupil)", list(zip(ids)))
            folder.afterwards(_sweep)

    making_room(folder, pupil_ids, erase)


def making_room(folder: Folder, pupil_ids: Collection[str], job: Callable[[], None]) -> None:
    """If the disk is too full for a job that erases these pupils, their logs go first."""
    try:
        job()
    except StorageError as error:
        if error.message.key != "error.cannot_save":
            raise
        logs = [folder.root / log_name(get_pupil(folder, one).id) for one in pupil_ids]
        for path in [*logs, *folder.root.glob("cache/*")]:
            with suppress(OSError):
                remove(path)
        job()


def leave_out_erased(folder: Folder, records: Folder) -> list[Pupil]:
    """Take those who were erased from `folder` out of a backup's records, and return them."""
    senders = [f"SELECT sender FROM {table}" for table in (*WORK_TABLES, "matches")]
    every_id = " UNION ".join(["SELECT id FROM pupils", "SELECT id FROM other_ids", *senders])
    erased = set(folder.column("SELECT digest FROM erased"))
    return leave_out(records, {one for one in records.column(every_id) if digest(one) in erased})


def spare_those_here(folder: Folder, records: Folder) -> None:
    """An erasure made on another computer does not count for a pupil who is on this one."""
    here = folder.column("SELECT id FROM pupils UNION SELECT id FROM other_ids")
    records.run_each("DELETE FROM erased WHERE digest = ?", zip(map(digest, here)))


def leave_out(records: Folder, ids: set[str]) -> list[Pupil]:
    """What a pupil who stays had got from an erased pupil's device, or by a merge, goes too."""
    if not ids:
        return []
    with records.writing():
        gone = [pupil for pupil in all_pupils(records) if pupil.id in ids]
        is_theirs = finder_of(records, ids)
        aside = "SELECT * FROM pending_files WHERE name GLOB 'set-aside/*' AND content NOTNULL"
        for name, raw in records.rows(aside):
            if (rest := None if is_theirs(name) else without_their_lines(raw, is_theirs)) != raw:
                records.add("pending_files", [(name, rest)], "REPLACE")
        for sender, holder in records.rows("SELECT id, pupil FROM other_ids"):
            if sender in ids:
                move_work(records, holder, None, held_ids(records, holder, sender=sender))
                # A merge has added the erased pupil's name in the class list to the holder's.
                pupil = get_pupil(records, holder)
                store_pupils(records, [replace(pupil, listings=pupil.listings[:1])])
        forget_links(records, gone)
        _remove(records, ids)
        forget_senders(records, ids)
    return gone


def forget_senders(folder: Folder, ids: Collection[str]) -> None:
    """Work of theirs that the teacher gave to a classmate stays the classmate's, with no name."""
    listed = json.dumps(list(ids))
    for table in WORK_TABLES:
        theirs = f"sender {AMONG} AND pupil IN (SELECT id FROM pupils)"
        for holder in folder.column(f"SELECT DISTINCT pupil FROM {table} WHERE {theirs}", listed):
            change = f"UPDATE {table} SET sender = '' WHERE pupil = ? AND sender {AMONG}"
            folder.run(change, holder, listed)
    for key, raw in folder.rows("SELECT id, work FROM corrections"):
        work = unpacked_delivery(raw, key)
        if work.sender in ids:
            nameless = replace(work, sender="").packed()
            folder.run("UPDATE corrections SET work = ? WHERE id = ?", nameless, key)


def finder_of(folder: Folder, ids: set[str]) -> IsTheirs:
    # The longest id is tried first: `p1-b.csv` is no copy of `p1.csv` if there is a pupil `p1-b`.
    known = sorted({*ids, *folder.column("SELECT id FROM pupils")}, key=len, reverse=True)
    any_id = re.compile(rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, known))})(?![A-Za-z0-9])")
    return lambda text: not ids.isdisjoint(any_id.findall(text))


def without_their_lines(raw: bytes, is_theirs: IsTheirs) -> bytes:
    lines = decode(raw).splitlines(keepends=True)
    others = [line for line in lines if not is_theirs(line)]
    return raw if others == lines else BOM + "".join(others).encode()


def _remove(folder: Folder, ids: Collection[str]) -> None:
    listed = json.dumps(list(ids))
    reseat_games(folder, dict.fromkeys(ids))
    for table in ("pupils", "other_ids"):
        folder.run(f"DELETE FROM {table} WHERE id {AMONG}", listed)
    for table in ("matches", "waiting_files"):
        folder.run(f"DELETE FROM {table} WHERE sender {AMONG}", listed)
    folder.run_each("DELETE FROM logs WHERE file = ?", zip(map(log_name, ids)))
    note_list_changed(folder)


@long_job
def _sweep(folder: Folder) -> None:
    from trainer_app.records.upkeep.sweeping import sweep  # It erases from the backups in turn.

    sweep(folder)
