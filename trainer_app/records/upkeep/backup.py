"""The whole folder as one ZIP file, and putting it back."""

import io
import json
import re
import shutil
import zipfile
import zlib
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.files import flush, write_whole
from trainer_app.records.school.access import SECRETS_FILE
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import FORMAT_FILE, Folder
from trainer_app.records.storage.swap import staging_folder, swap

LARGEST_UNPACKED_MB = 2000
MOST_FILES = 100_000
_FILES = (
    FORMAT_FILE,
    "pupils.csv",
    "settings.json",
    SECRETS_FILE,
    "assignments.json",
    "challenges.json",
    "links.json",
    "groups.json",
)
_FOLDERS = ("answers", "games", "open", "ended", "set-aside", "rules")
_MEMBER = re.compile(rf"({'|'.join(_FOLDERS)})/[^./\\:\0][^/\\:\0]*")


def make_backup(folder: Folder) -> bytes:
    with folder.writing():  # Read at one moment, and compressed once children can play again.
        paths = [*map(folder.root.joinpath, _FILES), *sorted(folder.root.glob("*/*"))]
        names = (folder.name_of(path) for path in paths if path.is_file())
        files = {name: folder.read_bytes(folder.root / name) for name in names if _belongs(name)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def restore_backup(folder: Folder, raw: bytes, file: str) -> None:
    """Replace all the data. Today's password and cards stay, so a lost card stays ended."""
    with folder.writing():
        staging = staging_folder(folder.root)
        try:
            unpack(raw, file, staging, LARGEST_UNPACKED_MB)
            restored = Folder(staging)
            ids = {pupil.id for pupil in all_pupils(restored)}
            old, now = restored.read_json(SECRETS_FILE), folder.read_json(SECRETS_FILE)
            links = {**old.get("links", {}), **now.get("links", {})}
            secrets = {**old, **now, "links": {one: links[one] for one in links.keys() & ids}}
            write_whole(staging / SECRETS_FILE, json.dumps(secrets).encode())
            # The password is never moved aside: without one, the teacher's pages would be open.
            tables = [name for name in _FILES if name not in (FORMAT_FILE, SECRETS_FILE)]
            swap(folder.root, [*_FOLDERS, *tables], last=SECRETS_FILE)
        finally:
            folder.settle()


def finish_restoring(folder: Folder) -> None:
    with folder.writing():
        pass


def _belongs(name: str) -> bool:
    return name in _FILES or bool(_MEMBER.fullmatch(name))


def unpack(raw: bytes, file: str, staging: Path, limit_mb: int) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        members = archive.infolist()
        if len(members) > MOST_FILES or sum(one.file_size for one in members) > limit_mb * 10**6:
            raise YamsError("error.too_large", file=file, limit=f"{limit_mb} MB")
        # Someone may have zipped the folder itself, so that everything is one level down.
        marks = [name for name in archive.namelist() if name.rpartition("/")[2] == FORMAT_FILE]
        prefix = min(marks, key=len).removesuffix(FORMAT_FILE)
        for member in members:
            name = member.filename.removeprefix(prefix)
            if member.filename.startswith(prefix) and _belongs(name):
                (staging / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (staging / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                flush(staging / name)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError) as error:
        raise YamsError("error.not_a_backup", file=file) from error
