"""The one reader of format 1 (docs/data.md): a folder, a backup or a browser's files."""

from trainer_app.records.intake.format_1.old_folder import Files, OldFolder
from trainer_app.records.intake.format_1.old_rewards import keep_rewards
from trainer_app.records.intake.format_1.pupil_list import read_pupils
from trainer_app.records.intake.format_1.school_files import read_school
from trainer_app.records.intake.format_1.work_files import read_work
from trainer_app.records.school.challenges import allow_every_go
from trainer_app.records.storage.folder import Scratch

__all__ = ["Files", "read_format_1"]


def read_format_1(files: Files, is_repair: bool = False) -> Scratch:
    """A repair reads today's logs, and one whose pupil is on no list gets a pupil named by id."""
    old = OldFolder(files)
    read_pupils(old, is_repair)
    read_work(old)
    read_school(old)
    allow_every_go(old.store)
    if not is_repair:
        for pupil_id in sorted(old.pupil_ids):
            keep_rewards(old.store, pupil_id)
    return old.store
