"""The whole folder as one ZIP file, written and read one file at a time."""

import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.files import flush, open_file
from trainer_app.records.school.access import SECRETS_FILE, links_of
from trainer_app.records.school.pupils import read_pupils_file
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import FORMAT_FILE, Folder, StorageError

LARGEST_UNPACKED_MB = 2000
MOST_FILES = 100_000
FILES = (
    FORMAT_FILE,
    "pupils.csv",
    "settings.json",
    SECRETS_FILE,
    "assignments.json",
    "challenges.json",
    "links.json",
    "groups.json",
    "grades.json",
    "batches.json",
)
FOLDERS = ("answers", "games", "open", "ended", "set-aside", "rules", "matches")
_MEMBER = re.compile(rf"({'|'.join(FOLDERS)})/[^./\\:\0][^/\\:\0]*")
# The bulk of a folder. Play only adds to the end of these files.
_GROWING = ("answers/", "games/")


class Snapshot:
    """The folder at one moment. Long files are only measured, and read when children can play."""

    def __init__(self, folder: Folder, makes_links: bool = True) -> None:
        self._folder, self._held = folder, dict[str, bytes]()
        # By name, each file's length and checksum.
        self.marks: dict[str, tuple[int, int]] = {}
        with folder.writing():
            # A card printed later then has a link that the backup knows, on any computer.
            if makes_links:
                with suppress(StorageError):
                    links_of(folder, read_pupils_file(folder).pupils)
            for path in [*map(folder.root.joinpath, FILES), *sorted(folder.root.glob("*/*"))]:
                if _belongs(name := folder.name_of(path)) and path.is_file():
                    raw = folder.read_bytes(path)
                    self.marks[name] = len(raw), zlib.crc32(raw)
                    if not name.startswith(_GROWING):
                        self._held[name] = raw

    def zipped(self, made: datetime | None = None) -> Generator[bytes, None, None]:
        """It needs no room on the disk, which may be full."""
        pipe, date = _Pipe(), (made or times.now()).timetuple()[:6]
        with zipfile.ZipFile(pipe, "w") as archive:
            for name in self.marks:
                member = zipfile.ZipInfo(name, max(date, (1980, 1, 1, 0, 0, 0)))
                archive.writestr(member, self._content(name), zipfile.ZIP_DEFLATED, 3)
                yield pipe.take()
        yield pipe.take()

    def save(self, path: Path, made: datetime | None = None) -> None:
        path.parent.mkdir(exist_ok=True)
        with open_file(path, "wb") as file:
            file.writelines(self.zipped(made))
        flush(path)

    def _content(self, name: str) -> bytes:
        if name in self._held:
            return self._held[name]
        length, checksum = self.marks[name]
        raw = self._folder.read_bytes(self._folder.root / name)[:length]
        if zlib.crc32(raw) != checksum:  # Merged or erased since: the backup would not be whole.
            raise StorageError("error.folder_busy")
        return raw


class _Pipe(io.BytesIO):
    """Cannot seek, so that a ZIP file never goes back to what has been taken."""

    def seek(self, *_: int) -> int:
        raise io.UnsupportedOperation

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def take(self) -> bytes:
        written = self.getvalue()
        self.truncate(super().seek(0))
        return written


def make_backup(folder: Folder) -> bytes:
    return b"".join(Snapshot(folder).zipped())


class Backup:
    """An open ZIP file, and those of its members that belong in a data folder."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        # Someone may have zipped the folder itself, so that everything is one level down.
        marks = [name for name in archive.namelist() if name.rpartition("/")[2] == FORMAT_FILE]
        prefix = min(marks, key=len).removesuffix(FORMAT_FILE)
        inside = (one for one in archive.infolist() if one.filename.startswith(prefix))
        named = {one.filename.removeprefix(prefix): one for one in inside}
        self.members = {name: one for name, one in named.items() if _belongs(name)}

    @property
    def made(self) -> datetime:
        """By the clock of the computer that made it."""
        return datetime(*max(one.date_time for one in self.members.values()))  # noqa: DTZ001

    def read(self, name: str) -> bytes:
        return self._archive.read(self.members[name])

    def unpack(self, place: Path, only: tuple[str, ...] | None = None) -> None:
        for name, member in self.members.items():
            if only is None or name in only:
                (place / name).parent.mkdir(parents=True, exist_ok=True)
                with self._archive.open(member) as packed, (place / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)


@contextmanager
def opened(
    source: bytes | Path, file: str, limit_mb: int = LARGEST_UNPACKED_MB
) -> Iterator[Backup]:
    try:
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as zipped:
            sizes = [member.file_size for member in zipped.infolist()]
            if len(sizes) > MOST_FILES or sum(sizes) > limit_mb * 10**6:
                raise YamsError("error.too_large", file=file, limit=f"{limit_mb} MB")
            yield Backup(zipped)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError) as error:
        raise YamsError("error.not_a_backup", file=file) from error


def unpack(source: bytes | Path, file: str, staging: Path, limit_mb: int) -> None:
    with opened(source, file, limit_mb) as backup:
        backup.unpack(staging)
        for name in backup.members:
            flush(staging / name)


def _belongs(name: str) -> bool:
    return name in FILES or bool(_MEMBER.fullmatch(name))
