"""The store goes, or is spoilt, under a running server."""

import pytest

from benchmarks.harness import Child
from tests.trainer_app.teacher.sign_in.test_access import PASSWORD, sign_in
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.records.school.access import link_of
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder

TEACHERS_ROUTES = [
    ("GET", "/yams/teacher/backup.zip"),
    ("POST", "/yams/teacher/sign-in"),
    ("POST", "/yams/teacher/marks"),
    ("POST", "/yams/teacher/grades"),
    ("POST", "/yams/teacher/quit"),
]


def lose_the_store(folder, is_damaged):
    folder.close()
    for file in folder.root.glob("yams.sqlite3*"):
        file.rename(folder.root.parent / file.name)
    if is_damaged:
        folder.path.write_bytes(b"not a database" * 1000)


def test_everyone_is_told_in_their_language_and_no_new_store_is_made(server, folder):
    set_password(folder, PASSWORD)
    change_settings(folder, language="en")
    link = link_of(folder, add_pupil(folder, Pupil("", "Lea", language="en")).id)
    child, teacher = Child(server.port, link), Child(server.port)
    child.send("start")
    assert sign_in(teacher) == 200
    told = "Yams cannot find your games just now. Tell a grown-up."
    for is_damaged in (False, True):
        lose_the_store(folder, is_damaged)
        assert child.move(do="roll") == child.send("resume") == {"status": 507, "error": told}
        for path in (link, "/yams/mine/hand-in.json"):
            assert told in child.request("GET", path)[1].decode()
        for route in TEACHERS_ROUTES:
            status, page = teacher.request(*route)
            assert status >= 400
            assert f"yams.sqlite3 is {'damaged' if is_damaged else 'missing'}" in page.decode()
        assert teacher.request("PUT", "/_stcore/upload_file/a/b", b"x")[0] == 403
        assert teacher.request("GET", "/health")[0] == 503
        assert folder.path.exists() is is_damaged


@pytest.mark.parametrize(("is_damaged", "cause"), [(False, "a disparu"), (True, "est endommagée")])
def test_the_teachers_page_says_what_to_do_and_offers_no_new_password(folder, is_damaged, cause):
    set_password(folder, PASSWORD)
    lose_the_store(folder, is_damaged)
    page = shown(opened(Folder(folder.root), "today"))
    assert (cause in page, "relancez Yams" in page) == (True, True)
    assert ("<form" in page, "yams check" in page) == (False, False)
