"""CSV files that follow the store. They are written after it, and never read back as the truth."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from exercises.messages import say
from trainer_app.files import append_whole
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.side_files import add_notice, set_aside

_TRIES = 4


class Log(NamedTuple):
    """A row of the table `logs`."""

    file: str
    size: int
    modified: int
    checksum: int
    stale_from: str | None
    only_grows: bool
    changes: int


def mark_stale(folder: Folder, file: str, from_id: str = "", only_grows: bool = False) -> None:
    if folder.is_shared:
        folder.run(
            "INSERT INTO logs (file, stale_from) VALUES (?, '') ON CONFLICT DO UPDATE SET"
            " stale_from = min(coalesce(stale_from, ?), ?), only_grows = only_grows AND ?,"
            " changes = changes + 1",
            *(file, from_id, from_id, only_grows),
        )


def mark_replaceable(folder: Folder, file: str, raw: bytes) -> None:
    """The file holds `raw`, and nothing of it will be lost when it is written again."""
    folder.add("logs", [Log(file, len(raw), 0, zlib.crc32(raw), "", False, 0)], "REPLACE")


def logs_to_update(folder: Folder, looks_at_files: bool) -> list[str]:
    return [
        log.file
        for log in map(Log._make, folder.rows("SELECT * FROM logs"))
        if log.stale_from is not None or (looks_at_files and not _is_untouched(folder, log))
    ]


def append_to_log(folder: Folder, file: str, lines_from: Callable[[str], bytes]) -> bool:
    """Returns False, with nothing done, unless the file only lacks lines at its end."""
    with folder.writing(is_flushed=False):
        log = _log(folder, file)
        if not (log and log.stale_from and log.only_grows and _is_untouched(folder, log)):
            return False
        append_whole(folder.root / file, lines := lines_from(log.stale_from))
        _note(folder, file, zlib.crc32(lines, log.checksum))
        return True


def rewrite_log(
    folder: Folder, file: str, content_of: Callable[[bytes, str], bytes | None]
) -> None:
    """`content_of` gets the file, if Yams left it so, and the id from which it is stale.

    With no content the file goes. A file that a person has changed is first set aside.
    """
    path = folder.root / file
    for _ in range(_TRIES):
        with suppress(FileNotFoundError):
            path.open("r+b").close()  # This fails at once while a spreadsheet holds the file.
        with folder.reading():
            log, seen, raw = _log(folder, file), _status(path), folder.read_bytes(path)
            if log is None:
                return
            is_ours = (len(raw), zlib.crc32(raw)) == (log.size, log.checksum)
            is_current = is_ours and log.stale_from is None
            ours = raw if is_ours else b""
            content = raw if is_current else content_of(ours, log.stale_from or "")
        # A crash may have come between a write and its note, or in the middle of a line.
        was_cut = len(raw) >= log.size and (content or b"").startswith(raw.rstrip(b"\0"))
        with folder.writing(is_flushed=False):
            if (_log(folder, file), _status(path)) != (log, seen):
                continue
            if raw and raw != content and not (is_ours or was_cut):
                kept = set_aside(folder, path)
                add_notice(folder, say("store.log_set_aside", file=file, kept=kept))
                continue  # The notice is stored even if there is no room for the new file.
            if content is None:
                folder.replace(path, None)
                folder.run("DELETE FROM logs WHERE file = ?", file)
                return
            if content != raw:
                folder.replace(path, content)
            _note(folder, file, zlib.crc32(content))
            return


def _log(folder: Folder, file: str) -> Log | None:
    return next(map(Log._make, folder.rows("SELECT * FROM logs WHERE file = ?", file)), None)


def _note(folder: Folder, file: str, checksum: int) -> None:
    log = Log(file, *_status(folder.root / file), checksum, None, True, 0)
    folder.add("logs", [log], "REPLACE")


def _is_untouched(folder: Folder, log: Log) -> bool:
    return _status(folder.root / log.file) == (log.size, log.modified)


def _status(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return 0, 0
    return status.st_size, status.st_mtime_ns
