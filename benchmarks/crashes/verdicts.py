"""What must hold of a folder after any mishap."""

import zipfile
from contextlib import closing
from pathlib import Path

from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.log import log_lines, log_name
from trainer_app.records.answers.progress import progress_of
from trainer_app.records.answers.rows import HEADER, PAPER
from trainer_app.records.games.work import entries_of
from trainer_app.records.school.pupils import PUPILS_FILE, Pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.backup import TABLES
from trainer_app.records.upkeep.check import find_problems, needs_rebuilding
from trainer_app.records.upkeep.opening import open_folder


def sound_records(root: Path) -> object:
    """Open and check the folder, and return its records without the ids that are drawn at random.

    A store that needs rebuilding gives None.
    """
    with closing(open_folder(root)) as folder:
        if needs_rebuilding(folder):
            return None
        assert find_problems(folder) == [], find_problems(folder)
        require_current_logs(folder)
        counts = [folder.value(f"SELECT count(*) FROM {one}") for one in (*TABLES, "teachers")]
        notices = folder.column("SELECT key FROM notices")
        return [_work_of(folder, pupil) for pupil in all_pupils(folder)], counts, notices


def require_current_logs(folder: Folder) -> None:
    """Each answer is one pupil's, and is once in that pupil's log. There is no other log."""
    assert not folder.rows("SELECT id FROM answers GROUP BY id HAVING count(*) > 1")
    pupils = all_pupils(folder)
    logs = {folder.name_of(path): path.read_bytes() for path in folder.root.glob("answers/*.csv")}
    for pupil in pupils:
        assert logs.pop(log_name(pupil.id), HEADER) == HEADER + log_lines(folder, pupil.id)
    assert not logs, list(logs)
    listed = (folder.root / PUPILS_FILE).read_text("utf-8").splitlines()[1:]
    assert sorted(line.partition(";")[0] for line in listed) == sorted(one.id for one in pupils)


def files_holding(root: Path, pupil: Pupil) -> list[Path]:
    """This process must have closed the store: reading its file would drop the locks."""

    def holds(path: Path) -> bool:
        contents = [path.name.encode(), path.read_bytes()]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                contents += map(archive.read, archive.namelist())
        return any(mark.encode() in raw for mark in (pupil.id, pupil.name) for raw in contents)

    return [path for path in root.rglob("*") if path.is_file() and holds(path)]


def _work_of(folder: Folder, pupil: Pupil) -> object:
    rows = read_answers(folder, pupil.id)
    assert progress_of(folder, pupil.id).count == len(rows)
    answers = [(row.question, row.correct) if row.mode == PAPER else row for row in rows]
    return pupil.name, pupil.level, pupil.other_ids, answers, sorted(entries_of(folder, pupil.id))
