import io
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from exercises.messages import YamsError
from tests.trainer_app.spaces.hosted import PASSWORD
from trainer_app.records.school.password import is_password
from trainer_app.records.school.settings import read_settings
from trainer_app.records.spaces.accounts import (
    accounts_of,
    add_account,
    find_account,
    remove_account,
)
from trainer_app.records.spaces.directory import Directory, open_directory
from trainer_app.records.spaces.invitations import invite
from trainer_app.records.storage.folder import Folder


def key_of(link):
    return link.partition("key=")[2]


@pytest.fixture
def typed(monkeypatch):
    return lambda text: monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))
    )


def test_teachers_at_once_get_no_more_uses_and_no_name_twice(directory):
    key = key_of(invite(directory, uses=3))

    def join(name):
        try:
            return add_account(Directory(directory.root), name, PASSWORD, key).id
        except YamsError:
            return None

    with ThreadPoolExecutor(8) as pool:
        joined = list(filter(None, pool.map(join, ["a", "A", "b", "B", "c", "d", "e", "f"])))
    assert len(joined) == len(set(joined)) == len(directory.spaces()) == 3


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "a\x1b[31m", "\u200b"])
def test_a_name_that_cannot_be_shown_is_refused_and_makes_no_space(directory, name):
    with pytest.raises(YamsError, match="bad_name"):
        add_account(directory, name, PASSWORD)
    assert directory.spaces() == []


def test_only_the_first_teacher_removes_others_and_the_last_one_stays(directory):
    folder = directory.open(add_account(directory, "a", PASSWORD).space)
    for name in "bc":
        add_account(directory, name, PASSWORD, key_of(invite(directory, host="a")))
    for teacher, by in ("ab", "cb"):
        with pytest.raises(YamsError):
            remove_account(directory, folder, teacher, by)
    remove_account(directory, folder, "a", by="a")
    remove_account(directory, folder, "c", by="b")
    with pytest.raises(YamsError):
        remove_account(directory, folder, "b", by="b")
    assert [one.id for one in accounts_of(directory, folder.space)] == ["b"]


def test_a_deletion_that_was_cut_short_is_finished_at_the_next_command(directory):
    space = add_account(directory, "a", PASSWORD).space
    directory.place_of(space).rename(directory.place_of(f"{space}.erased"))
    assert find_account(directory, "a") is None
    open_directory(directory.root)
    assert list(directory.root.glob("spaces/*")) == []
    assert add_account(directory, "a", PASSWORD).space != space


def test_a_lost_directory_is_never_replaced_by_an_empty_one(directory, yams):
    add_account(directory, "a", PASSWORD)
    directory.path.unlink()
    assert "directory.sqlite3" in yams.error("space", "invite", "--spaces", directory.root)
    assert not directory.path.exists()


def test_the_commands_make_list_reset_and_erase_a_space(tmp_path, yams, typed):
    root = "--spaces", tmp_path / "root"
    typed(f"{PASSWORD}\n")
    made = yams.json("space", "add", "Mme Élise", *root, "--stdin")
    pupil = yams.json("pupil", "add", "Léa", "--data", made["folder"])
    assert pupil["link"].startswith(f"/join?key={made['id']}.")
    assert yams.json("space", "list", *root) == {
        "spaces": [{**made, "teachers": ["Mme Élise"], "pupils": 1}]
    }
    link = yams.json("space", "invite", *root, "--public-url", "https://school.example/")["link"]
    assert link.startswith("https://school.example/invitation?key=")
    assert yams.json("space", "invite", *root, "--withdraw") == {"withdrawn": 1}
    assert "1 to 365 days" in yams.error("space", "invite", *root, "--days", "0")
    folder = Directory(root[1]).open(made["id"])
    for command in (("space", "password", "mme élise", *root), ("password", "--data", folder.root)):
        typed(new := f"after {command[0]}")
        yams.json(*command, "--stdin")
        assert is_password(folder, new, "mme elise")
    assert "1 pupil" in yams.error("space", "erase", made["id"], *root)
    assert yams.json("space", "erase", "Mme Élise", *root, "--yes") == {"erased": made["id"]}
    assert yams.json("space", "list", *root) == {"spaces": []}


def test_a_repaired_space_keeps_its_id_and_gets_its_password_by_command(directory, yams, typed):
    space = add_account(directory, "a", PASSWORD).space
    data = "--data", directory.place_of(space)
    yams.json("pupil", "add", "Léa", *data)
    (directory.place_of(space) / "yams.sqlite3").write_bytes(b"damaged" * 999)
    assert yams.json("space", "list", "--spaces", directory.root)["spaces"][0]["pupils"] is None
    assert yams.run("check", "--repair", *data)[0] == 0
    assert not is_password(directory.open(space), PASSWORD, "a")
    typed(PASSWORD)
    yams.json("space", "password", "a", "--spaces", directory.root, "--stdin")
    assert is_password(directory.open(space), PASSWORD, "a")
    assert space in yams.json("pupil", "list", *data)["pupils"][0]["link"]


def test_a_root_and_a_data_folder_are_not_taken_for_each_other(directory, folder, yams):
    yams.json("pupil", "add", "Léa", "--data", folder.root)
    assert "already holds" in yams.error("space", "invite", "--spaces", folder.root)
    assert "many spaces" in yams.error("pupil", "add", "Léa", "--data", directory.root)
    assert "--public-url" in yams.error("serve", "--spaces", directory.root, "--host", "0.0.0.0")


@pytest.mark.parametrize("way", [[], ["--add"]])
def test_a_class_moves_between_a_laptop_and_a_space_and_each_keeps_its_own(
    directory, folder, yams, tmp_path, way
):
    account = add_account(directory, "a", PASSWORD, zone="Indian/Reunion")
    space, file = directory.open(account.space), tmp_path / "class.zip"
    old_link = yams.json("pupil", "add", "Léa", "--data", folder.root)["link"]
    for giver, taker in ((folder, space), (space, other := Folder(tmp_path / "other"))):
        yams.json("backup", "-o", file, "--data", giver.root)
        assert yams.json("restore", file, "--yes", *way, "--data", taker.root)["pupils"] == 1
    links = [
        yams.json("pupil", "list", "--data", one.root)["pupils"][0]["link"]
        for one in (space, other)
    ]
    assert links == [old_link.replace("=", f"={account.space}."), old_link]
    assert [read_settings(one).zone for one in (space, other)] == ["Indian/Reunion", ""]
    assert (is_password(space, PASSWORD, "a"), is_password(other, PASSWORD)) == (True, False)
