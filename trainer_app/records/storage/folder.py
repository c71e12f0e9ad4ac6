"""The data folder: its format version, its lock, and safe reads and writes."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar, cast

from exercises.messages import YamsError
from trainer_app.files import cause_of, decode, patiently, remove, write_whole
from trainer_app.records.storage import swap

FORMAT = 1
FORMAT_FILE = "format.json"
LOCK_WAIT_SECONDS = 20

T = TypeVar("T")
Signature = tuple[int, int, int] | None


class StorageError(YamsError):
    """The folder cannot be read or written now. What it held is unharmed."""


def signature(path: Path) -> Signature:
    """Changes when the file does; None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


class Folder:
    """The first write creates it. Opening one only puts right a restore that was cut short."""

    def __init__(self, root: Path, is_shared: bool = True) -> None:
        """`is_shared` says whether another process may write to it too."""
        self.is_shared = is_shared
        self.root = root.expanduser().absolute()
        # What modules have derived from files. Any entry may be dropped at any time.
        self.memory: dict[tuple[str, Path], Any] = {}
        self._between_threads = threading.RLock()
        self._between_processes = _write_lock(self.root) if is_shared else nullcontext()
        found = self.read_json(FORMAT_FILE).get("format", FORMAT)
        if type(found) is not int:
            raise StorageError("error.damaged_file", file=FORMAT_FILE)
        if found > FORMAT:
            raise StorageError("error.newer_format", folder=str(self.root), found=found)
        if swap.has_left_traces(self.root):
            self._wait_until_whole()

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder's lock, and turn a failed write into an error that names its cause."""
        try:
            with self._between_threads:
                is_new = not (self.root / FORMAT_FILE).exists()
                if is_new:
                    self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
                with self._between_processes:
                    if is_new:
                        write_whole(self.root / FORMAT_FILE, b'{"format": %d}\n' % FORMAT)
                    self.settle()
                    yield
        except TimeoutError as error:
            raise StorageError("error.folder_busy") from error
        except OSError as error:
            raise StorageError("error.cannot_save", cause=cause_of(error)) from error

    def settle(self) -> None:
        """Under the lock: leave no restore half done, or a write could be undone along with it."""
        if swap.has_left_traces(self.root):
            swap.settle(self.root)
            self.memory.clear()

    def _wait_until_whole(self) -> None:
        with self.writing():
            pass

    def read_bytes(self, path: Path) -> bytes:
        """The file's content; a missing file is empty."""
        try:
            return patiently(Path.read_bytes, path)
        except FileNotFoundError:
            return b""
        except OSError as error:
            file = self.name_of(path)
            raise StorageError("error.cannot_read", file=file, cause=cause_of(error)) from error

    def replace(self, path: Path, content: bytes) -> None:
        with self.writing():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, content)
            self.memory.pop(("parsed", path), None)

    def delete(self, path: Path) -> None:
        with self.writing():
            remove(path)
            for key in list(self.memory):
                if key[1] == path:
                    self.memory.pop(key, None)

    def parsed(self, path: Path, parse: Callable[[bytes], T]) -> T:
        """`parse` of the file's content, computed again only when the file has changed."""
        try:
            now = signature(path)
            if now is None and swap.is_half_done(self.root):  # It may only have been moved aside.
                self._wait_until_whole()
                now = signature(path)
        except OSError:
            return parse(self.read_bytes(path))
        known = self.memory.get(("parsed", path))
        if known is None or known[0] != now:
            known = self.memory["parsed", path] = now, parse(self.read_bytes(path))
        return cast(T, known[1])

    def read_json(self, name: str) -> dict[str, Any]:
        """The file's table, shared between callers: change it through `editing_json` only."""

        def parse(raw: bytes) -> dict[str, Any]:
            try:
                table = json.loads(decode(raw)) if raw else {}
            except ValueError:
                table = None
            if not isinstance(table, dict):
                raise StorageError("error.damaged_file", file=name)
            return table

        return self.parsed(self.root / name, parse)

    @contextmanager
    def editing_json(self, name: str) -> Iterator[dict[str, Any]]:
        """A copy of the file's table, stored if the block changes it and ends well."""
        with self.writing():
            before = self.read_json(name)
            table = json.loads(json.dumps(before))
            yield table
            if table != before:
                self.replace(self.root / name, json.dumps(table, ensure_ascii=False).encode())


def _write_lock(root: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(root / "write.lock", timeout=LOCK_WAIT_SECONDS, poll_interval=0.002)
