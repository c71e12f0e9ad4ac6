"""Putting a backup back: what it would change, then the change, which can be undone."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.messages import YamsError
from trainer_app.files import cause_of, decode, write_whole
from trainer_app.records.answers.progress_cache import clear_cache
from trainer_app.records.school.access import SECRETS_FILE, cards_brought_back, joined_secrets
from trainer_app.records.school.pupils import PUPIL_ID, Pupil, all_pupils
from trainer_app.records.storage.folder import FORMAT_FILE, Folder, StorageError
from trainer_app.records.storage.own_copy import WRITTEN
from trainer_app.records.storage.swap import staging_folder, swap
from trainer_app.records.upkeep.backup import (
    FILES,
    FOLDERS,
    LARGEST_UNPACKED_MB,
    Snapshot,
    opened,
    unpack,
)
from trainer_app.records.upkeep.kept_backups import BACKUPS, BEFORE_RESTORE, make_room, new_name

# The password is never moved aside: without one, the teacher's pages would be open.
_REPLACED = [
    *FOLDERS,
    WRITTEN,
    *(name for name in FILES if name not in (FORMAT_FILE, SECRETS_FILE)),
]
_ANSWERS = re.compile(rf"answers/{PUPIL_ID.pattern}\.csv")


@dataclass(frozen=True)
class Preview:
    made: datetime
    pupils: list[Pupil]
    answers: int
    answers_today: int
    # Today's pupils who are not in the backup.
    leaving: list[Pupil]
    # Those whose card will be the backup's, even if it has been replaced since.
    with_old_card: list[Pupil]


def preview_backup(folder: Folder, source: bytes | Path, file: str) -> Preview:
    try:
        with TemporaryDirectory() as place, opened(source, file) as backup:
            backup.unpack(Path(place), only=FILES)
            pupils = _pupils_in(Path(place), file)
            ids = {pupil.id for pupil in pupils}
            old_cards = cards_brought_back(folder, Folder(Path(place), is_shared=False), ids)
            made, answers = backup.made, _count_answers(backup.members, backup.read)
    except OSError as error:
        raise StorageError("error.cannot_read", file=file, cause=cause_of(error)) from error
    names = map(folder.name_of, folder.root.glob("answers/*.csv"))
    answers_today = _count_answers(names, lambda name: folder.read_bytes(folder.root / name))
    leaving = []
    with suppress(StorageError):  # A damaged list may be the reason for the restore.
        leaving = [pupil for pupil in all_pupils(folder) if pupil.id not in ids]
    with_old_card = [pupil for pupil in pupils if pupil.id in old_cards]
    return Preview(made, pupils, answers, answers_today, leaving, with_old_card)


def restore_backup(folder: Folder, source: bytes | Path, file: str) -> None:
    """Replace all the data, of which a copy is kept. Today's password and cards stay."""
    with folder.writing():
        clear_cache(folder)  # It may hold pupils who will be gone, out of an erasure's reach.
        today = Snapshot(folder, makes_links=False)  # First: taking the lock clears the staging.
        staging = staging_folder(folder.root)
        try:
            unpack(source, file, staging, LARGEST_UNPACKED_MB)
            ids = {pupil.id for pupil in _pupils_in(staging, file)}
            secrets = joined_secrets(folder, Folder(staging, is_shared=False), ids)
            write_whole(staging / SECRETS_FILE, json.dumps(secrets).encode())
            swap(folder.root, [*_stage_copy(folder, today, staging), *_REPLACED], last=SECRETS_FILE)
        finally:
            folder.settle()
    with suppress(StorageError):  # The restore is done, and the next daily backup tries again.
        make_room(folder)


def _stage_copy(folder: Folder, today: Snapshot, staging: Path) -> list[str]:
    """The copy arrives with the restore, so one that fails leaves none."""
    if not any((folder.root / name).exists() for name in _REPLACED):
        return []
    name = new_name(BEFORE_RESTORE)
    today.save(staging / name)
    (folder.root / BACKUPS).mkdir(exist_ok=True)
    return [name]


def _pupils_in(root: Path, file: str) -> list[Pupil]:
    """A fault in a backup is told as such, and not as one in today's folder."""
    try:
        backup = Folder(root, is_shared=False)
        backup.read_json(SECRETS_FILE)
        return all_pupils(backup)
    except StorageError as error:
        is_newer = error.message.key == "error.newer_format"
        raise YamsError(
            "error.newer_file" if is_newer else "error.not_a_backup", file=file
        ) from error


def _count_answers(names: Iterable[str], read: Callable[[str], bytes]) -> int:
    """Each row names its pupil once. Parsing a school's rows would take a minute."""
    files = {name: Path(name).stem for name in names if _ANSWERS.fullmatch(name)}
    return sum(decode(read(name)).count(one) for name, one in files.items())
