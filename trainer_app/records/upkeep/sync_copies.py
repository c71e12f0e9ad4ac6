"""Erasing pupils from the copies that Dropbox, OneDrive, Nextcloud or Syncthing leave behind."""

import re
from collections.abc import Collection

from trainer_app.files import decode
from trainer_app.records.school.pupils import read_pupils_file
from trainer_app.records.school.pupils_copy import PUPILS_FILE
from trainer_app.records.spreadsheets.csv_files import BOM
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import FOLDERS

_JOURNAL = re.compile(r"(open|ended)/[\w-]+(\.[a-z0-9]+)?\.jsonl")


def erase_sync_copies(folder: Folder, pupil_ids: Collection[str]) -> None:
    """Such a copy has words around its name, as in `p4k2 (conflicted copy).csv`."""
    if not pupil_ids:
        return
    listed = read_pupils_file(folder).pupils
    # The longest first: `p1-b.csv` is not a copy of `p1.csv` if there is a pupil `p1-b`.
    ids = "|".join(map(re.escape, sorted({*listed, *pupil_ids}, key=len, reverse=True)))
    any_id = re.compile(rf"(?<![A-Za-z0-9])({ids})(?![A-Za-z0-9])")

    def is_theirs(text: str) -> bool:
        return bool((found := any_id.search(text)) and found[1] in pupil_ids)

    for path in [path for path in folder.root.rglob("*") if path.is_file()]:
        if path.parent != folder.root and path.parent.name.startswith(FOLDERS):
            # A journal is left to the erasure itself, as a classmate may play in it.
            is_journal = _JOURNAL.fullmatch(folder.name_of(path))
            if is_theirs(path.stem) and path.suffix != ".toml" and not is_journal:
                folder.delete(path)
        elif "pupils" in path.stem and path.suffix == ".csv" and path.name != PUPILS_FILE:
            header, *lines = decode(folder.read_bytes(path)).splitlines(keepends=True) or [""]
            if len(others := [line for line in lines if not is_theirs(line)]) < len(lines):
                folder.replace(path, BOM + "".join([header, *others]).encode())
