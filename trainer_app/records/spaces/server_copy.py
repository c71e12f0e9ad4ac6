"""The backup of a whole server: a second root, with passwords and cards, that can be served.

It has no CSV file, cache or kept backup, since a served space writes those again.
"""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from exercises.messages import Text, YamsError
from trainer_app.files import cause_of, flush, move, remove, write_whole
from trainer_app.records.spaces.accounts import accounts_of
from trainer_app.records.spaces.directory import Directory
from trainer_app.records.storage.folder import FORMAT_FILE, FORMAT_TEXT, SPACES, STORE_FILE, Folder
from trainer_app.records.storage.ids import digest, random_id
from trainer_app.records.storage.store import StorageError, Store, connect
from trainer_app.records.upkeep.backup import side_files
from trainer_app.records.upkeep.check import require_sound

# A root and its copy have the same id, so that a new server never empties an old one's copy.
ID_FILE = "server.id"
STAMP_FILE = "copied.json"
# A file's time moves in steps. After this pause, a write cannot have the time of an earlier one.
_TICK_SECONDS = 0.05


@dataclass
class Outcome:
    """The ids of the spaces. One that failed keeps its last copy."""

    copied: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    failed: dict[str, Text] = field(default_factory=dict)


def copy_server(directory: Directory, target: Path) -> Outcome:
    """Bring the copy in `target` up to date, while the server runs."""
    copy, outcome = Directory(target), Outcome()
    with _claimed(directory, copy):
        # The directory goes first, so that each account in it has its password in its space.
        try:
            _copy_database(directory, copy.path)
        except StorageError as error:
            raise StorageError("server_copy.no_directory", cause=error.message) from error
        spaces = sorted({*directory.spaces(), *copy.spaces()})
        stamps = {space: _stamp(directory.place_of(space)) for space in spaces}
        time.sleep(_TICK_SECONDS)
        for space, stamp in stamps.items():
            place = copy.place_of(space)
            try:
                if _was_erased(directory, space):
                    if place.exists():
                        shutil.rmtree(place)
                    outcome.removed.append(space)
                elif _is_copy_of(place, stamp):
                    outcome.unchanged.append(space)
                else:
                    _copy_space(directory.place_of(space), place, stamp)
                    outcome.copied.append(space)
            except (YamsError, OSError) as error:
                cause = error.message if isinstance(error, YamsError) else cause_of(error)
                outcome.failed[space] = cause
                with suppress(OSError):
                    place.rmdir()  # It is empty if the space has never been copied.
    return outcome


@contextmanager
def _claimed(directory: Directory, copy: Directory) -> Iterator[None]:
    """The place must be empty or this server's copy, since whatever else it holds would go."""
    root, place = directory.root.resolve(), copy.root.resolve()
    if place.is_relative_to(root) or (place / "server.lock").exists():
        raise YamsError("server_copy.is_live", folder=str(copy.root))
    try:
        if not (root / ID_FILE).exists():
            write_whole(root / ID_FILE, random_id("y", 20).encode())
        own_id, mark = (root / ID_FILE).read_bytes(), place / ID_FILE
        if not any(path.name != "lost+found" for path in place.glob("[!.]*")):
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(mark, own_id)
        if not mark.is_file() or mark.read_bytes() != own_id:
            raise YamsError("server_copy.not_ours", folder=str(copy.root))
        with FileLock(place / "copy.lock", timeout=0):
            (place / SPACES).mkdir(mode=0o700, exist_ok=True)
            yield
    except Timeout as error:
        raise YamsError("server_copy.busy", folder=str(copy.root)) from error
    except OSError as error:
        raise YamsError("error.cannot_write", file=str(copy.root), cause=cause_of(error)) from error


def _was_erased(directory: Directory, space: str) -> bool:
    """A folder that has gone while its teachers remain was lost, and its copy is needed."""
    if directory.has(space):
        return False
    directory.finish_erasures()
    return not accounts_of(directory, space)


def _stamp(place: Path) -> str:
    """It changes with any write to what is copied. No file is opened for it."""
    paths = [place / STORE_FILE, place / f"{STORE_FILE}-wal", *sorted(place.glob("[rs]*/*"))]
    seen = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            seen.append((path.name, status.st_ino, status.st_size, status.st_mtime_ns))
    return digest(repr(seen))


def _stamps(place: Path, stamp: str) -> bytes:
    return json.dumps({"space": stamp, "copy": _stamp(place)}).encode()


def _is_copy_of(place: Path, stamp: str) -> bool:
    noted = place / STAMP_FILE
    return noted.is_file() and noted.read_bytes() == _stamps(place, stamp)


def _copy_space(source: Path, place: Path, stamp: str) -> None:
    if not (source / STORE_FILE).exists():
        raise StorageError("error.store_missing")
    place.mkdir(mode=0o700, exist_ok=True)
    with closing(Folder(source)) as folder:
        files = {FORMAT_FILE: FORMAT_TEXT, **side_files(folder)}
        _copy_database(folder, place / STORE_FILE)
    for name, content in files.items():
        (place / name).parent.mkdir(exist_ok=True)
        write_whole(place / name, content)
    for path in list(place.rglob("*")):
        if path.is_file() and path.relative_to(place).as_posix() not in {STORE_FILE, *files}:
            remove(path)
    write_whole(place / STAMP_FILE, _stamps(place, stamp))


class _Draft(Store):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    @contextmanager
    def _lend(self, to_write: bool) -> Iterator[sqlite3.Connection]:
        with closing(connect(str(self.path))) as db:
            yield db


def _copy_database(store: Store, path: Path) -> None:
    """`path` is replaced only by a sound copy, with no trace of what was deleted."""
    draft = _Draft(path.with_name(f".{path.name}.part"))
    try:
        remove(draft.path)
        draft.path.touch(0o600)
        with draft.connected() as target:
            with store.connected() as db, store.reading():
                db.execute("SELECT 1 FROM sqlite_schema").fetchall()  # This waits for a writer.
                db.backup(target)
            target.execute("PRAGMA journal_mode = MEMORY")
            require_sound(draft)
            if isinstance(store, Folder):
                _finish_erasures(draft)
            target.execute("VACUUM")
        flush(draft.path)
        move(draft.path, path)
    finally:
        remove(draft.path)


def _finish_erasures(draft: Store) -> None:
    """An erased pupil's rows may still be there. The empty history says that files may be too."""
    erased = "histories WHERE pupil NOT IN (SELECT id FROM pupils)"
    ids = draft.rows(f"SELECT pupil FROM {erased}")
    draft.run(f"DELETE FROM {erased}")
    draft.add("histories (pupil)", ids)
