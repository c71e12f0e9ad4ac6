"""Each pupil's answers file: reading it, and adding each row once."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.files import append_whole, flush
from trainer_app.records.answers.answers_copy import (
    copied_rows,
    copy_new_row,
    copy_rows,
    replace_copy,
    with_lost_columns,
)
from trainer_app.records.answers.rows import (
    HEADER,
    Answers,
    Row,
    in_id_order,
    is_appendable,
    parse_answers,
)
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.spreadsheets.csv_files import encode_rows
from trainer_app.records.storage.folder import Folder, Signature, signature
from trainer_app.records.storage.own_copy import WRITTEN
from trainer_app.records.storage.set_aside import set_aside

PROGRESS_CACHE = "cache/progress"


@dataclass(frozen=True)
class Mark:
    """How far a file has been read."""

    signature: Signature
    length: int
    checksum: int
    last_id: str
    # How many columns a spreadsheet added, or None if the file is not as the app would write it.
    added_columns: int | None


def answers_path(folder: Folder, pupil_id: str) -> Path:
    return folder.root / "answers" / f"{pupil_id}.csv"


def cache_path(folder: Folder, pupil_id: str) -> Path:
    return folder.root / PROGRESS_CACHE / f"{pupil_id}.progress"


def read_answers(folder: Folder, pupil_id: str) -> Answers:
    return read_since(folder, pupil_id, None)[0]


def read_since(folder: Folder, pupil_id: str, mark: Mark | None) -> tuple[Answers, Mark, bool]:
    """The rows added after `mark` and True or, if the file changed otherwise, all and False."""
    path = answers_path(folder, pupil_id)
    now = signature(path)
    if mark and mark.signature == now:
        return Answers(), mark, True
    raw, file = folder.read_bytes(path), folder.name_of(path)
    if mark and (added := _added_since(mark, raw, now)):
        new, mark = added
        if mark.added_columns is not None:  # A tap may have noted a later signature meanwhile.
            folder.memory.setdefault(("standard", path), (now, mark.added_columns))
        return new, mark, True
    answers = parse_answers(raw, file)
    columns = len(answers.added_columns) if answers.is_standard(raw) else None
    if columns is not None:
        folder.memory["standard", path] = now, columns
    last_id = answers.rows[-1].id if answers.rows else ""
    return answers, Mark(now, len(raw), zlib.crc32(raw), last_id, columns), False


def append_new(folder: Folder, row: Row) -> bool:
    """Append a row that was just made, unless another program may have changed the file."""
    path = answers_path(folder, row.pupil)
    with folder.writing():
        known, added_columns = folder.memory.pop(("standard", path), (None, 0))
        if known is None or known != signature(path):
            return False
        append_whole(path, encode_rows([row.cells + [""] * added_columns]))
        folder.memory["standard", path] = signature(path), added_columns
        copy_new_row(folder, row, path)
        return True


def add_missing(folder: Folder, pupil_id: str, rows: Sequence[Row]) -> int:
    """Add the rows that the file lacks, flushed to disk, and return how many they were."""
    path = answers_path(folder, pupil_id)
    while True:
        # A long file is read before the lock is taken, so that other children do not wait.
        before, raw = signature(path), folder.read_bytes(path)
        if _ends_with_all(raw, rows):
            with folder.writing():
                if signature(path) == before:
                    flush(path)
                    return 0
            continue
        whole = _without_torn_row(raw, rows)
        answers = parse_answers(whole, folder.name_of(path))
        present = {row.id for row in answers.rows}
        missing = in_id_order({row.id: row for row in rows if row.id not in present}.values())
        come_last = not missing or max(present, default="") < missing[0].id
        may_append = come_last and whole == raw and answers.is_standard(raw)
        with folder.writing():
            if find_pupil(folder, pupil_id) is None:
                return 0
            if signature(path) == before:
                if missing:
                    _store(folder, path, answers, missing, may_append)
                copy_rows(
                    folder, pupil_id, [*answers.rows, *missing] if may_append else answers.rows
                )
                return len(missing)


def add_to_their_files(folder: Folder, rows: Iterable[Row]) -> None:
    """`add_missing`, for rows of any number of pupils."""
    by_pupil = defaultdict(list)
    for row in rows:
        by_pupil[row.pupil].append(row)
    for pupil_id, own in by_pupil.items():
        add_missing(folder, pupil_id, own)


def remove_rows(folder: Folder, pupil_id: str, row_ids: Collection[str]) -> list[Row]:
    """Take rows out on purpose, so that they are not missed, and return them."""
    return replace_rows(folder, pupil_id, row_ids, [])


def replace_rows(
    folder: Folder, pupil_id: str, row_ids: Collection[str], new: Sequence[Row]
) -> list[Row]:
    """Put `new` in the place of these rows, in one write. Returns those that went."""
    if not row_ids and new:
        add_missing(folder, pupil_id, new)
        return []
    with folder.writing():
        answers = read_answers(folder, pupil_id)
        if not answers.has_header:
            raise YamsError(answers.problems[0].key, **answers.problems[0].values)
        rows, gone = with_lost_columns(folder, pupil_id, answers), set(row_ids)
        answers.rows = in_id_order([*(row for row in rows if row.id not in gone), *new])
        copied = copied_rows(folder, pupil_id)
        replace_copy(
            folder, pupil_id, {r.id: r for r in copied + rows if r.id not in gone}.values()
        )
        folder.replace(answers_path(folder, pupil_id), answers.encoded())
        copy_rows(folder, pupil_id, new)
        folder.delete(cache_path(folder, pupil_id))
        return [row for row in rows if row.id in gone]


def erase_answers(folder: Folder, pupil_id: str) -> None:
    for place in (WRITTEN, PROGRESS_CACHE):
        for copy in folder.root.glob(f"{place}/{pupil_id}.*"):  # A sync tool may have doubled it.
            folder.delete(copy)
    folder.delete(answers_path(folder, pupil_id))


def _store(
    folder: Folder, path: Path, answers: Answers, missing: list[Row], may_append: bool
) -> None:
    blank = [""] * len(answers.added_columns)
    if may_append:
        append_whole(path, encode_rows(row.cells + blank for row in missing))
        flush(path)
    else:
        if not answers.has_header:
            set_aside(folder, path)
        answers.rows = in_id_order([*with_lost_columns(folder, path.stem, answers), *missing])
        folder.replace(path, answers.encoded())
    folder.memory["standard", path] = signature(path), len(blank)


def _ends_with_all(raw: bytes, rows: Sequence[Row]) -> bool:
    """A game's rows are usually the file's last, give or take a round of practice between."""
    if not is_appendable(raw):
        return False
    header_end = raw.index(b"\n") + 1
    start = raw.find(b"\n", max(header_end - 1, len(raw) - 200 * (len(rows) + 50))) + 1
    latest = parse_answers(raw[:header_end] + raw[start:], "").rows
    return {row.id for row in rows} <= {row.id for row in latest}


def _without_torn_row(raw: bytes, rows: Sequence[Row]) -> bytes:
    """Drop the start of one of `rows` that a power cut left at the end of the file."""
    start = raw.rfind(b"\n") + 1
    tail = raw[start:].rstrip(b"\0")
    is_torn = raw.startswith(HEADER[:-2]) and 0 < start < len(raw)
    if is_torn and any(encode_rows([row.cells]).startswith(tail) for row in rows):
        return raw[:start]
    return raw


def _added_since(mark: Mark, raw: bytes, now: Signature) -> tuple[Answers, Mark] | None:
    """The new rows and their mark, if the file has at most gained later rows at its end."""
    start, tail = raw[: mark.length], raw[mark.length :]
    if len(start) != mark.length or zlib.crc32(start) != mark.checksum:
        return None
    if not tail:
        return Answers(), replace(mark, signature=now)
    if not is_appendable(start):
        return None
    part = raw[: raw.index(b"\n") + 1] + tail
    new = parse_answers(part, "")
    if new.problems or any(row.id <= mark.last_id for row in new.rows):
        return None
    is_standard = len(new.added_columns) == mark.added_columns and new.is_standard(part)
    last_id = new.rows[-1].id if new.rows else mark.last_id
    columns = mark.added_columns if is_standard else None
    return new, Mark(now, len(raw), zlib.crc32(tail, mark.checksum), last_id, columns)
