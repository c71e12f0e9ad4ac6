"""The pocket edition's files and its sync, on a running server."""

from http.client import HTTPConnection

import pytest

from benchmarks.harness import Child, Server
from trainer_app.pocket.site import site_files, write_site
from trainer_app.records.school.access import link_of, sign_in
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Scratch
from trainer_app.records.sync.device_side import make_request
from trainer_app.records.sync.message import LARGEST_REQUEST, Refusal


@pytest.fixture
def site(tmp_path):
    write_site(tmp_path / "site", files := site_files({"a.js": b"1" * 900}, {"app": b"1"}, {}))
    return files


def fetched(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=10)
    connection.request(method, path, headers=headers)
    return connection.getresponse()


def test_the_pocket_edition_is_served_and_offered_under_a_sub_path(folder, site, tmp_path):
    lea = add_pupil(folder, Pupil("", "Léa"))
    options = "--site", str(tmp_path / "site"), "--public-url", "https://yams.example/maths"
    with Server(folder.root, *options) as server:
        assert fetched(server, "/maths/pocket").headers["location"] == "/maths/pocket/"
        for path in site:
            reply = fetched(server, f"/maths/pocket/{path}")
            assert reply.read() == site[path]
            assert ("immutable" in reply.headers["cache-control"]) == path.startswith("files/")
            if path.endswith(".js"):
                assert reply.headers["content-type"] == "text/javascript"
        for path in ("files/none.js", "../data/yams.sqlite3", "%2e%2e/data/yams.sqlite3"):
            assert fetched(server, f"/maths/pocket/{path}").status in (400, 404)

        too_long = {"content-length": str(LARGEST_REQUEST + 1)}
        assert fetched(server, "/maths/yams/sync", "POST", **too_long).status == 413
        child = Child(server.port, link_of(folder, lea.id), base="/maths")
        assert child.send("home")["offersOffline"]
        assert child.request("POST", "/yams/sync", b"[" * 900_000)[0] == 400
        assert child.request("POST", "/yams/sync", make_request(Scratch(), lea.id)[1])[0] == 200
    assert "Traceback" not in server.log.read_text()


def test_a_classrooms_tablet_is_offered_no_pocket_edition_and_gets_no_card(folder, site, tmp_path):
    lea = add_pupil(folder, Pupil("", "Léa"))
    options = "--site", str(tmp_path / "site"), "--classroom", "--host", "127.0.0.1"
    with Server(folder.root, *options) as server:
        child = Child(server.port)
        child.cookie = f"yams={sign_in(folder, '', lea.id)}"
        assert not child.send("home")["offersOffline"]
        reply = child.request("POST", "/yams/sync", make_request(Scratch(), lea.id)[1])
        assert reply == (403, Refusal.CARD.as_reply())
