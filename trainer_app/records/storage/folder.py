"""The data folder: its format, its store, and the files beside the store."""

import json
import os
import re
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from exercises.messages import Message
from trainer_app.files import cause_of, flush, move, patiently, remove, write_whole
from trainer_app.records.storage.store import WAIT_SECONDS, StorageError, Store, connect

FORMAT = 2
FORMAT_FILE, STORE_FILE = "format.json", "yams.sqlite3"
FORMAT_TEXT = b'{"format": %d}\n' % FORMAT
# A space is the folder `spaces/<id>`, beside the directory of its server.
DIRECTORY_FILE, SPACES = "directory.sqlite3", "spaces"
_READY = f"{STORE_FILE}.new"
_MOST_IDLE = 8
# What a space may put on the disk, with its kept backups and every other file.
SPACE_MB = 500
# At the limit these take no row. Signing in and erasing need none of them.
_GROWING = ("answers", "games", "choices", "open_games", "waiting_files")
_SMALL_CHANGE_BYTES = 100_000
_SIZE_SECONDS = 30
_PAGE_BYTES = 4096
# A space that is locked or slow holds so many threads, and refuses the others.
_SPACE_THREADS = 6
_STUCK_SECONDS = 2.0
_SPACE_IDLE, _SPACE_CACHE_KB, _SPACE_REMEMBERED = 2, 1000, 400
_NO_ROOM_FOR_INDEX = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)


def format_in(raw: bytes) -> int:
    with suppress(ValueError, AttributeError, RecursionError):
        if type(found := json.loads(raw or b"{}").get("format", 1)) is int:
            return found
    raise StorageError("error.damaged_file", file=FORMAT_FILE)


