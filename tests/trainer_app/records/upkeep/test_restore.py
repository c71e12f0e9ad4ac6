import errno
import shutil
from itertools import count
from pathlib import Path

import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.windows import OtherProgram
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup, unpack
from trainer_app.records.upkeep.restoring import restore_backup


class Killed(BaseException):
    pass


def contents(root):
    paths = (path for path in root.rglob("*") if path.is_file() and path.suffix != ".lock")
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    # A kept copy's name and bytes hold the time.
    copies = [files.pop(name) for name in list(files) if name.startswith("backups/")]
    return files, len(copies)


def names(folder):
    return {pupil.name for pupil in all_pupils(folder)}


@pytest.fixture
def saved(table, folder):
    """A backup of Léa. Since then Tom has come, one file has appeared and another has gone."""
    table.answer(2)
    folder.replace(folder.root / "assignments.json", b"{}")
    raw = make_backup(folder)
    folder.delete(folder.root / "assignments.json")
    folder.replace(folder.root / "challenges.json", b"{}")
    tom = add_pupil(folder, Pupil("", "Tom"))
    link_of(folder, tom.id)
    Table(folder, tom).answer(1)
    return raw


@pytest.mark.parametrize("held", ["answers/*.csv", "pupils.csv", "secrets.json"])
def test_a_restore_changes_nothing_while_a_file_is_held(folder, saved, monkeypatch, held):
    before, path = contents(folder.root), next(folder.root.glob(held))
    spreadsheet = OtherProgram(monkeypatch)
    spreadsheet.holds = path.__eq__
    with pytest.raises(StorageError, match="cannot_save"):
        restore_backup(folder, saved, "backup.zip")
    assert contents(folder.root) == before
    spreadsheet.holds = lambda _: False
    restore_backup(folder, saved, "backup.zip")
    assert names(folder) == {"Léa"}


def test_a_restore_is_whole_or_undone_by_this_systems_own_rules_for_an_open_file(folder, saved):
    before = contents(folder.root)
    with next(folder.root.glob("answers/*")).open("rb"):
        try:
            restore_backup(folder, saved, "backup.zip")
        except StorageError:
            assert contents(folder.root) == before
            return
    assert names(folder) == {"Léa"}
    assert len(list(folder.root.glob("answers/*"))) == 1


def fail_at(patch, number, is_killed):
    """Step `number` meets a full disk, or it and all later ones never happen."""
    steps = count()

    def failing(real):
        def step(*arguments, **named):
            at = next(steps)
            if is_killed and at >= number:
                raise Killed
            if at == number:
                raise OSError(errno.ENOSPC, "full")
            return real(*arguments, **named)

        return step

    for owner, name in [(Path, "replace"), (Path, "unlink"), (shutil, "rmtree")]:
        patch.setattr(owner, name, failing(getattr(owner, name)))
    patch.setattr(shutil, "copyfileobj", failing(shutil.copyfileobj))
    return steps


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_restore_that_fails_at_any_step_is_whole_or_undone(
    folder, saved, monkeypatch, tmp_path, is_killed
):
    monkeypatch.setattr("os.fsync", lambda _: None)
    before = contents(folder.root)
    done = Folder(shutil.copytree(folder.root, tmp_path / "done"))
    restore_backup(done, saved, "backup.zip")
    after, outcomes = contents(done.root), []
    for number in count():
        root = shutil.copytree(folder.root, tmp_path / str(number))
        with monkeypatch.context() as patch:
            steps = fail_at(patch, number, is_killed)
            try:
                restore_backup(Folder(root), saved, "backup.zip")
                allowed = [after]
            except StorageError:
                allowed = [before]
            except Killed:
                allowed = [before, after]
        assert (root / "secrets.json").exists()
        Folder(root)
        assert contents(root) in allowed, number
        outcomes.append(contents(root))
        if next(steps) <= number:
            break
    assert outcomes.count(before) > 10
    assert outcomes.count(after) > 1


def kill_once_the_pupils_are_moved_aside(root, saved, monkeypatch):
    real = Path.replace

    def moving(source, target):
        if not (root / "pupils.csv").exists():
            raise Killed
        return real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", moving)
        patch.setattr(Folder, "settle", lambda _: None)
        with pytest.raises(Killed):
            restore_backup(Folder(root), saved, "backup.zip")


def test_a_pupil_added_after_a_killed_restore_is_kept(folder, saved, monkeypatch):
    kill_once_the_pupils_are_moved_aside(folder.root, saved, monkeypatch)
    add_pupil(folder, Pupil("", "Zoé"))
    assert names(Folder(folder.root)) == {"Léa", "Tom", "Zoé"}


def test_a_program_that_was_running_never_reads_half_a_restore(folder, saved, monkeypatch):
    kill_once_the_pupils_are_moved_aside(folder.root, saved, monkeypatch)
    assert names(folder) == {"Léa", "Tom"}


def test_a_restore_that_an_earlier_release_left_half_done_is_finished(folder, saved):
    unpack(saved, "backup.zip", folder.root / "restoring", 1)
    (folder.root / "pupils.csv").unlink()
    assert names(Folder(folder.root)) == {"Léa"}
    assert len(list(folder.root.glob("answers/*"))) == 1
    assert not (folder.root / "restoring").exists()


def test_a_restore_leaves_nothing_of_files_that_were_read_only(folder, saved, monkeypatch):
    real = shutil.rmtree

    def as_on_windows(root):
        if not all(path.stat().st_mode & 0o200 for path in root.rglob("*")):
            raise PermissionError(errno.EACCES, "read-only")
        real(root)

    monkeypatch.setattr(shutil, "rmtree", as_on_windows)
    next(folder.root.glob("answers/*")).chmod(0o400)
    restore_backup(folder, saved, "backup.zip")
    assert not (folder.root / "unpacking").exists()
