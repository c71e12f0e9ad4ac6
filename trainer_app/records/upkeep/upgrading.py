"""From format 1 to format 2. No old file changes until the new store is whole and in place."""

from contextlib import ExitStack
from functools import partial
from io import BytesIO

from exercises.messages import YamsError
from trainer_app.files import remove
from trainer_app.records.answers.log import log_name
from trainer_app.records.intake.format_1 import OLD_FILES, before_any_restore, read_format_1
from trainer_app.records.school.pupils import pupils_by_id
from trainer_app.records.storage.folder import FORMAT, FORMAT_FILE, Folder, Scratch
from trainer_app.records.storage.logs import mark_replaceable
from trainer_app.records.storage.side_files import stage_file
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import zipped
from trainer_app.records.upkeep.kept_backups import BACKUPS, BEFORE_UPGRADE, keep

_REPLACED = ("games/", "open/", "ended/", "matches/", "written/", "unpacking/", "cache/progress/")
_KEPT = ("rules/", "set-aside/")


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
        records = _read(folder)
        records.root, records.refusal = folder.root, error
        return records


def _upgrade(folder: Folder) -> None:
    records, names = _read(folder), _names(folder)
    files = before_any_restore(
        {name: partial(folder.read_bytes, folder.root / name) for name in names}
    )
    logs = set(map(log_name, pupils_by_id(records)))
    for name in names:
        is_other_csv = (
            name.endswith(".csv")
            and name.startswith(("answers/", "pupils"))
            and name not in (*logs, "pupils.csv")
        )
        if name in OLD_FILES or name.startswith(_REPLACED) or is_other_csv or name not in files:
            stage_file(records, name, None)
    for name in files:
        if name.startswith(_KEPT) and f"unpacking/old/{name}" in names:
            stage_file(records, name, files[name]())
    # A log on disk may be that of a restore that was cut short, so each is taken as it stands.
    for name in records.column("SELECT file FROM logs"):
        mark_replaceable(records, name, folder.read_bytes(folder.root / name))
    for earlier in folder.root.glob(f"{BACKUPS}/*{BEFORE_UPGRADE}*"):
        remove(earlier)
    old = {name: folder.root / name for name in names if not name.startswith("cache/")}
    copy = keep(folder, BEFORE_UPGRADE, zipped({FORMAT_FILE: BytesIO(b'{"format": 1}\n')} | old))
    try:
        folder.install(records)
    except (OSError, StorageError):
        if folder.stated_format() < FORMAT:
            remove(copy)
        raise


def _read(folder: Folder) -> Scratch:
    names = _names(folder)
    return read_format_1({name: partial(folder.read_bytes, folder.root / name) for name in names})


def _names(folder: Folder) -> list[str]:
    """The folder may hold a teacher's other files, which are left alone."""
    patterns = [*OLD_FILES, FORMAT_FILE, "pupils*.csv", "answers/*"]
    patterns += [f"{place}**/*" for place in (*_REPLACED, *_KEPT)]
    paths = (path for pattern in patterns for path in sorted(folder.root.glob(pattern)))
    return [folder.name_of(path) for path in paths if path.is_file()]


def _keep_older_app_out(folder: Folder, held: ExitStack) -> None:
    if folder.is_shared and (folder.root / "server.lock").exists():
        from filelock import FileLock, Timeout

        try:
            held.enter_context(FileLock(folder.root / "server.lock", timeout=0))
        except Timeout as error:
            raise YamsError("error.older_app_runs", folder=str(folder.root)) from error
