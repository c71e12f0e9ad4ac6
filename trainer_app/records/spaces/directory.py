"""A server's root: the directory, and a data folder for each space."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from exercises.messages import YamsError
from trainer_app.files import cause_of, move
from trainer_app.records.storage.folder import DIRECTORY_FILE, FORMAT, SPACES, Folder
from trainer_app.records.storage.store import StorageError, Store, connect
from trainer_app.records.upkeep.opening import open_folder

_SPACE_ID = re.compile("s[0-9a-z]{9}")
_ERASED = ".erased"


class Directory(Store):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root.expanduser().absolute()
        self.path = self.root / DIRECTORY_FILE

    def place_of(self, space: str) -> Path:
        return self.root / SPACES / space

    def has(self, space: str) -> bool:
        return bool(_SPACE_ID.fullmatch(space)) and self.place_of(space).is_dir()

    def spaces(self) -> list[str]:
        return sorted(filter(self.has, (path.name for path in self.root.glob(f"{SPACES}/*"))))

    def open(self, space: str) -> Folder:
        """A damaged space opens too, and says so when it is used."""
        if not self.has(space):
            raise YamsError("space.gone")
        with suppress(StorageError):
            return open_folder(self.place_of(space), looks_at_logs=False)
        return Folder(self.place_of(space))

    def erase(self, space: str) -> None:
        """The space is gone once its folder is renamed. `finish_erasures` does the rest."""
        try:
            move(self.place_of(space), self.place_of(space + _ERASED))
        except OSError as error:
            raise StorageError("error.cannot_save", cause=cause_of(error)) from error
        self.finish_erasures()

    def finish_erasures(self) -> None:
        for place in self.root.glob(f"{SPACES}/*{_ERASED}"):
            # The files go first, which makes room on a full disk. The empty folder marks the job.
            for inner in place.glob("*"):
                with suppress(OSError):
                    shutil.rmtree(inner) if inner.is_dir() else inner.unlink()
            self.run("DELETE FROM teachers WHERE space = ?", place.stem)
            shutil.rmtree(place, ignore_errors=True)

    @contextmanager
    def _lend(self, to_write: bool) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            raise StorageError("space.no_directory", folder=str(self.root))
        with closing(connect(f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw")) as db:
            yield db


def open_directory(root: Path, may_create: bool = False) -> Directory:
    """A directory that has gone is never replaced by an empty one."""
    directory = Directory(root)
    if may_create and not directory.path.exists() and not directory.spaces():
        if not Folder(directory.root).is_new:
            raise YamsError("space.is_data_folder", folder=str(directory.root))
        try:
            directory.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            (directory.root / SPACES).mkdir(mode=0o700, exist_ok=True)
            directory.path.touch(0o600)
        except OSError as error:
            raise StorageError("error.cannot_save", cause=cause_of(error)) from error
    found = directory.value("PRAGMA user_version")
    if found > FORMAT:
        raise StorageError("error.newer_format", folder=str(directory.root), found=found)
    if not found:
        if directory.spaces():
            raise StorageError("space.no_directory", folder=str(directory.root))
        with directory.connected() as db:
            db.executescript(Path(__file__).with_name("directory.sql").read_text("utf-8"))
    with suppress(StorageError):
        directory.finish_erasures()
    return directory


def directory_of(folder: Folder) -> Directory:
    return Directory(Path(os.path.realpath(folder.root)).parents[1])


def space_in(token: str) -> str:
    """The space that a cookie, key or code names: see `Folder.marked`."""
    return token.partition(".")[0]
