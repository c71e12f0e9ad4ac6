"""What the pages have a worker do with a file. Nothing here may load Streamlit."""

from pathlib import Path

from exercises.messages import Message
from trainer_app.long_jobs import long_job
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import LARGEST_UNPACKED_MB, Backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.joining import Joined, join_backup
from trainer_app.records.upkeep.restoring import Preview, preview_backup, restore_backup
from trainer_app.rosters.sheets import Sheet, read_sheets
from trainer_app.web.uploads import Upload


@long_job
def read_list(upload: Upload) -> list[Sheet]:
    return read_sheets(upload.read(), upload.name)


@long_job
def preview(folder: Folder, source: Upload | Path) -> Preview:
    return preview_backup(folder, _backup(folder, source))


@long_job
def restore(folder: Folder, source: Upload | Path) -> None:
    restore_backup(folder, _backup(folder, source))


@long_job
def join(folder: Folder, source: Upload | Path) -> Joined:
    backup = _backup(folder, source)
    preview_backup(folder, backup)  # This leaves the erased pupils out.
    return join_backup(folder, backup)


@long_job
def check(folder: Folder) -> list[Message]:
    return find_problems(folder)


def _backup(folder: Folder, source: Upload | Path) -> Backup:
    limit = folder.size_limit // 10**6 if folder.size_limit else LARGEST_UNPACKED_MB
    return read_backup(source if isinstance(source, Path) else source.read(), source.name, limit)
