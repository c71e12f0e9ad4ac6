"""The teacher's two replies to a loss: put it back, or it was removed on purpose."""

import re
from collections.abc import Collection
from pathlib import Path

from trainer_app.files import decode, move
from trainer_app.records.answers.answer_files import add_missing, answers_path, read_answers
from trainer_app.records.answers.answers_copy import (
    copied_rows,
    copy_rows,
    replace_copy,
    with_lost_columns,
)
from trainer_app.records.answers.rows import COLUMNS, in_id_order
from trainer_app.records.games.finished_games import add_records, read_games, read_records
from trainer_app.records.school import pupils_copy
from trainer_app.records.school.pupils import all_pupils, editing_pupils
from trainer_app.records.school.pupils_copy import PUPILS_FILE, lines_of
from trainer_app.records.spreadsheets.csv_files import BOM, encode_rows, find_table, split_lines
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.set_aside import SET_ASIDE, set_aside
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.missing import conflicted_copies, lost_pupils, start_copies

# Of a file set aside that needs no more attention. It stays, as it may hold a teacher's notes.
_SETTLED = ".settled"


def repair(folder: Folder) -> tuple[int, int]:
    """How many pupils and answers came back. It only adds, so it may be cut short and run again."""
    pupils = _put_back_pupils(folder)
    start_copies(folder)
    ids = [pupil.id for pupil in all_pupils(folder)]
    answers = sum(_put_back_answers(folder, pupil_id) for pupil_id in ids)
    answers += sum(_take_in(folder, *conflict) for conflict in conflicted_copies(folder, ids))
    return pupils, answers


def accept_losses(folder: Folder, pupil_ids: Collection[str]) -> None:
    """Forget what these pupils' files lack, and erase the pupils whom the list lacks."""
    with folder.writing():
        lost = list(lost_pupils(folder))
        if _put_back_pupils(folder):  # Only a listed pupil can be erased with all their files.
            erase_pupils(folder, lost)
        for pupil_id, path in conflicted_copies(folder, pupil_ids):
            set_aside(folder, path, f"{pupil_id}{_SETTLED}")
        for pupil_id in set(pupil_ids) - set(lost):
            answers = read_answers(folder, pupil_id)
            if not answers.has_header:
                set_aside(folder, answers_path(folder, pupil_id), f"{pupil_id}{_SETTLED}")
            replace_copy(folder, pupil_id, answers.rows)


def _put_back_pupils(folder: Folder) -> int:
    path = folder.root / PUPILS_FILE
    with folder.writing():
        lost = lost_pupils(folder)
        if not lost:
            return 0
        raw = pupils_copy.without_cut_line(folder.read_bytes(path), lost)
        table = find_table(decode(raw), ("id", "name"))
        if table and table.rows:
            header, names, rows = table.header, table.names, [cells for _, cells in table.rows]
        else:
            header, names, rows = [], [], []
            if not table and raw.strip():
                set_aside(folder, path, f"pupils{_SETTLED}")
        more = [
            c for c in dict.fromkeys(c for line in lost.values() for c in line) if c not in names
        ]
        rows += [[line.get(name, "") for name in names + more] for line in lost.values()]
        content = BOM + encode_rows([header + more, *rows])
        folder.replace(path, content)
        pupils_copy.replace_pupils_copy(folder, lines_of(content))
        with editing_pupils(folder):  # Returns the file to its standard form.
            return len(lost)


def _put_back_answers(folder: Folder, pupil_id: str) -> int:
    path = answers_path(folder, pupil_id)
    with folder.writing():
        answers = read_answers(folder, pupil_id)
        rows = with_lost_columns(folder, pupil_id, answers)
        present = {row.id for row in rows}
        lost = {row.id: row for row in copied_rows(folder, pupil_id) if row.id not in present}
        if lost or rows != answers.rows:
            if not answers.has_header:
                set_aside(folder, path)
            answers.rows = in_id_order([*rows, *lost.values()])
            for line in list(answers.unread):
                # A spoilt line, or the start of one that was cut short, gives way to the whole row.
                if any(row_id.startswith(line[0]) for row_id in lost if line[0]):
                    answers.unread.remove(line)
                    if notes := line[len(COLUMNS) :]:
                        answers.added_cells[line[0]] = notes
            folder.replace(path, answers.encoded())
        copy_rows(folder, pupil_id, answers.rows)
        for aside in folder.root.glob(f"{SET_ASIDE}/{pupil_id}.*.csv"):
            known = {cell for row in answers.rows for cell in row.cells[:2]}
            lines = [line for line in split_lines(decode(folder.read_bytes(aside))) if line]
            is_back = (known.intersection(re.split('[;,\t|"]', line)) for line in lines[1:])
            if (lost or lines[1:]) and all(is_back):
                move(aside, aside.with_suffix(_SETTLED))
        return len(lost)


def _take_in(folder: Folder, pupil_id: str, path: Path) -> int:
    """A conflicted copy that cannot be read whole stays, and is still reported."""
    with folder.writing():
        if path.suffix == ".csv":
            theirs = read_answers(folder, path.stem)
            added = add_missing(folder, pupil_id, [r for r in theirs.rows if r.pupil == pupil_id])
            is_whole = not theirs.problems and all(r.pupil == pupil_id for r in theirs.rows)
        else:
            add_records(folder, pupil_id, read_records(folder, path.stem))
            added, is_whole = 0, not read_games(folder, path.stem).problems
        if is_whole:
            set_aside(folder, path, f"{pupil_id}{_SETTLED}")
        return added
