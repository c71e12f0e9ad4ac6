import os

import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.spaces_on_disk import fill, new_space
from trainer_app.records.answers.history import count_answers
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.waiting_files import count_waiting, receive_file
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage.folder import Folder, Scratch
from trainer_app.records.storage.side_files import size_warning, stage_file
from trainer_app.records.storage.store import StorageError
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.kept_backups import kept_backups
from trainer_app.records.upkeep.restoring import restore_backup

NO_ROOM = r"size\.no_room"


@pytest.fixture
def space(tmp_path):
    return new_space(open_directory(tmp_path / "root", may_create=True))


def test_a_laptop_has_no_limit_and_a_space_is_warned_before_its_own(folder, space):
    assert (folder.size_limit, size_warning(folder), size_warning(space)) == (None, None, None)
    fill(space, 0.85)
    assert size_warning(space).key == "size.nearly_full"
    fill(space)
    assert size_warning(space).key == "size.full"


@pytest.mark.parametrize("place", ["backups", "set-aside", "rules", "answers"])
def test_every_kind_of_file_counts(space, place):
    before = space.size()
    (space.root / place).mkdir(exist_ok=True)
    (space.root / place / "one").write_bytes(bytes(50_000))
    assert space.size() == before + 50_000


def test_a_full_space_takes_no_work_and_loses_none_until_an_erasure_makes_room(space):
    [lea], tom = all_pupils(space), add_pupil(space, Pupil("", "Tom"))
    Table(space, tom).answer(40)
    Table(space, lea).answer(2)
    full = Folder(space.root)
    full.size_limit = full.size()
    with pytest.raises(StorageError, match=NO_ROOM):
        Table(full, lea).answer(1)
    with pytest.raises(StorageError, match=NO_ROOM):
        stage_file(full, "rules/ours.toml", b"name = 'Ours'")
    [refusal] = receive_file(full, hand_in_file(full, lea), "Léa.json")
    assert (refusal.key, count_waiting(full)) == ("size.no_room", 0)
    assert count_answers(read_backup(make_backup(full), "").records, lea.id) == 2
    erase_pupils(full, [tom.id])
    Table(full, lea).answer(1)
    assert count_answers(full, lea.id) == 3


def test_a_backup_that_would_not_fit_changes_nothing(space):
    laptop = Scratch()
    zoe = add_pupil(laptop, Pupil("", "Zoé"))
    laptop.add("grades", [(zoe.id, "1", "{}", os.urandom(500_000).hex())])
    space.size_limit = space.size() + 1_200_000
    with pytest.raises(StorageError, match=NO_ROOM):
        restore_backup(space, read_backup(make_backup(laptop), "", is_checked=False))
    assert ([pupil.name for pupil in all_pupils(space)], kept_backups(space)) == (["Léa"], [])
