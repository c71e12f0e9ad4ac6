import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice

import pytest

from benchmarks.harness import Child, Server
from tests.trainer_app.spaces_on_disk import fill, new_space
from trainer_app.language.translation import words_in
from trainer_app.records.school import access
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.upkeep.backup import read_backup

WORDS = words_in("fr")
DAMAGE = {
    "noise": lambda space: space.path.write_bytes(b"noise" * 1000),
    "emptied": lambda space: space.path.write_bytes(b""),
    "cut short": lambda space: space.path.write_bytes(space.path.read_bytes()[:10_000]),
    "missing": lambda space: space.path.unlink(),
    "a folder": lambda space: (space.path.unlink(), space.path.mkdir()),
    "newer": lambda space: space.rows("PRAGMA user_version = 99"),
    "a lost table": lambda space: space.rows("DROP TABLE sign_ins"),
    "bad settings": lambda space: space.add("settings", [("terms", "5")], "REPLACE"),
}


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return open_directory(tmp_path_factory.mktemp("server") / "root", may_create=True)


@pytest.fixture(scope="module")
def port(directory):
    with Server(directory.root) as server:
        yield server.port
    assert "Traceback" not in server.log.read_text()


def link_in(space):
    return access.link_of(space, all_pupils(space)[0].id)


def signed_in(port, cookie):
    browser = Child(port, "/health")
    browser.cookie = f"yams={cookie}"
    return browser


def plays(port, space):
    child = Child(port, link_in(space))
    child.send("start")
    return child.move(do="roll")["move"] > 0


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_space_says_so_and_another_plays_on(directory, port, damage):
    space = new_space(directory)
    cookie = access.sign_in(space, "", all_pupils(space)[0].id)
    space.close()
    DAMAGE[damage](space)
    reply = signed_in(port, cookie).send("start")
    assert reply["status"] == 507
    assert str(directory.root) not in reply["error"]
    assert plays(port, new_space(directory))
    assert Child(port, "/health").request("GET", "/health")[0] == 200


def test_a_locked_space_holds_few_threads_however_many_ask_for_it(directory, port):
    locked, other = new_space(directory), new_space(directory)
    link, cookie = link_in(locked), Child(port, link_in(locked)).cookie.removeprefix("yams=")
    with closing(sqlite3.connect(locked.path)) as db, ThreadPoolExecutor(100) as crowd:
        db.execute("BEGIN IMMEDIATE")
        moves = [crowd.submit(signed_in(port, cookie).send, "start") for _ in range(50)]
        scans = [crowd.submit(signed_in(port, "").request, "GET", link) for _ in range(50)]
        refused = [scan.result()[0] for scan in islice(as_completed(scans), 40)]
        assert plays(port, other)
        assert (set(refused), any(move.done() for move in moves)) == ({507}, False)
        db.rollback()
    assert plays(port, locked)


def test_in_a_full_space_the_child_is_told_and_the_teacher_gets_a_backup(directory, port):
    large = fill(space := new_space(directory))
    child = Child(port, link_in(space))
    assert child.send("start") == {"status": 507, "error": WORDS("size.tell_the_teacher")}
    teacher = signed_in(port, access.sign_in_teacher(space, ""))
    backup = read_backup(teacher.request("GET", "/yams/teacher/backup.zip")[1], "")
    assert all_pupils(backup.records) == all_pupils(space)
    large.unlink()
    assert child.send("start")["screen"] == "game"
