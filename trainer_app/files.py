"""Reading text from any editor, writing a file whole or not at all, and naming a failure."""

import codecs
import errno
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar, cast

from exercises.messages import Text, YamsError, say

_WINDOWS_FILE_IN_USE = (32, 33)
_PAUSES_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.4, 0.5)
_refused_for_long: set[tuple[object, ...]] = set()

T = TypeVar("T")


def decode(raw: bytes) -> str:
    """The text of a file that a person may have saved. Yams's own files need no guess."""
    from ftfy import guess_bytes  # This import is too slow for the start of every command.

    try:
        return guess_bytes(raw.removeprefix(codecs.BOM_UTF8))[0]
    except UnicodeDecodeError as error:
        raise YamsError("error.broken_text") from error


def patiently(step: Callable[..., T], *arguments: object) -> T:
    """Try `step` for two seconds: on Windows, an antivirus holds a file for a moment.

    A spreadsheet holds one for hours, so a step that was refused to the end is not waited for
    again until it has worked. Otherwise each answer of one child would hold up the class.
    """
    attempt = (step, *arguments)
    pauses = [] if attempt in _refused_for_long else list(_PAUSES_SECONDS)
    while True:
        try:
            result = step(*arguments)
        except PermissionError:
            if not pauses:
                _refused_for_long.add(attempt)
                raise
            time.sleep(pauses.pop(0))
        else:
            _refused_for_long.discard(attempt)
            return result


def open_file(path: Path, mode: Literal["rb", "wb", "r+b"], buffering: int = -1) -> BinaryIO:
    return cast(BinaryIO, patiently(Path.open, path, mode, buffering))


def move(source: Path, target: Path) -> None:
    patiently(Path.replace, source, target)


def remove(path: Path) -> None:
    with suppress(FileNotFoundError):
        patiently(Path.unlink, path)


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Replace `path`, which keeps its old content if anything fails."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open_file(draft, "wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        with suppress(OSError):
            remove(draft)
    if os.name == "posix":
        flush(path.parent)


def append_whole(path: Path, content: bytes) -> None:
    """Add to an existing file, which is cut back to its old length if the disk fills."""
    with open_file(path, "r+b", buffering=0) as file:
        length = file.seek(0, os.SEEK_END)
        try:
            written = 0
            while written < len(content):
                written += file.write(content[written:])
        except OSError:
            file.truncate(length)
            raise


def flush(path: Path) -> None:
    descriptor = patiently(os.open, path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def cause_of(error: OSError) -> Text:
    if getattr(error, "winerror", None) in _WINDOWS_FILE_IN_USE:
        return say("cause.read_only")
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return say("cause.disk_full")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return say("cause.read_only")
        case errno.ENOENT:
            return say("cause.not_found")
        case errno.EISDIR:
            return say("cause.is_folder")
        case errno.ENOTDIR | errno.EEXIST:
            return say("cause.not_folder")
    return error.strerror or type(error).__name__
