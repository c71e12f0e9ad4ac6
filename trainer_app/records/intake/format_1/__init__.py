"""The one reader of format 1 (docs/data.md): a folder, a backup or a browser's files."""

from trainer_app.records.intake.format_1.old_folder import Files, OldFolder
from trainer_app.records.intake.format_1.pupil_list import read_pupils
from trainer_app.records.intake.format_1.school_files import read_school
from trainer_app.records.intake.format_1.work_files import read_work
from trainer_app.records.storage.folder import Scratch

__all__ = ["Files", "read_format_1"]


def read_format_1(files: Files, names_strangers: bool = False) -> Scratch:
    """With `names_strangers`, a log whose pupil is on no list gets a pupil named by its id."""
    old = OldFolder(files)
    read_pupils(old, names_strangers)
    read_work(old)
    read_school(old)
    return old.store
