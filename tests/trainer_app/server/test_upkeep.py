import os
import time
from contextvars import copy_context
from datetime import timedelta

from tests.trainer_app.spaces_on_disk import fill, new_space
from trainer_app.language.translation import words_in
from trainer_app.records.intake.hand_in_file import Delivery
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage import times
from trainer_app.records.storage.side_files import take_notices
from trainer_app.records.upkeep.backup import make_backup
from trainer_app.records.upkeep.check import unswept
from trainer_app.records.upkeep.kept_backups import BEFORE_RESTORE, DAILY, keep, kept_backups
from trainer_app.server.tidying import STALE_SECONDS, clear_leftovers
from trainer_app.server.upkeep import Upkeep
from trainer_app.web.address import Address
from trainer_app.web.sites import many_spaces
from trainer_app.workers.pool import POOL


def test_only_our_own_scratch_folders_are_cleared_and_only_once_they_are_stale(tmp_path):
    stale = ["temp/yams-k2_9xw0a/tmpa1b2c3d4", "data/.k2_9xw0a.part/store"]
    others = ["temp/yams-download/Yams.exe", "temp/other-k2_9xw0a/tmpa1b2c3d4", "data/rules/store"]
    in_use = ["temp/yams-00000000/tmpa1b2c3d4", "data/.00000000.part/store"]
    long_ago = (time.time() - STALE_SECONDS - 1,) * 2
    for name in (*stale, *others, *in_use):
        (file := tmp_path / name).parent.mkdir(parents=True)
        file.touch()
        os.utime(file.parent, long_ago)
        if name not in in_use:
            os.utime(file, long_ago)
    clear_leftovers([*tmp_path.glob("temp/yams-????????"), *tmp_path.glob("data/.????????.part")])
    assert set(tmp_path.glob("*/*")) == {(tmp_path / name).parent for name in (*others, *in_use)}


def upkeep_of(directory):
    return Upkeep(many_spaces(directory, Address()), words_in("en"))


def test_spaces_that_nobody_opens_are_tidied_past_a_damaged_one(tmp_path, capsys, monkeypatch):
    directory = open_directory(tmp_path, may_create=True)
    damaged, space = sorted((new_space(directory) for _ in range(2)), key=lambda one: one.space)
    damaged.path.write_bytes(b"no store")
    [lea] = all_pupils(space)
    old = keep(space, BEFORE_RESTORE, [make_backup(space, times.now() - timedelta(40))])
    space.add(
        "corrections", [("k1", lea.id, None, "2020-01-01", Delivery("", "", "", []).packed())]
    )
    space.add("histories (pupil)", [("erased",)])
    space.close()

    (upkeep := upkeep_of(directory)).tidy_all()
    assert ([one.kind for one in kept_backups(space)], old.exists()) == ([DAILY], False)
    assert (space.rows("SELECT * FROM corrections"), unswept(space)) == ([], [])
    assert (upkeep.sites.in_use(), capsys.readouterr().err.count(damaged.space)) == ([], 1)

    upkeep.tidy_all()
    tidied = []
    monkeypatch.setattr(POOL, "run", lambda _, job: tidied.append(job.call.args[0]))
    upkeep.tidy_all()
    assert space.root not in tidied
    add_pupil(space, Pupil("", "Tom"))
    upkeep.tidy_all()
    assert space.root in tidied


def test_the_teacher_is_warned_once_of_a_space_that_is_nearly_full(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer_app.server.upkeep.SPACE_CATCH_UP_SECONDS", 0)
    directory = open_directory(tmp_path, may_create=True)
    space, upkeep, told = new_space(directory), upkeep_of(directory), []
    copy_context().run(upkeep.sites.of, space.space)
    for share in (0.5, 0.85, 0.86, 1):
        fill(space, share)
        copy_context().run(upkeep.catch_up_all)
        told.append([notice.key for notice in take_notices(space)])
    assert told == [[], ["size.nearly_full"], [], ["size.full"]]
