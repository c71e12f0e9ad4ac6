"""Removing all that is stored about pupils.

One short transaction takes them out of the records. `sweeping.py` then clears away their rows
and files, and goes on at the next start if it is cut short.
"""

import json
from collections.abc import Callable, Collection
from contextlib import suppress

from trainer_app.files import remove
from trainer_app.records.answers.log import log_name
from trainer_app.records.games.successions import reseat_games
from trainer_app.records.games.work import AMONG, WORK_TABLES, held_ids, move_work
from trainer_app.records.links.kept import forget_links
from trainer_app.records.school.pupils import Pupil, all_pupils, get_pupil, note_list_changed
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.store import StorageError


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


def leave_out(records: Folder, is_erased: Callable[[str], bool]) -> list[Pupil]:
    """Take erased pupils out of a backup's records, and return them.

    What a pupil who stays had got from an erased pupil's device, or by a merge, goes too.
    """
    with records.writing():
        gone = [pupil for pupil in all_pupils(records) if is_erased(pupil.id)]
        for sender, holder in records.rows("SELECT id, pupil FROM other_ids"):
            if is_erased(sender):
                move_work(records, holder, None, held_ids(records, holder, sender=sender))
                _remove(records, [sender])
        if gone:
            erase_pupils(records, [pupil.id for pupil in gone])
    return gone


def _remove(folder: Folder, ids: list[str]) -> None:
    listed = json.dumps(ids)
    reseat_games(folder, dict.fromkeys(ids))
    for table in ("pupils", "other_ids"):
        folder.run(f"DELETE FROM {table} WHERE id {AMONG}", listed)
    # A file of theirs that the teacher gave to a classmate stays the classmate's, with no name.
    for holder, sender in folder.rows(
        f"SELECT pupil, sender FROM matches WHERE sender {AMONG}", listed
    ):
        for table in WORK_TABLES:
            folder.run(
                f"UPDATE {table} SET sender = '' WHERE pupil = ? AND sender = ?", holder, sender
            )
    for table in ("matches", "waiting_files"):
        folder.run(f"DELETE FROM {table} WHERE sender {AMONG}", listed)
    folder.run_each("DELETE FROM logs WHERE file = ?", zip(map(log_name, ids)))
    note_list_changed(folder)


def _sweep(folder: Folder) -> None:
    from trainer_app.records.upkeep.sweeping import sweep  # It erases from the backups in turn.

    sweep(folder)
