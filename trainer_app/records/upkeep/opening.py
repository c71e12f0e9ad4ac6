"""Opening a data folder: upgrading an older one, and finishing what a crash has cut short."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from trainer_app.records.answers.log import write_log
from trainer_app.records.answers.progress import pupils_behind, store_progress
from trainer_app.records.school.pupils import PUPILS_FILE, write_list
from trainer_app.records.storage.folder import FORMAT, FORMAT_FILE, FORMAT_TEXT, Folder
from trainer_app.records.storage.logs import logs_to_update
from trainer_app.records.storage.side_files import write_staged_files
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import unswept
from trainer_app.records.upkeep.compacting import compact_if_asked


def open_folder(root: Path, is_shared: bool = True, looks_at_logs: bool = True) -> Folder:
    """A newer format is refused untouched. A missing or damaged store is reported at first use."""
    folder = Folder(root, is_shared)
    has_store = folder.path.exists()
    try:
        found = folder.stated_format()
    except StorageError:
        if not has_store:
            raise
        found = 0
    if found > FORMAT:
        raise StorageError("error.newer_format", folder=str(folder.root), found=found)
    if found < FORMAT and has_store:
        with suppress(StorageError):
            folder.replace(folder.root / FORMAT_FILE, FORMAT_TEXT)
    elif found < FORMAT and not folder.is_new:
        from trainer_app.records.upkeep.upgrading import is_of_format_1, upgrade

        if is_of_format_1(folder):
            folder = upgrade(folder)
    with suppress(StorageError):
        folder.add_missing_tables()
    catch_up(folder, looks_at_logs)
    if looks_at_logs:
        _drop_old_copies(folder)
    return folder


def _drop_old_copies(folder: Folder) -> None:
    """A server does this each day, but a browser or a script may never run one."""
    if folder.path.exists() and any(folder.root.glob("backups/before-*.zip")):
        from trainer_app.records.upkeep.kept_backups import make_room

        with suppress(OSError, StorageError):
            folder.value("SELECT 1 FROM pupils")  # A damaged store may yet need the copy.
            make_room(folder)


def catch_up(folder: Folder, looks_at_logs: bool = True) -> None:
    """Do each chore that is left. One that fails, as on a full disk, waits for the next call."""
    with suppress(StorageError):
        chores = [write_staged_files, compact_if_asked]
        if unswept(folder):
            from trainer_app.records.upkeep.sweeping import sweep

            chores.append(sweep)
        for file in logs_to_update(folder, looks_at_logs) if folder.is_shared else ():
            chores.append(
                write_list if file == PUPILS_FILE else partial(write_log, pupil_id=Path(file).stem)
            )
        chores += [partial(store_progress, pupil_id=one) for one in pupils_behind(folder)]
        for chore in chores:
            with suppress(StorageError, OSError):
                chore(folder)
