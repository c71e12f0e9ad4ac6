"""What a folder holds, seen from outside."""

import io
import subprocess
import sys
import zipfile
import zlib

from trainer_app.records.upkeep.backup import read_backup
from trainer_app.records.upkeep.joining import join_backup
from trainer_app.records.upkeep.restoring import restore_backup

_PRINT = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"


def restore(folder, source):
    restore_backup(folder, read_backup(source, "backup.zip"))


def join(folder, source):
    return join_backup(folder, read_backup(source, "backup.zip"))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def traces_in(folder, traces):
    """Each (file, trace) that is found in a name, in the bytes, or in what is compressed."""
    packed = folder.column("SELECT work FROM corrections UNION ALL SELECT work FROM waiting_files")
    contents = {"compressed cells": b"".join(map(zlib.decompress, packed))}
    for path in filter(lambda one: one.is_file(), folder.root.rglob("*")):
        raw = contents[folder.name_of(path)] = bytes_of(folder, path)
        if path.suffix == ".zip":
            contents |= {f"{path.name}/{name}": one for name, one in unzipped(raw).items()}
    return [
        (name, trace)
        for name, raw in contents.items()
        for trace in traces
        if trace in name or trace.encode() in raw
    ]


def bytes_of(folder, path):
    """A process that closes a file of a store in use loses its locks, so another one reads it."""
    if path.name.startswith(folder.path.name) and folder.value("PRAGMA journal_mode") == "wal":
        return subprocess.check_output([sys.executable, "-S", "-c", _PRINT, path])
    return path.read_bytes()