class Folder(Store):
    """The first write creates it. A store that has gone is never replaced by an empty one."""

    def __init__(self, root: Path, is_shared: bool = True) -> None:
        """A folder that is not shared is one process's own, in a browser, and has no CSV files."""
        super().__init__()
        self.is_shared = is_shared
        self.root = root.expanduser().absolute()
        self.path = self.root / STORE_FILE
        place = Path(os.path.realpath(self.root))
        is_space = place.parent.name == SPACES and (place.parents[1] / DIRECTORY_FILE).exists()
        # The id follows from where the folder is, so no backup or repair can change it.
        self.space = place.name if is_space else ""
        self._idle: list[sqlite3.Connection] = []
        self._inode = 0
        weakref.finalize(self, _close, self._idle)
        self.size_limit = SPACE_MB * 10**6 if is_space else None
        self._size, self._sized_at = 0, -float("inf")
        # The threads that hold a connection, and when one was last lent.
        self._users, self._last_lent = set[int](), 0.0
        self._most_idle = _SPACE_IDLE if is_space else _MOST_IDLE
        if is_space:
            self.most_remembered = _SPACE_REMEMBERED

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same folder."""
        return Folder, (self.root, self.is_shared), {"size_limit": self.size_limit}

    @property
    def is_new(self) -> bool:
        """A folder that vanishes under a running program is not new."""
        names = (STORE_FILE, FORMAT_FILE, "pupils.csv", "answers")
        return not self._inode and not any((self.root / name).exists() for name in names)

    def marked(self, secret: str) -> str:
        """A cookie, key or code, with what a server of many spaces needs to find this one."""
        return f"{self.space}.{secret}" if self.space else secret

    def close(self) -> None:
        _close(self._idle)

    def size(self) -> int:
        """The bytes of all its files. The store's empty pages will be used again, or given back."""
        with self.connected() as db:
            self._size = _bytes_in_use(db) + _bytes_beside_store(str(self.root))
        self._sized_at = time.monotonic()
        return self._size

    def require_room(self, more: int = 0) -> None:
        """Refuse what would take a space past its limit."""
        if self.size_limit is None:
            return
        is_recent = time.monotonic() - self._sized_at < _SIZE_SECONDS
        is_known_to_fit = is_recent and not more and self._size < self.size_limit
        if not is_known_to_fit and self.size() + more >= self.size_limit:
            raise self._no_room(self.size_limit)

    def _no_room(self, limit: int) -> StorageError:
        return StorageError("size.no_room", limit=limit // 10**6)

    def add(self, table: str, rows: Sequence[Sequence[object]], on_clash: str = "IGNORE") -> int:
        if rows and table.partition(" ")[0] in _GROWING:
            self.require_room()
        return super().add(table, rows, on_clash)

    @contextmanager
    def _within_limit(self, db: sqlite3.Connection) -> Iterator[None]:
        if self.size_limit is None:
            yield
            return
        [[before]] = db.execute("PRAGMA page_count")
        yield
        [[after]] = db.execute("PRAGMA page_count")
        growth = (after - before) * _PAGE_BYTES
        if growth > 0 and after * _PAGE_BYTES > self.size_limit:
            raise self._no_room(self.size_limit)
        if growth > _SMALL_CHANGE_BYTES:
            self.require_room(growth // 2)  # The CSV files have yet to follow.

    def serve_many(self) -> None:
        """Until the last program closes the store, those who read it hold up no writer."""
        with suppress(StorageError):
            self.rows("PRAGMA journal_mode = WAL")
            self.rows("PRAGMA user_version")
            return
        self.close()  # The disk has no room for the log's index, so the store goes without.

    def drop_deleted_text(self) -> None:
        """Empty the write-ahead log. Each try is short, as writers wait meanwhile."""
        with self.connected() as db:
            for _ in range(100):
                if _empty_log(db):
                    return
                time.sleep(0.1)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One job at a time may create, upgrade or rebuild the store, or write the backups."""
        try:
            if not self.space:
                self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            elif not self.root.is_dir():  # A job that was under way must not make it again.
                raise StorageError("space.gone")
            if self.is_shared:
                from filelock import FileLock
            with FileLock(self.root / "write.lock", 600) if self.is_shared else nullcontext():
                if (self.root / _READY).exists() and self.stated_format() == FORMAT:
                    move(self.root / _READY, self.path)
                yield
        except TimeoutError as error:
            raise StorageError("error.folder_busy") from error
        except OSError as error:
            raise StorageError("error.cannot_save", cause=cause_of(error)) from error

    def add_missing_tables(self) -> None:
        """Within one format, the schema only gains whole tables, indexes and triggers."""
        names = "SELECT name FROM sqlite_schema"
        later = set(re.findall(r"^CREATE \w+ IF NOT EXISTS (\w+)", _schema(), re.M))
        if later - set(self.column(names)):
            with closing(_scratch_connection()) as whole, self.writing():
                missing = later - set(self.column(names))
                for name, sql in whole.execute("SELECT name, sql FROM sqlite_schema"):
                    if name in missing:
                        self.rows(sql)

    def stated_format(self) -> int:
        return format_in(self.read_bytes(self.root / FORMAT_FILE))

    def install(self, content: Store, make_way: Callable[[], object] = lambda: None) -> None:
        """Under `locked`, make `content` the store. Once `format.json` says 2, it is done."""
        draft, ready = self.root / f".{STORE_FILE}.part", self.root / _READY
        try:
            remove(draft)
            with content.connected() as db, closing(sqlite3.connect(draft)) as target:
                target.execute("PRAGMA journal_mode = OFF")
                db.backup(target)
            flush(draft)
            make_way()
            move(draft, ready)
            if not self._says_it_is_done():
                write_whole(self.root / FORMAT_FILE, FORMAT_TEXT)
        finally:
            remove(draft)
            if not self._says_it_is_done():
                remove(ready)
        move(ready, self.path)

    def _says_it_is_done(self) -> bool:
        return self.read_bytes(self.root / FORMAT_FILE) == FORMAT_TEXT

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def read_bytes(self, path: Path) -> bytes:
        """The file's content; a missing file is empty."""
        try:
            return patiently(Path.read_bytes, path)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            file = self.name_of(path)
            raise StorageError("error.cannot_read", file=file, cause=cause_of(error)) from error

    def replace(self, path: Path, content: bytes | None) -> None:
        """Write a file whole or, with no content, delete it."""
        with self.writing(is_flushed=False):
            try:
                if content is None:
                    remove(path)
                    with suppress(OSError):
                        os.removedirs(path.parent)  # This takes empty folders only.
                else:
                    path.parent.mkdir(exist_ok=True)
                    write_whole(path, content)
            except OSError as error:
                raise StorageError("error.cannot_save", cause=cause_of(error)) from error

    @contextmanager
    def _lend(self, to_write: bool) -> Iterator[sqlite3.Connection]:
        inode = self._found_store(to_write)
        if inode is None:
            with closing(_scratch_connection()) as empty:
                yield empty
            return
        if inode != self._inode:  # A repair or a sync tool has put another file in its place.
            self._inode = inode
            while self._idle:
                self._idle.pop().close()
            self._memory.clear()
        self._wait_for_place()
        self._users.add(user := threading.get_ident())
        db = None
        try:
            try:
                db = self._idle.pop()
            except IndexError:
                db = self._connect()
            yield db
        except (sqlite3.OperationalError, StorageError):
            if db and to_write:  # The disk may be full, and the log has room to give back.
                with suppress(sqlite3.Error):
                    _empty_log(db)
            raise
        finally:
            self._users.discard(user)
            if db and inode == self._inode and len(self._idle) < self._most_idle:
                self._idle.append(db)
            elif db:
                db.close()

    def _wait_for_place(self) -> None:
        while self.space and len(self._users) >= _SPACE_THREADS:
            if time.monotonic() - self._last_lent > _STUCK_SECONDS:
                raise StorageError("error.folder_busy")
            time.sleep(0.01)
        self._last_lent = time.monotonic()

    def _found_store(self, to_write: bool) -> int | None:
        """The store's inode, or None while the folder is new."""
        with suppress(FileNotFoundError, NotADirectoryError):
            status = self.path.stat()
            if not status.st_size:  # SQLite would take it for a new database.
                raise StorageError("error.store_damaged")
            return status.st_ino
        if self.is_new and not to_write:
            return None
        if self.is_new or (self.root / _READY).exists():
            with self.locked():
                if self.is_new:
                    self.install(Scratch())
        if not self.path.exists():
            raise StorageError("error.store_missing")
        return self.path.stat().st_ino

    def _connect(self) -> sqlite3.Connection:
        address = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        try:
            return self._checked(connect(address))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in _NO_ROOM_FOR_INDEX:
                raise
        # A program that has the store to itself needs no index, and can fold the log back in.
        with closing(connect(address)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY")
        return self._checked(connect(address))

    def _checked(self, db: sqlite3.Connection) -> sqlite3.Connection:
        try:
            [[found]] = db.execute("PRAGMA user_version")
            if found > FORMAT:
                name = self.space or str(self.root)  # A server's paths are its own affair.
                raise StorageError("error.newer_format", folder=name, found=found)
            if found != FORMAT:
                raise StorageError("error.store_damaged")
            if not self.is_shared:  # The browser's own store makes each request whole.
                db.execute("PRAGMA journal_mode = MEMORY")
            if self.space:
                db.execute(f"PRAGMA cache_size = -{_SPACE_CACHE_KB}")
                # A short log is soon written over, which is quicker to flush than a growing one.
                db.execute("PRAGMA wal_autocheckpoint = 100")
                db.execute("PRAGMA journal_size_limit = 1000000")
        except BaseException:
            db.close()
            raise
        return db


class Scratch(Folder):
    """Records with no folder: what is read from outside waits here. No file is written for them."""

    def __init__(self, root: Path = Path()) -> None:
        super().__init__(root, is_shared=False)
        self._idle.append(_scratch_connection())
        self._one_user = threading.Lock()
        # If this is set, it is the reply to any change.
        self.refusal: StorageError | None = None
        self.size_limit = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets a copy."""
        return _scratch_of, (self.root, self.serialized(), self.refusal and self.refusal.message)

    def afterwards(self, chore: Callable[..., object], *arguments: object) -> None:
        pass

    def close(self) -> None:
        pass

    def serialized(self) -> bytes:
        return self._idle[0].serialize()

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        self._require_writable()
        return super().run_each(statement, rows)

    def replace(self, path: Path, content: bytes | None) -> None:
        self._require_writable()

    def locked(self) -> AbstractContextManager[None]:  # type: ignore[override]
        self._require_writable()
        return nullcontext()

    def _require_writable(self) -> None:
        if self.refusal:
            raise StorageError(self.refusal.message.key, **self.refusal.message.values)

    @contextmanager
    def _lend(self, to_write: bool) -> Iterator[sqlite3.Connection]:
        with self._one_user:
            yield self._idle[0]


def _scratch_of(root: Path, content: bytes, refusal: Message | None) -> Scratch:
    records = Scratch(root)
    with records.connected() as db:
        db.deserialize(content)
    records.refusal = StorageError(refusal.key, **refusal.values) if refusal else None
    return records


def _bytes_in_use(db: sqlite3.Connection) -> int:
    [[pages]], [[empty]] = db.execute("PRAGMA page_count"), db.execute("PRAGMA freelist_count")
    return int(pages - empty) * _PAGE_BYTES


def _bytes_beside_store(place: str) -> int:
    """Drafts are left out, as they last for a moment."""
    total = 0
    with suppress(OSError), os.scandir(place) as entries:
        for entry in entries:
            if not entry.name.startswith(STORE_FILE) and not entry.name.endswith(".part"):
                with suppress(OSError):
                    is_folder = entry.is_dir(follow_symlinks=False)
                    total += (
                        _bytes_beside_store(entry.path)
                        if is_folder
                        else max(entry.stat().st_size, _PAGE_BYTES)
                    )
    return total


@cache
def _schema() -> str:
    return Path(__file__).with_name("schema.sql").read_text("utf-8")


def _scratch_connection() -> sqlite3.Connection:
    """Past 200 MB, SQLite moves it to a temporary file that has no name."""
    db = connect("")
    db.executescript(f"PRAGMA cache_size = -200000; {_schema()}")
    return db


def _empty_log(db: sqlite3.Connection) -> bool:
    """Returns False if a reader still needs the write-ahead log."""
    db.execute("PRAGMA busy_timeout = 10")
    try:
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {1000 * WAIT_SECONDS}")


def _close(idle: list[sqlite3.Connection]) -> None:
    """The last program to leave makes the store one plain file again, which any disk can hold."""
    while idle:
        with closing(idle.pop()) as db, suppress(sqlite3.Error):
            db.execute("PRAGMA busy_timeout = 0")
            if not idle and db.execute("PRAGMA journal_mode").fetchone() == ("wal",):
                db.execute("PRAGMA journal_mode = MEMORY")  # This needs no room on the disk.
