"""A backup is a ZIP file: the store without this computer's own tables, and the files beside it."""

import io
import re
import sqlite3
import zipfile
import zlib
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from exercises.messages import YamsError
from trainer_app.records.intake.format_1 import Files, read_format_1
from trainer_app.records.intake.hand_in_file import unpacked_delivery
from trainer_app.records.school.pupils import PUPIL_ID
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import (
    FORMAT,
    FORMAT_FILE,
    FORMAT_TEXT,
    STORE_FILE,
    Folder,
    Scratch,
    format_in,
)
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.check import read_everything

LARGEST_UNPACKED_MB = 1000
MOST_FILES = 100_000
# Each comes after those that it refers to.
_IN_EVERY_BACKUP = (
    *("settings", "classes", "pupils", "other_ids", "cards", "ended_cards", "erased", "links"),
    *("assignments", "assigned", "challenges", "challenged", "saved_groups", "members"),
    *("batches", "printed", "grades", "histories", "answers", "games", "choices", "open_games"),
    *("taken", "matches", "corrections", "merged_cards"),
)
TABLES = (
    *_IN_EVERY_BACKUP,
    *("class_goals", "own_goals", "plans", "receipts", "further_goes", "told_apart", "old_pages"),
    "class_methods",
)
# A damaged store or `secrets.json` that was set aside may hold the password.
_SIDE_FILE = re.compile(r"(rules/|set-aside/(?!.*sqlite3|secrets))[^./\\:\0][^/\\:\0]{0,200}")
_CHUNK = 1 << 20
_UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, EOFError),
    *(ValueError, RuntimeError, LookupError, TypeError),
)
# Each of these finds a row that the tables allow, and that Yams never writes.
_UNSOUND = (
    "other_ids WHERE id IN (SELECT id FROM pupils)",
    "pupils WHERE id NOT IN (SELECT pupil FROM histories) OR id NOT IN (SELECT pupil FROM cards)",
    "answers WHERE max(expected, coalesce(answer, 0), attempt, help, ms) >= 1e15",
)
_TEXTS = "id || game || mode || rules || level || kind || skill || dice || box || question || error"


class Backup(NamedTuple):
    """The files beside its store are staged in `records`."""

    records: Scratch
    # By the clock of the computer that made it. A store's file that was uploaded has no date.
    made: datetime | None
    # A store's file comes without the files that were beside it, but for a backup's house rules.
    is_whole: bool = True


def copy_tables(
    db: sqlite3.Connection,
    source: str,
    target: str,
    tables: Sequence[str] = TABLES,
    on_clash: str = "ABORT",
) -> None:
    """One is `main` and the other `other`. What is left of an erased pupil is not copied."""
    for table in tables:
        names = [row[1] for row in db.execute(f"PRAGMA main.table_info({table})")]
        columns = "pupil" if table == "histories" else ", ".join(names)
        rows = f"SELECT {columns} FROM {source}.{table}"
        if "pupil" in names:  # With the plus sign no index is used, so the rows keep their order.
            rows += f" WHERE +pupil IN (SELECT id FROM {target}.pupils)"
        db.execute(f"INSERT OR {on_clash} INTO {target}.{table} ({columns}) {rows}")


def side_files(folder: Folder) -> dict[str, bytes]:
    paths = [] if isinstance(folder, Scratch) else sorted(folder.root.glob("[rs]*/*"))
    files = {
        name: folder.read_bytes(path)
        for path in paths
        if _SIDE_FILE.fullmatch(name := folder.name_of(path)) and path.is_file()
    }
    files |= folder.rows("SELECT name, content FROM pending_files")
    return {name: raw for name, raw in files.items() if raw is not None}


