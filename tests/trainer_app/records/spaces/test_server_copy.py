import shutil
from contextlib import closing

import pytest
from filelock import FileLock

from tests.trainer_app.records.playing import Table
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.spaces import server_copy
from trainer_app.records.spaces.accounts import add_account, get_account
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.upkeep import erasing
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.opening import open_folder


class School:
    """Two spaces that are being served, with a pupil each."""

    def __init__(self, place, yams):
        self.yams, self.copy = yams, place / "copy"
        self.directory = open_directory(place / "root", may_create=True)
        self.one, self.other = self.add("cp", "Zéphyrine"), self.add("ce1", "Tom")

    def add(self, teacher, pupil):
        folder = self.directory.open(add_account(self.directory, teacher, "une craie bleue").space)
        folder.serve_many()
        add_pupil(folder, Pupil("", pupil, rules="yams-mini"))
        return folder

    def command(self, target=None):
        return "space", "backup", "--spaces", self.directory.root, "-o", target or self.copy

    def back_up(self):
        return {name: ids for name, ids in self.yams.json(*self.command()).items() if ids}

    def copy_of(self, folder):
        return self.copy / "spaces" / folder.space


def files_in(place):
    return {path: path.read_bytes() for path in place.rglob("*") if path.is_file()}


@pytest.fixture
def school(tmp_path, yams):
    return School(tmp_path, yams)


def test_a_server_comes_back_with_its_accounts_cards_answers_and_rules(school, tmp_path):
    folder, [pupil] = school.one, all_pupils(school.one)
    Table(folder, pupil).finish()
    (folder.root / "set-aside").mkdir()
    (folder.root / "set-aside/remarks.csv").write_text("kept")
    assert school.back_up() == {"copied": sorted([folder.space, school.other.space])}
    assert school.copy.stat().st_mode & 0o077 == 0

    directory = open_directory(shutil.copytree(school.copy, tmp_path / "again"))
    with closing(directory.open(get_account(directory, "cp").space)) as back:
        assert back.rows("SELECT * FROM teachers") == folder.rows("SELECT * FROM teachers")
        assert link_of(back, pupil.id) == link_of(folder, pupil.id)
        assert read_answers(back, pupil.id) == read_answers(folder, pupil.id) != []
        assert find_problems(back) == []
    open_folder(back.root).close()
    for name in ("pupils.csv", f"answers/{pupil.id}.csv", "set-aside/remarks.csv"):
        assert (back.root / name).read_bytes() == (folder.root / name).read_bytes()
    school.directory = directory
    assert len(school.back_up()["copied"]) == 2


def test_only_what_has_changed_is_opened_and_copied(school, monkeypatch):
    school.back_up()
    add_pupil(school.one, Pupil("", "Léa"))
    assert school.back_up() == {"copied": [school.one.space], "unchanged": [school.other.space]}
    (school.copy_of(school.other) / "yams.sqlite3").unlink()
    assert school.back_up()["copied"] == [school.other.space]
    school.one.close()
    assert school.back_up()["copied"] == [school.one.space]
    monkeypatch.setattr(server_copy.Folder, "_lend", None)
    assert list(school.back_up()) == ["unchanged"]


def spoil_a_page(path):
    with path.open("r+b") as file:
        file.seek(4096 * 6)
        file.write(b"\xff" * 4096)


def empty_the_folder(path):
    shutil.rmtree(path.parent)
    path.parent.mkdir()


@pytest.mark.parametrize(
    "harm",
    [
        spoil_a_page,
        empty_the_folder,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 500),
        lambda path: shutil.rmtree(path.parent),
    ],
)
def test_a_damaged_or_lost_space_fails_alone_and_keeps_its_last_copy(school, harm):
    school.back_up()
    good = files_in(school.copy_of(school.one))
    school.one.close()
    harm(school.one.path)
    add_pupil(school.other, Pupil("", "Léa"))
    code, out, err = school.yams.run(*school.command())
    assert (code, out) == (1, "Spaces copied: 1. Unchanged: 0. Removed: 0. Failed: 1.\n")
    assert f"The space {school.one.space} was not copied" in err
    assert files_in(school.copy_of(school.one)) == good


def test_a_damaged_directory_replaces_nothing(school):
    school.back_up()
    good = files_in(school.copy)
    with school.directory.path.open("r+b") as file:
        file.seek(4096 * 2)
        file.write(b"\xff" * 4096)
    assert "directory.sqlite3" in school.yams.error(*school.command())
    assert files_in(school.copy) == good


@pytest.mark.parametrize("is_swept", [True, False])
def test_erased_pupils_and_spaces_leave_the_copy(school, monkeypatch, is_swept):
    [pupil] = all_pupils(school.one)
    Table(school.one, pupil).finish()
    traces = ["Zéphyrine", "Tom", school.other.space, read_answers(school.one, pupil.id)[0].id]

    def found():
        held = b"".join(files_in(school.copy).values())
        return [trace for trace in traces if trace.encode() in held]

    school.back_up()
    open_folder(school.copy_of(school.one)).close()  # Someone looks, which writes the CSV files.
    assert found() == traces
    if not is_swept:
        monkeypatch.setattr(erasing, "_sweep", lambda _: None)
    erasing.erase_pupils(school.one, [pupil.id])
    school.directory.erase(school.other.space)
    assert school.back_up() == {"copied": [school.one.space], "removed": [school.other.space]}
    assert found() == []


def test_a_folder_that_is_not_this_servers_copy_is_left_alone(school, tmp_path):
    school.back_up()
    good, root = files_in(school.copy), school.directory.root
    with FileLock(school.copy / "copy.lock"):
        assert "under way" in school.yams.error(*school.command())
    assert "a server’s data" in school.yams.error(*school.command(root / "copy"))
    assert "something other" in school.yams.error(*school.command(tmp_path))
    assert "server.id" in school.yams.error(*school.command(root.parent / "copy/server.id"))

    (root / "server.lock").touch()
    swapped = ("space", "backup", "--spaces", school.copy, "-o", root)
    assert "a server’s data" in school.yams.error(*swapped)

    school.directory = open_directory(tmp_path / "new", may_create=True)
    assert "something other" in school.yams.error(*school.command())
    assert files_in(school.copy) == good
