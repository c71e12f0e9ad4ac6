"""A SQLite database that threads share: its queries, its transactions, and why it refuses."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from exercises.messages import YamsError, say
from trainer_app.files import cause_of

T = TypeVar("T")
WAIT_SECONDS = 20
_CAUSES = {
    sqlite3.SQLITE_FULL: "cause.disk_full",
    sqlite3.SQLITE_IOERR: "cause.disk_fails",
    sqlite3.SQLITE_READONLY: "cause.read_only",
    sqlite3.SQLITE_CANTOPEN: "cause.read_only",
}


class StorageError(YamsError):
    """The records cannot be read or written now. What they held is unharmed."""


class _Session(threading.local):
    db: sqlite3.Connection | None = None
    # This is None unless the thread is writing.
    chores: dict[tuple[Any, ...], None] | None = None


def connect(address: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        address, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    for setting in ("foreign_keys = ON", "secure_delete = ON", "trusted_schema = OFF"):
        db.execute(f"PRAGMA {setting}")
    return db


class Store(ABC):
    """Blocks nest: a query joins its thread's transaction, and only the outermost one commits."""

    most_remembered = 1500

    def __init__(self) -> None:
        self._session, self._one_writer = _Session(), threading.Lock()
        self._memory: dict[object, tuple[object, object]] = {}

    @abstractmethod
    def _lend(self, to_write: bool) -> AbstractContextManager[sqlite3.Connection]: ...

    def _within_limit(self, db: sqlite3.Connection) -> AbstractContextManager[None]:
        """It may refuse a transaction that has made the store too large."""
        return nullcontext()

    @contextmanager
    def connected(self, to_write: bool = False) -> Iterator[sqlite3.Connection]:
        """A failure is named only here, so that no code inside goes on in a broken transaction."""
        if self._session.db:
            yield self._session.db
            return
        try:
            with self._lend(to_write) as self._session.db:
                yield self._session.db
        except sqlite3.DatabaseError as error:
            raise _refusal(error) from error
        except UnicodeEncodeError as error:
            raise YamsError("error.bad_request") from error
        except OSError as error:
            raise StorageError("error.cannot_save", cause=cause_of(error)) from error
        finally:
            self._session.db = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All the block's queries see the records of one moment."""
        with self.connected() as db:
            if db.in_transaction:
                yield
                return
            with db:
                db.execute("BEGIN")
                yield

    @contextmanager
    def writing(self, is_flushed: bool = True) -> Iterator[None]:
        """The block is stored whole or not at all. There is one writer: keep slow work outside."""
        session = self._session
        if session.chores is not None:
            yield
            return
        chores = session.chores = {}
        try:
            with self.connected(to_write=True) as db, self._one_writer, db:
                db.execute(f"PRAGMA synchronous = {'FULL' if is_flushed else 'NORMAL'}")
                db.execute("BEGIN IMMEDIATE")
                # What is not flushed only follows from what is stored, or clears it away.
                with self._within_limit(db) if is_flushed else nullcontext():
                    yield
        finally:
            session.chores = None
        for chore, *arguments in chores:
            with suppress(YamsError, OSError, sqlite3.Error):
                chore(self, *arguments)

    def afterwards(self, chore: Callable[..., object], *arguments: object) -> None:
        """Run `chore` once this transaction is stored. If it fails, `catch_up` does it later."""
        assert self._session.chores is not None
        self._session.chores[chore, *arguments] = None

    def rows(self, query: str, *values: object) -> list[Any]:
        if db := self._session.db:
            return db.execute(query, values).fetchall()
        with self.connected() as db:
            return db.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """The first row's first cell, or None."""
        return next(iter(self.column(query, *values)), None)

    def run(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return self.run_each(statement, [values])

    def run_each(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        with self.writing(), self.connected() as db:
            return db.executemany(statement, rows).rowcount

    def add(self, table: str, rows: Sequence[Sequence[object]], on_clash: str = "IGNORE") -> int:
        """`table` may name its columns. A row whose key is there already is left out."""
        places = ", ".join("?" * len(rows[0])) if rows else ""
        statement = f"INSERT OR {on_clash} INTO {table} VALUES ({places})"
        return self.run_each(statement, rows) if rows else 0

    def recalled(self, key: object) -> tuple[Any, Any]:
        """The stamp and the value that `remembered` last gave, or two Nones."""
        return self._memory.get(key, (None, None))

    def remembered(self, key: object, stamp: object, compute: Callable[[], T]) -> T:
        """The value is computed again once `stamp` has changed. The least used ones are dropped."""
        known = self._memory.get(key)
        if known is None or known[0] != stamp:
            known = stamp, compute()
        self._memory.pop(key, None)
        self._memory[key] = known
        if len(self._memory) > self.most_remembered:
            self._memory.pop(next(iter(self._memory.copy())), None)
        return cast(T, known[1])

    def forget_values(self) -> None:
        self._memory.clear()

    @contextmanager
    def beside(self, other: bytes | Path) -> Iterator[sqlite3.Connection]:
        """In the block, queries also reach another database under the name `other`."""
        with self.connected() as db:
            db.execute(
                "ATTACH ? AS other", [":memory:" if isinstance(other, bytes) else str(other)]
            )
            try:
                if isinstance(other, bytes):
                    # These two bytes may ask for a write-ahead log, which memory cannot have.
                    is_plain = other[18:20] == b"\1\1"
                    db.deserialize(
                        other if is_plain else other[:18] + b"\1\1" + other[20:], name="other"
                    )
                yield db
            finally:
                with suppress(sqlite3.Error):
                    db.execute("DETACH other")


def _refusal(error: sqlite3.DatabaseError) -> YamsError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _CAUSES:
        return StorageError("error.cannot_save", cause=say(_CAUSES[code]))
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StorageError("error.folder_busy")
    if code == sqlite3.SQLITE_CONSTRAINT:
        return YamsError("error.changed_meanwhile")
    return StorageError("error.store_damaged")