@contextmanager
def snapshot(folder: Folder) -> Iterator[IO[bytes]]:
    """The store at one moment. Children play on meanwhile, and on a full disk it is in memory.

    It holds the house rules too: Safari unpacks a backup, and a page then gets only this file.
    """
    rules = sorted(one for one in side_files(folder).items() if one[0].startswith("rules/"))

    def copy(place: bytes | Path) -> bytes:
        with folder.beside(place) as db:
            db.execute("PRAGMA other.journal_mode = MEMORY")
            with folder.reading():
                copy_tables(db, "main", "other")
            db.executemany("INSERT INTO other.pending_files VALUES (?, ?)", rules)
            return db.serialize(name="other") if isinstance(place, bytes) else b""

    with ExitStack() as held:
        empty, file = Scratch().serialized(), None
        if folder.is_shared:
            try:
                place = held.enter_context(TemporaryDirectory(".part", ".", folder.root, True))
                (path := Path(place, "store")).write_bytes(empty)
                copy(path)
                file = held.enter_context(path.open("rb"))
            except (OSError, StorageError):
                held.close()
        yield file or io.BytesIO(copy(empty))


def backup_pieces(folder: Folder, made: datetime | None = None) -> Generator[bytes, None, None]:
    """The first piece is empty. By then, any refusal has come."""
    with snapshot(folder) as store:
        files = {FORMAT_FILE: FORMAT_TEXT, **side_files(folder)}
        yield b""
        yield from zipped(
            {STORE_FILE: store} | {n: io.BytesIO(raw) for n, raw in files.items()}, made
        )


def make_backup(folder: Folder, made: datetime | None = None) -> bytes:
    return b"".join(backup_pieces(folder, made))


def zipped(files: Mapping[str, IO[bytes] | Path], made: datetime | None = None) -> Iterator[bytes]:
    pipe, date = _Pipe(), max((made or times.now()).timetuple()[:6], (1980, 1, 1, 0, 0, 0))
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, source in files.items():
            member = zipfile.ZipInfo(name, date)
            member.compress_type = zipfile.ZIP_DEFLATED
            file = source.open("rb") if isinstance(source, Path) else source
            with file, archive.open(member, "w") as packed:
                while chunk := file.read(_CHUNK):
                    packed.write(chunk)
                    yield pipe.take()
    yield pipe.take()


class _Pipe(io.BytesIO):
    """Cannot seek, so that a ZIP file never goes back to what has been taken."""

    def seek(self, *_: int) -> int:
        raise io.UnsupportedOperation

    tell = seek

    def take(self) -> bytes:
        written = self.getvalue()
        self.truncate(super().seek(0))
        return written


def read_backup(
    source: bytes | Path, file: str, limit_mb: int = LARGEST_UNPACKED_MB, is_checked: bool = True
) -> Backup:
    """From a backup of any format or a data folder, zipped or not, or from a store's own file."""
    try:
        backup = (
            _read_unpacked(source, file, limit_mb)
            if isinstance(source, Path) and source.is_dir()
            else _read_file(source, file, limit_mb)
        )
        if is_checked:
            read_everything(backup.records)
            _check_cells(backup.records)
        return backup
    except YamsError as error:
        if error.message.key in ("error.too_large", "error.cannot_save"):
            raise
        is_newer = error.message.key == "error.newer_format"
        raise YamsError(
            "error.newer_file" if is_newer else "error.not_a_backup", file=file
        ) from error
    except _UNREADABLE as error:
        raise YamsError("error.not_a_backup", file=file) from error


def _check_cells(records: Scratch) -> None:
    """Raises ValueError or YamsError. Reading a cell proves that its text is UTF-8."""
    if any(records.value(f"SELECT 1 FROM {rows}") for rows in _UNSOUND):
        raise ValueError(STORE_FILE)
    if not all(map(PUPIL_ID.fullmatch, records.column("SELECT id FROM other_ids"))):
        raise ValueError(STORE_FILE)
    with records.connected() as db:
        for table in TABLES:
            if table != "answers":
                deque(db.execute(f"SELECT * FROM {table}"), 0)
        # A log is cut into rows at its carriage returns.
        if any("\r" in text for [text] in db.execute(f"SELECT {_TEXTS} || sender FROM answers")):
            raise ValueError(STORE_FILE)
    for [work] in records.rows("SELECT work FROM corrections"):
        unpacked_delivery(work, STORE_FILE)


def made_at(archive: zipfile.ZipFile) -> datetime:
    return datetime(*max(one.date_time for one in archive.infolist()), tzinfo=times.now().tzinfo)


def _saved_at(path: Path) -> datetime:
    return times.local(datetime.fromtimestamp(path.stat().st_mtime, UTC))


