"""What the files lack of what the app wrote, or of what a sync tool has left beside them."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from exercises.messages import Message, say
from trainer_app.records.answers.answer_files import answers_path, read_answers
from trainer_app.records.answers.answers_copy import (
    copied_rows,
    copy_path,
    copy_rows,
    with_lost_columns,
)
from trainer_app.records.answers.rows import HEADER, parse_answers
from trainer_app.records.school.pupils import Pupil, all_pupils, read_pupils_file
from trainer_app.records.school.pupils_copy import (
    PUPILS_FILE,
    Lines,
    lines_of,
    missing_pupils,
    replace_pupils_copy,
)
from trainer_app.records.storage.folder import Folder, StorageError, signature
from trainer_app.records.storage.own_copy import own_copy_path

_MOST_NAMES = 5


def find_missing(folder: Folder, pupils: Collection[Pupil]) -> list[Message]:
    """Those of the list of pupils, and of these pupils' files. Nothing is changed."""
    losses = []
    with suppress(StorageError):  # Whoever reads the file for its content says that it cannot.
        if lost := lost_pupils(folder):
            names = [cells.get("name", "") for cells in lost.values()]
            shown = ", ".join(names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES))
            losses.append(say("missing.pupils", count=len(lost), names=shown))
    for pupil in pupils:
        with suppress(StorageError):
            losses += _answer_losses(folder, pupil)
    names_by_id = {pupil.id: pupil.name for pupil in pupils}
    return losses + [
        say("missing.conflict", file=folder.name_of(path), name=names_by_id[pupil_id])
        for pupil_id, path in conflicted_copies(folder, names_by_id)
    ]


def lost_pupils(folder: Folder) -> Lines:
    """Also those whose answers are here, and whose line is only in a conflicted list."""
    lost = missing_pupils(folder)
    for path in sorted(folder.root.glob("pupils?*.csv")):
        listed = lines_of(folder.read_bytes(folder.root / PUPILS_FILE))
        playing = {file.stem for file in folder.root.glob("answers/*.csv")} - listed.keys()
        lines = lines_of(folder.read_bytes(path))
        lost = {one: lines[one] for one in lines if one in playing} | lost
    return lost


def conflicted_copies(folder: Folder, pupil_ids: Collection[str]) -> Iterator[tuple[str, Path]]:
    """Sync tools add to the name: `p1 (conflicted copy)`, `p1.sync-conflict-…`, `p1-LAPTOP`."""
    if not pupil_ids:
        return
    known = read_pupils_file(folder).pupils
    for path in sorted([*folder.root.glob("answers/*.csv"), *folder.root.glob("games/*.jsonl")]):
        if path.stem not in known:
            starts = [path.stem[: mark.start()] for mark in re.finditer(r"[\W_]", path.stem)]
            owner = next((start for start in reversed(starts) if start in known), None)
            if owner is not None and owner in pupil_ids:
                yield owner, path


def start_copies(folder: Folder) -> None:
    """A folder of an earlier release, or one just restored, has no copy yet."""
    if not folder.is_shared:
        return
    with suppress(StorageError):
        pupils = all_pupils(folder)
        if pupils and not own_copy_path(folder, "pupils").exists():
            with folder.writing():
                replace_pupils_copy(folder, lines_of(folder.read_bytes(folder.root / PUPILS_FILE)))
        for pupil in pupils:
            file, copy = answers_path(folder, pupil.id), copy_path(folder, pupil.id)
            if file.exists() and not copy.exists():
                with folder.writing():
                    _start_copy(folder, pupil.id)


def join_copies(folder: Folder, kept_id: str, absorbed_id: str) -> None:
    """After two pupils' files are joined: what the absorbed one had lost can still be put back."""
    rows = read_answers(folder, kept_id).rows + copied_rows(folder, absorbed_id)
    for _, path in conflicted_copies(folder, [absorbed_id]):
        if path.suffix == ".csv":
            rows += read_answers(folder, path.stem).rows
    by_id = {row.id: row._replace(pupil=kept_id) for row in reversed(rows)}
    copy_rows(folder, kept_id, sorted(by_id.values()))


def _start_copy(folder: Folder, pupil_id: str) -> None:
    raw = folder.read_bytes(answers_path(folder, pupil_id))
    if raw.startswith(HEADER):  # Parsing a whole school's answers would hold up the start.
        folder.replace(copy_path(folder, pupil_id), raw)
    else:
        copy_rows(folder, pupil_id, parse_answers(raw, "").rows)


def _answer_losses(folder: Folder, pupil: Pupil) -> list[Message]:
    """Looked for again only when one of the two files has changed."""
    file, copy = answers_path(folder, pupil.id), copy_path(folder, pupil.id)
    now = signature(copy), signature(file), pupil.name
    known, losses = folder.memory.get(("losses", file), (None, []))
    if known != now:
        # The copy is read first: a row that arrives meanwhile reaches the file before it.
        copied = folder.read_bytes(copy)
        losses = (
            [] if folder.read_bytes(file).startswith(copied) else _compare(folder, pupil, copied)
        )
        folder.memory["losses", file] = now, losses
    return list(losses)


def _compare(folder: Folder, pupil: Pupil, copied: bytes) -> list[Message]:
    answers = read_answers(folder, pupil.id)
    about = {"file": folder.name_of(answers_path(folder, pupil.id)), "name": pupil.name}
    # A line that cannot be read is still there, and is a problem of its own.
    there = {row.id for row in answers.rows} | {cell for line in answers.unread for cell in line}
    losses = []
    if count := sum(row.id not in there for row in parse_answers(copied, "").rows):
        losses.append(say("missing.answers", count=count, **about))
    if with_lost_columns(folder, pupil.id, answers) != answers.rows:
        losses.append(say("missing.columns", columns=", ".join(answers.lost_columns), **about))
    return losses
