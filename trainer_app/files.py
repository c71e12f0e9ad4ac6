"""Reading text from any editor, writing a file whole or not at all, and naming a failure."""

import codecs
import errno
import os
from contextlib import suppress
from pathlib import Path

from exercises.messages import Text, say

_WINDOWS_FILE_IN_USE = (32, 33)


def decode(raw: bytes) -> str:
    """By BOM, then as UTF-8, then as Windows-1252."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    if raw[1:20:2].count(0) > 8 > raw[:20:2].count(0):
        return raw.decode("utf-16-le", "replace")
    if raw.startswith(codecs.BOM_UTF8):
        return raw.decode("utf-8-sig", "replace")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path`, which keeps its old content if anything fails."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    if os.name == "posix":
        flush(path.parent)


def append_whole(path: Path, content: bytes) -> None:
    """Add to an existing file, which is cut back to its old length if the disk fills."""
    with path.open("r+b", buffering=0) as file:
        length = file.seek(0, os.SEEK_END)
        try:
            written = 0
            while written < len(content):
                written += file.write(content[written:])
        except OSError:
            file.truncate(length)
            raise


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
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
