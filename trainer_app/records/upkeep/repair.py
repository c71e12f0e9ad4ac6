"""Rebuilding a store that is missing or damaged, from the newest backup and the CSV files."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path

from exercises.messages import Message, YamsError, say
from trainer_app.records.answers.history import add_answers, read_answers
from trainer_app.records.answers.progress import forget_progress
from trainer_app.records.games.work import held_ids, move_work
from trainer_app.records.intake.format_1 import read_format_1
from trainer_app.records.school.password import note_password_lost
from trainer_app.records.school.pupils import PUPILS_FILE, pupils_by_id, store_pupils
from trainer_app.records.storage.folder import STORE_FILE, Folder, Scratch
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import Backup, copy_tables, read_backup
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
        told = _add_logs(folder, records)
        note_password_lost(records)
        folder.close()
        folder.install(records, lambda: [set_aside(folder, one) for one in _store_files(folder)])
    since = (
        say("store.lost_since", when=f"{backup.made:%Y-%m-%d %H:%M}")
        if backup
        else say("store.lost_all")
    )
    return [*told, since, say("store.needs_password")]


def _store_files(folder: Folder) -> list[Path]:
    """The store goes first: without its log it might pass for sound."""
    paths = (folder.root / f"{STORE_FILE}{end}" for end in ("", "-wal", "-shm", "-journal"))
    return [path for path in paths if path.exists()]


def _newest_backup(folder: Folder) -> Backup | None:
    for kept in kept_backups(folder):
        with suppress(YamsError):
            return read_backup(kept.path, kept.path.name)
    return None


def _add_logs(folder: Folder, records: Scratch) -> list[Message]:
    """The CSV files are newer than any backup: they say who is who, and whose each answer is."""
    paths = [*folder.root.glob(PUPILS_FILE), *folder.root.glob("answers/*.csv")]
    files = {folder.name_of(path): partial(folder.read_bytes, path) for path in paths}
    logs = read_format_1(files, names_strangers=True)
    listed, before = pupils_by_id(logs), pupils_by_id(records)
    nameless = [one for one in listed if listed[one].name == one[:40] and one not in before]
    listed |= {one: before[one] for one in before if one in listed and listed[one].name == one[:40]}
    store_pupils(records, listed.values())
    for pupil in listed.values():
        for absorbed in set(pupil.other_ids) & before.keys():
            merge_pupils(records, pupil.id, absorbed)
    store_pupils(records, listed.values())
    owners = {one: pupil_id for pupil_id in listed for one in held_ids(logs, pupil_id)}
    for holder in pupils_by_id(records):
        moved = defaultdict(list)
        for one in held_ids(records, holder, "answers"):
            moved[owners.get(one, holder)].append(one)
        for heir in moved.keys() - {holder}:
            move_work(records, holder, heir, moved[heir])
    for pupil_id in listed:
        add_answers(records, pupil_id, read_answers(logs, pupil_id))
    records.run("DELETE FROM pending_files")
    with records.beside(logs.serialized()) as db, records.writing():
        for table in ("logs", "notices"):
            records.run(f"DELETE FROM main.{table}")
        copy_tables(db, "other", "main", ("logs", "notices", "pending_files"))
    counts = {
        "pupils": len(pupils_by_id(records)),
        "answers": records.value("SELECT count(*) FROM answers"),
    }
    return [
        say("store.rebuilt", **counts),
        *[say("store.nameless", count=len(nameless))] * bool(nameless),
    ]
