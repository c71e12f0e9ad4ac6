"""These mount a small disk. Where Linux does not allow that, they fail."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from benchmarks.crashes import play
from benchmarks.crashes.jobs import JOBS, OLD_FOLDER, PASSWORD
from benchmarks.crashes.small_disk import filled, make_read_only, on_small_disk
from benchmarks.crashes.trials import with_full_disks
from benchmarks.crashes.verdicts import files_holding, sound_records
from benchmarks.harness import YAMS, Child, Server
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.storage.folder import STORE_FILE, Folder
from trainer_app.records.upkeep.backup import read_backup, side_files
from trainer_app.records.upkeep.kept_backups import kept_backups

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="A small disk needs Linux.")


def yams(root, *words):
    done = subprocess.run([*YAMS, *words, "--data", root, "--json"], capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def server_of(root):
    """Its own messages go to a disk that has room."""
    server = Server(root)
    server.log = root.parents[1] / "server.log"
    return server


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*.*") if path.suffix != ".lock"}


def test_play_on_a_full_disk_loses_and_doubles_nothing(tmp_path):
    assert play.run(tmp_path, play.kill_storage, "full disk", 20) > 0


@pytest.mark.parametrize("job", JOBS)
def test_a_job_on_a_full_disk_is_whole_or_refused(tmp_path, school, job):
    assert on_small_disk(with_full_disks, tmp_path, school, job, 5)["done"]


def erase_with_little_room(disk, school, is_served):
    root = shutil.copytree(school.root, disk / "data")
    with ExitStack() as held:
        if is_served:
            held.enter_context(server_of(root))
        with filled(disk, 64_000):
            yams(root, "pupil", "erase", school.first.id, "--yes")
            # A stale cell may stay in the store until there is room to write it again.
            assert set(files_holding(root, school.first)) <= {root / STORE_FILE}
            assert school.first.id not in str(yams(root, "pupil", "list"))
    assert sound_records(root)
    assert files_holding(root, school.first) == []
    [kept] = kept_backups(Folder(root))
    assert len(all_pupils(read_backup(kept.path, "").records)) == 3


@pytest.mark.parametrize("is_served", [False, True])
def test_erasing_works_on_a_nearly_full_disk_and_keeps_the_backup(tmp_path, school, is_served):
    on_small_disk(erase_with_little_room, tmp_path, school, is_served)


def download_backup(disk, source, password, room, was_served):
    root = shutil.copytree(source, disk / "data")
    if was_served:  # The log and its index are gone, but the store still asks for them.
        with closing(Folder(root)) as folder:
            folder.serve_many()
            raw = folder.path.read_bytes()
        folder.path.write_bytes(raw)
    with filled(disk, room), server_of(root) as server:
        teacher = Child(server.port)
        teacher.request("POST", "/yams/teacher/sign-in", urlencode({"password": password}).encode())
        status, raw = teacher.request("GET", "/yams/teacher/backup.zip")
    assert status == 200
    assert "Traceback" not in server.log.read_text()
    records = read_backup(raw, "").records
    return len(all_pupils(records)), set(side_files(records))


@pytest.mark.parametrize(("room", "was_served"), [(0, False), (0, True), (20_000, False)])
def test_on_a_full_disk_the_teacher_signs_in_and_gets_a_backup(tmp_path, school, room, was_served):
    assert on_small_disk(download_backup, tmp_path, school.root, PASSWORD, room, was_served)[0] == 4


def test_a_full_disk_still_gives_a_backup_of_a_folder_of_format_1(tmp_path):
    pupils, files = on_small_disk(download_backup, tmp_path, OLD_FOLDER, "correct horse", 0, False)
    assert (pupils, "rules/house-wn7nk.toml" in files) == (6, True)


def report_unwritable(disk, source, is_read_only):
    before = contents(root := shutil.copytree(source, disk / "data"))
    if is_read_only:
        make_read_only(disk)
        report = yams(root, "report")
    else:
        with filled(disk, 0):
            report = yams(root, "report")
    assert contents(root) == before
    return report["pupils"]


@pytest.mark.parametrize("is_read_only", [False, True])
def test_a_folder_that_cannot_be_written_is_read_and_untouched(tmp_path, school, is_read_only):
    for source, count in ((OLD_FOLDER, 6), (school.root, 4)):
        pupils = on_small_disk(report_unwritable, tmp_path, source, is_read_only)
        assert [pupil["questions"] > 0 for pupil in pupils] == [True] * count
