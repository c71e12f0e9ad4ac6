"""Rebuilding a store that is missing or damaged, from the newest backup and the CSV files."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from exercises.messages import Message, YamsError, say
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.progress import forget_progress
from trainer_app.records.answers.rows import PAPER, Row
from trainer_app.records.games.work import forgive, held_ids, move_work
from trainer_app.records.intake.format_1 import read_format_1
from trainer_app.records.school.password import note_password_lost
from trainer_app.records.school.pupils import (
    MAX_NAME,
    PUPILS_FILE,
    Pupil,
    is_erased,
    pupils_by_id,
    store_pupils,
)
from trainer_app.records.storage.folder import STORE_FILE, Folder, Scratch
from trainer_app.records.storage.logs import mark_replaceable
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import Backup, read_backup
from trainer_app.records.upkeep.check import conflicted_copies, needs_rebuilding
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.kept_backups import kept_backups
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.opening import catch_up


def repair(folder: Folder) -> list[Message]:
    """Returns what was done, and what could not be recovered."""
    told = rebuild(folder) if needs_rebuilding(folder) else []
    for path in conflicted_copies(folder):
        try:
            joined = join_backup(folder, read_backup(path, path.name))
            told.append(say("store.joined", pupils=len(joined.pupils), answers=joined.answers))
        except StorageError:
            raise
        except YamsError as error:
            told.append(error.message)
        set_aside(folder, path)
    for pupil_id in pupils_by_id(folder):
        forget_progress(folder, pupil_id, "")
    catch_up(folder)
    return told


def rebuild(folder: Folder) -> list[Message]:
    """The store that was there, if any, is set aside."""
    with folder.locked():
        backup = _newest_backup(folder)
        records = backup.records if backup else Scratch()
        # A backup of format 1 has a password, which may have been changed since.
        for table in ("teachers", "sign_ins", "pending_files", "notices", "logs"):
            records.run(f"DELETE FROM {table}")
        note_password_lost(records)
        _add_csv_files(folder, records)
        folder.install(records, partial(_set_store_aside, folder))
    pupils, answers = pupils_by_id(records), records.value("SELECT count(*) FROM answers")
    told = [say("store.rebuilt", pupils=len(pupils), answers=answers)]
    if nameless := sum(map(_is_nameless, pupils.values())):
        told.append(say("store.nameless", count=nameless))
    if backup:
        told.append(say("store.lost_since", when=f"{backup.made:%Y-%m-%d %H:%M}"))
    else:
        told.append(say("store.lost_all"))
    return [*told, say("store.needs_password")]


def _set_store_aside(folder: Folder) -> None:
    """The store goes first: without its log it might pass for sound."""
    folder.close()
    for end in ("", "-wal", "-shm", "-journal"):
        if (path := folder.root / f"{STORE_FILE}{end}").exists():
            set_aside(folder, path)


def _newest_backup(folder: Folder) -> Backup | None:
    for kept in kept_backups(folder):
        with suppress(YamsError):
            return read_backup(kept.path, kept.path.name)
    return None


def _add_csv_files(folder: Folder, records: Scratch) -> None:
    """The CSV files are newer than any backup: they say who is who, and whose each answer is."""
    paths = [*folder.root.glob(PUPILS_FILE), *folder.root.glob("answers/*.csv")]
    files = {folder.name_of(path): partial(folder.read_bytes, path) for path in paths}
    listing, _, last_line = folder.read_bytes(folder.root / PUPILS_FILE).rpartition(b"\n")
    if last_line.startswith(tuple(one.encode() for one in pupils_by_id(records))):
        files[PUPILS_FILE] = partial(bytes, listing)  # That line is cut, and the backup has it.
    logs = read_format_1(files, is_repair=True)
    listed = _add_pupils(records, logs)
    # A spreadsheet may have kept one log from losing a moved answer, so the latest log wins.
    written = {folder.name_of(path): path.stat().st_mtime_ns for path in paths}
    listed.sort(key=lambda one: written.get(log_name(one), 0))
    rows = {row.id: row for one in listed for row in read_answers(logs, one)}
    _add_rows(records, rows)
    for table in ("logs", "notices", "pending_files"):
        records.add(table, logs.rows(f"SELECT * FROM {table}"))
    kept_aside = set(logs.column("SELECT json_extract(json, '$.file') FROM notices"))
    for pupil_id in pupils_by_id(records):
        name, stored = log_name(pupil_id), set(read_answers(records, pupil_id))
        has_edits = not stored.issuperset(read_answers(logs, pupil_id))
        if name not in files or (has_edits and name not in kept_aside):
            mark_replaceable(records, name, b"")  # Whatever the file holds is first set aside.


def _add_pupils(records: Scratch, logs: Scratch) -> list[str]:
    """Returns the ids of the pupils whom the CSV files have."""
    before = pupils_by_id(records)
    listed = [
        before.get(pupil.id, pupil) if _is_nameless(pupil) else pupil
        for pupil in pupils_by_id(logs).values()
        if not is_erased(records, pupil.id)
    ]
    store_pupils(records, listed)
    ids = [pupil.id for pupil in listed]
    for pupil in listed:
        for absorbed in sorted(before.keys() & set(pupil.other_ids) - set(ids)):
            merge_pupils(records, pupil.id, absorbed)
    store_pupils(records, listed)  # A merge has added to their cells what those had already.
    return ids


def _add_rows(records: Scratch, rows: dict[str, Row]) -> None:
    """The backup's row wins, except on paper: marking a sheet again keeps its rows' ids."""
    by_pupil = defaultdict(list)
    for row in rows.values():
        by_pupil[row.pupil].append(row)
    for holder in pupils_by_id(records):
        moved = defaultdict(list)
        for one in held_ids(records, holder, "answers") & rows.keys():
            moved[rows[one].pupil].append(one)
        for heir in moved.keys() - {holder}:
            move_work(records, holder, heir, moved[heir])
    for pupil_id, own in by_pupil.items():
        marked = [(pupil_id, row.id) for row in own if row.mode == PAPER]
        records.run_each("DELETE FROM answers WHERE pupil = ? AND id = ?", marked)
        add_answers(records, pupil_id, own)
        forgive(records, pupil_id)


def _is_nameless(pupil: Pupil) -> bool:
    return pupil.name == pupil.id[:MAX_NAME]
