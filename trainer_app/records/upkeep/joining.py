"""Adding what another computer's backup has, and these records lack. Nothing is deleted by it."""

from dataclasses import replace
from typing import NamedTuple

from exercises.messages import YamsError
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_record
from trainer_app.records.games.journal import replay
from trainer_app.records.games.work import WORK_TABLES, add_work, entries_of, held_ids
from trainer_app.records.links.kept import kept_links
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.challenges import close_challenge
from trainer_app.records.school.grades import all_decisions, join_decisions
from trainer_app.records.school.pupils import (
    Pupil,
    all_pupils,
    editing_pupils,
    find_pupil,
    is_erased,
    pupil_known_as,
    pupils_by_id,
    store_pupils,
)
from trainer_app.records.school.settings import keep_zone, read_settings
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import digest
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.upkeep.backup import Backup, copy_tables, read_backup, side_files
from trainer_app.records.upkeep.erasing import leave_out_erased, spare_those_here
from trainer_app.records.upkeep.merging import absorb

LARGEST_COPY_MB = 100
_SCHOOL = (
    *("assignments", "assigned", "challenges", "challenged", "saved_groups", "members"),
    *("batches", "printed", "matches", "ended_cards", "erased", "merged_cards"),
    *("class_goals", "own_goals", "plans", "receipts"),
)


class Joined(NamedTuple):
    pupils: list[Pupil]
    answers: int


def join_backup(folder: Folder, backup: Backup) -> Joined:
    """Returns what was added. Pupils are matched by id, never by name."""
    records = backup.records
    with folder.writing():  # A new folder gets its store.
        is_first = not pupils_by_id(folder)
        if not is_first and read_settings(folder).simulated != read_settings(records).simulated:
            raise YamsError("error.joins_simulated")
    _follow_today(folder, records)
    spare_those_here(folder, records)
    keep_zone(folder, records)
    with folder.beside(records.serialized()) as db, folder.writing():
        newcomers = _add_pupils(folder, records)
        if is_first:
            copy_tables(db, "other", "main", ["settings"], "REPLACE")
        copy_tables(db, "other", "main", _SCHOOL, "IGNORE")
        for pupil_id, decisions in all_decisions(records).items():
            join_decisions(folder, pupil_id, decisions)
        answers = _add_work(folder, records)
    return Joined(newcomers, answers)


def load_copy(folder: Folder, raw: bytes, file: str) -> list[Pupil]:
    """Add a family's backup at home, and return its pupils. Its links give them their homework.

    A pupil on both devices keeps this one's settings, unless a newer link changes them.
    """
    records = read_backup(raw, file, LARGEST_COPY_MB).records
    if read_settings(records).simulated:
        raise YamsError("error.not_a_backup", file=file)
    with folder.writing():
        _follow_today(folder, records)
        newcomers = _add_pupils(folder, records)
        last = folder.value("SELECT coalesce(max(number), 0) FROM arrivals")
        _add_work(folder, records)
        folder.add("own_goals", records.rows("SELECT * FROM own_goals"))
        # The copy's work was not dated by this device's clock, so no sync may correct it.
        folder.run("UPDATE arrivals SET is_dated = 1 WHERE number > ?", last)
        for link in kept_links(records):
            open_link(folder, link)
        store_pupils(folder, newcomers)  # Their links have just undone what was chosen at home.
        _close_begun_challenges(folder)
    return all_pupils(records)


def _follow_today(folder: Folder, records: Folder) -> None:
    """Make the erasures and merges in `records` that have been made here."""
    leave_out_erased(folder, records)
    for pupil in all_pupils(records):
        known = [
            pupil_known_as(folder, pupil.id),
            *(find_pupil(folder, one) for one in pupil.other_ids),
        ]
        if (here := next(filter(None, known), pupil)).id != pupil.id:
            if not find_pupil(records, here.id):
                store_pupils(records, [replace(here, other_ids=())])
            absorb(records, here.id, pupil.id)


def _add_pupils(folder: Folder, records: Folder) -> list[Pupil]:
    with editing_pupils(folder) as pupils:
        new = [one for one in pupils_by_id(records) if one not in pupils]
        used = {one for pupil in pupils.values() for one in (pupil.id, *pupil.other_ids)}
        for theirs in pupils_by_id(records).values():
            if is_erased(folder, theirs.id):
                raise YamsError("error.changed_meanwhile")
            own = pupils.get(theirs.id, replace(theirs, other_ids=()))
            more = [one for one in theirs.other_ids if one not in used]
            pupils[own.id] = replace(own, other_ids=(*own.other_ids, *more))
    ended = set(folder.column("SELECT digest FROM ended_cards"))
    cards = [(key, one) for one, key in records.rows("SELECT * FROM cards") if one in new]
    folder.run_each(
        "UPDATE OR IGNORE cards SET key = ? WHERE pupil = ?",
        [c for c in cards if digest(c[0]) not in ended],
    )
    for name, content in side_files(records).items():
        if not (folder.root / name).exists():
            stage_file(folder, name, content)
    return [pupils[one] for one in new]


def _add_work(folder: Folder, records: Folder) -> int:
    added = 0
    for pupil_id in pupils_by_id(records):
        before = held_ids(folder, pupil_id)
        rows, entries = read_answers(records, pupil_id), entries_of(records, pupil_id)
        added += add_work(folder, pupil_id, rows, entries)
        for table in WORK_TABLES:
            query = f"SELECT sender, pupil, id FROM {table} WHERE pupil = ?"
            sent = records.rows(f"{query} AND sender NOT IN ('', pupil)", pupil_id)
            change = f"UPDATE {table} SET sender = ? WHERE pupil = ? AND id = ?"
            folder.run_each(change, [row for row in sent if row[2] not in before])
        taken = set(records.column("SELECT id FROM taken WHERE pupil = ?", pupil_id))
        folder.add("taken", [(pupil_id, one) for one in taken - before])
    _add_open_games(folder, records)
    return added


def _add_open_games(folder: Folder, records: Folder) -> None:
    """A game stays as it is here, unless the other device has played on in it, or ended it."""
    for game_id, pupil_id in folder.rows("SELECT id, pupil FROM open_games"):
        if read_record(folder, pupil_id, game_id):
            folder.run("DELETE FROM open_games WHERE id = ?", game_id)
    for game_id, pupil_id, mode, text in records.rows("SELECT * FROM open_games"):
        ours = folder.value(
            "SELECT journal FROM open_games WHERE pupil = ? AND mode = ?", pupil_id, mode
        )
        if text.startswith(ours or "") and not read_record(folder, pupil_id, game_id):
            folder.add("open_games", [(game_id, pupil_id, mode, text)], "REPLACE")
    _close_begun_challenges(folder)


def _close_begun_challenges(folder: Folder) -> None:
    for pupil_id, text in folder.rows(
        "SELECT pupil, journal FROM open_games WHERE mode = 'challenge'"
    ):
        if journal := replay(text):
            close_challenge(folder, journal.setup.challenge, only_for=pupil_id)
