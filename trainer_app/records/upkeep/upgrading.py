"""From format 1 to format 2. No old file changes until the new store is whole and in place."""

from contextlib import ExitStack
from functools import partial
from io import BytesIO

from exercises.messages import YamsError
from trainer_app.files import remove
from trainer_app.records.answers.log import log_name
from trainer_app.records.intake.format_1 import Files, read_format_1
from trainer_app.records.intake.format_1.old_folder import before_any_restore
from trainer_app.records.intake.format_1.school_files import SCHOOL_FILES
from trainer_app.records.school.pupils import PUPILS_FILE, pupils_by_id
from trainer_app.records.storage.folder import FORMAT, FORMAT_FILE, Folder, Scratch
from trainer_app.records.storage.logs import mark_replaceable
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import zipped
from trainer_app.records.upkeep.kept_backups import BACKUPS, BEFORE_UPGRADE, keep

_REPLACED = ("games/", "open/", "ended/", "matches/", "written/", "unpacking/", "cache/progress/")
_KEPT = ("rules/", "set-aside/")


def is_of_format_1(folder: Folder) -> bool:
    """With no `format.json` to tell, logs that stand alone are what is left of a lost store."""
    if folder.read_bytes(folder.root / FORMAT_FILE) or not (folder.root / "answers").exists():
        return True
    return any((folder.root / name).exists() for name in (*SCHOOL_FILES, *_REPLACED))


def upgrade(folder: Folder) -> Folder:
    """A folder that cannot be written stays as it is, and its records are only read."""
    try:
        with folder.locked(), ExitStack() as held:
            if folder.stated_format() < FORMAT and not folder.path.exists():
                _keep_older_app_out(folder, held)
                _upgrade(folder)
        return folder
    except StorageError as error:
        if error.message.key != "error.cannot_save" or folder.stated_format() == FORMAT:
            raise
        return _only_to_read(folder, error)


def _upgrade(folder: Folder) -> None:
    on_disk = _old_files(folder)
    records, files = read_format_1(on_disk), before_any_restore(on_disk)
    records.run("DELETE FROM logs")
    # A browser keeps no CSV files.
    logs = {PUPILS_FILE, *map(log_name, pupils_by_id(records))} if folder.is_shared else set()
    for name in on_disk:
        if name not in files or _is_replaced(name, logs):
            stage_file(records, name, None)
    for name, read in files.items():
        if name.startswith(_KEPT) and f"unpacking/old/{name}" in on_disk:
            stage_file(records, name, read())
    # A log on disk may be that of a restore that was cut short, so each is taken as it stands.
    for name in logs:
        mark_replaceable(records, name, folder.read_bytes(folder.root / name))
    for earlier in folder.root.glob(f"{BACKUPS}/*{BEFORE_UPGRADE}*"):
        remove(earlier)
    old = {name: folder.root / name for name in on_disk if not name.startswith("cache/")}
    copy = keep(folder, BEFORE_UPGRADE, zipped(old | {FORMAT_FILE: BytesIO(b'{"format": 1}\n')}))
    try:
        folder.install(records)
    except (OSError, StorageError):
        if folder.stated_format() < FORMAT:
            remove(copy)
        raise


def _is_replaced(name: str, logs: set[str]) -> bool:
    if name.endswith(".csv") and name.startswith(("answers/", "pupils")):
        return name not in logs
    return name in SCHOOL_FILES or name.startswith(_REPLACED)


def _only_to_read(folder: Folder, refusal: StorageError) -> Scratch:
    """Nothing has been set aside yet. The house rules are staged, so that a backup has them."""
    files = _old_files(folder)
    records = read_format_1(files)
    records.run("DELETE FROM notices")
    for name, read in before_any_restore(files).items():
        if name.startswith(_KEPT):
            stage_file(records, name, read())
    records.root, records.refusal = folder.root, refusal
    return records


def _old_files(folder: Folder) -> Files:
    """The folder may hold a teacher's other files, which are left alone."""
    patterns = [*SCHOOL_FILES, "pupils*.csv", "answers/*"]
    patterns += [f"{place}**/*" for place in (*_REPLACED, *_KEPT)]
    paths = (path for pattern in patterns for path in sorted(folder.root.glob(pattern)))
    return {folder.name_of(one): partial(folder.read_bytes, one) for one in paths if one.is_file()}


def _keep_older_app_out(folder: Folder, held: ExitStack) -> None:
    if folder.is_shared and (folder.root / "server.lock").exists():
        from filelock import FileLock, Timeout

        try:
            held.enter_context(FileLock(folder.root / "server.lock", timeout=0))
        except Timeout as error:
            raise YamsError("error.older_app_runs", folder=str(folder.root)) from error
