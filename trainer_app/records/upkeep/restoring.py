"""Putting a backup back: what it would change, then the change, which can be undone."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from exercises.messages import YamsError
from trainer_app.files import remove
from trainer_app.records.answers.history import note_answers_changed
from trainer_app.records.games.finished_games import note_games_changed
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    is_erased,
    note_list_changed,
    pupils_by_id,
)
from trainer_app.records.school.settings import keep_zone
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.upkeep.backup import TABLES, Backup, backup_pieces, copy_tables, side_files
from trainer_app.records.upkeep.erasing import leave_out_erased, spare_those_here
from trainer_app.records.upkeep.kept_backups import BEFORE_RESTORE, keep, make_room

# These only grow, so a restore adds to them.
_LASTING = ("ended_cards", "erased")
# The other tables' rows go with those of these.
_EMPTIED = (
    *("pupils", "classes", "settings", "links"),
    *("assignments", "challenges", "saved_groups", "batches", "class_goals", "plans"),
    "class_methods",
)
_ANSWERS = "SELECT count(*) FROM answers WHERE pupil IN (SELECT id FROM pupils)"


@dataclass(frozen=True)
class Preview:
    made: datetime | None
    pupils: list[Pupil]
    answers: int
    answers_today: int
    # Today's pupils who are not in the backup.
    leaving: list[Pupil]
    # Those whose card will be the backup's, even if it has been replaced since.
    with_old_card: list[Pupil]
    # The backup's pupils who have been erased here, and stay so.
    left_out: list[Pupil]


def preview_backup(folder: Folder, backup: Backup) -> Preview:
    """The erased pupils are taken out of `backup`."""
    records = backup.records
    left_out, pupils = leave_out_erased(folder, records), all_pupils(records)
    ids, valid = {pupil.id for pupil in pupils}, _valid_cards(folder, records)
    leaving = [pupil for pupil in all_pupils(folder) if pupil.id not in ids]
    counts = records.value(_ANSWERS), folder.value(_ANSWERS)
    with_old_card = [pupil for pupil in pupils if pupil.id not in valid]
    return Preview(backup.made, pupils, *counts, leaving, with_old_card, left_out)


def restore_backup(folder: Folder, backup: Backup) -> None:
    """Replace all the records, of which a copy is kept. Today's password and cards stay."""
    records, copy = backup.records, None
    leave_out_erased(folder, records)
    with records.writing():
        keep_zone(folder, records)
    with folder.writing():  # A new folder gets its store.
        spare_those_here(folder, records)
    try:
        with folder.beside(records.serialized()) as db, folder.writing():
            if any(map(partial(is_erased, folder), pupils_by_id(records))):
                raise YamsError("error.changed_meanwhile")
            before = pupils_by_id(folder)
            if before or side_files(folder):
                copy = keep(folder, BEFORE_RESTORE, backup_pieces(Folder(folder.root)))
            cards, sign_ins = _valid_cards(folder, records), folder.rows("SELECT * FROM sign_ins")
            folder.run("DELETE FROM histories WHERE pupil IN (SELECT id FROM pupils)")
            for table in _EMPTIED:
                folder.run(f"DELETE FROM main.{table}")
            copy_tables(db, "other", "main", _LASTING, "IGNORE")
            copy_tables(db, "other", "main", [one for one in TABLES if one not in _LASTING])
            after = pupils_by_id(folder)
            folder.add("cards", [card for card in cards.items() if card[0] in after], "REPLACE")
            folder.add("sign_ins", [row for row in sign_ins if row[1] in cards.keys() & after])
            replaced = dict.fromkeys(side_files(folder) if backup.is_whole else ())
            for name, content in (replaced | side_files(records)).items():
                stage_file(folder, name, content)
            note_list_changed(folder)
            for pupil_id in before | after:
                note_games_changed(folder, pupil_id)
                note_answers_changed(folder, pupil_id)
    except YamsError:
        if copy:
            remove(copy)
        raise
    with suppress(OSError):  # The restore is done, and the next daily backup tries again.
        make_room(folder)


def _valid_cards(folder: Folder, records: Folder) -> dict[str, str]:
    """Today's cards, but for one that the backup had already replaced."""
    ended = set(records.column("SELECT digest FROM ended_cards"))
    return {one: key for one, key in folder.rows("SELECT * FROM cards") if digest(key) not in ended}