def _limit(sizes: Sequence[int], file: str, limit_mb: int) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > limit_mb * 10**6:
        raise YamsError("error.too_large", file=file, limit=f"{limit_mb} MB")


def _read_file(source: bytes | Path, file: str, limit_mb: int) -> Backup:
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as raw:
        if raw.read(16) != b"SQLite format 3\0":
            return _read_archive(zipfile.ZipFile(raw), file, limit_mb)
        _limit([raw.seek(0, io.SEEK_END)], file, limit_mb)
        raw.seek(0)
        made = _saved_at(source) if isinstance(source, Path) else None
        return Backup(_read_store(raw.read(), b"", is_alone=True), made, is_whole=False)


def _read_unpacked(root: Path, file: str, limit_mb: int) -> Backup:
    if not (root / FORMAT_FILE).is_file():
        raise ValueError(FORMAT_FILE)
    # The Finder leaves hidden files in a folder that it has shown.
    found = (path for path in root.rglob("[!.]*") if path.is_file())
    paths = list(islice(found, MOST_FILES + 1))
    _limit([path.stat().st_size for path in paths], file, limit_mb)
    files: Files = {path.relative_to(root).as_posix(): path.read_bytes for path in paths}
    return Backup(_read_files(files), max(map(_saved_at, paths)))


def _read_archive(archive: zipfile.ZipFile, file: str, limit_mb: int) -> Backup:
    members = [one for one in archive.infolist() if not one.is_dir()]
    _limit([one.file_size for one in members], file, limit_mb)
    # Someone may have zipped the folder itself, so that everything is one level down.
    marks = [name for name in archive.namelist() if name.rpartition("/")[2] == FORMAT_FILE]
    prefix = min(marks, key=len).removesuffix(FORMAT_FILE)
    files: Files = {
        one.filename.removeprefix(prefix): partial(archive.read, one)
        for one in members
        if one.filename.startswith(prefix)
    }
    return Backup(_read_files(files), made_at(archive))


def _read_files(files: Files) -> Scratch:
    if (found := format_in(files[FORMAT_FILE]())) > FORMAT:
        raise YamsError("error.newer_format")
    log = files.get(f"{STORE_FILE}-wal", bytes)()
    records = _read_store(files[STORE_FILE](), log) if found == FORMAT else read_format_1(files)
    records.add(
        "pending_files", [(name, files[name]()) for name in filter(_SIDE_FILE.fullmatch, files)]
    )
    for name in records.column("SELECT name FROM pending_files"):
        if not _SIDE_FILE.fullmatch(name):
            records.run("DELETE FROM pending_files WHERE name = ?", name)
    return records


def _read_store(raw: bytes, log: bytes, is_alone: bool = False) -> Scratch:
    """The file is not trusted: only the rows of its plain tables are copied, under our checks."""
    records = Scratch()
    if log:  # The folder was zipped while the app ran.
        with TemporaryDirectory() as place:
            Path(place, "store").write_bytes(raw)
            Path(place, "store-wal").write_bytes(log)
            with records.beside(Path(place, "store")) as db:
                raw = db.serialize(name="other")
    with records.beside(raw) as db:
        if records.value("PRAGMA other.user_version") > FORMAT:
            raise YamsError("error.newer_format")
        plain = "SELECT name FROM pragma_table_list WHERE schema = 'other' AND type = 'table'"
        # A computed column or a long default could make a small file fill the disk.
        odd = "SELECT 1 FROM pragma_table_xinfo(?, 'other') WHERE hidden OR length(dflt_value) > 9"
        tables = records.column(plain)
        held = [one for one in TABLES if one in tables]
        if set(_IN_EVERY_BACKUP) - set(held) or any(records.value(odd, one) for one in held):
            raise ValueError(STORE_FILE)
        with records.writing():
            copy_tables(db, "other", "main", held)
            if is_alone and "pending_files" in tables and not records.value(odd, "pending_files"):
                staged = "SELECT name, content FROM other.pending_files WHERE name GLOB 'rules/*'"
                rules = [row for row in records.rows(staged) if _SIDE_FILE.fullmatch(row[0])]
                records.add("pending_files", rules)
    return records
