import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import load
from benchmarks.harness import Child, Server
from trainer_app.records.school.access import link_of, picture_code, replace_card
from trainer_app.records.school.password import has_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil
from trainer_app.web.address import Address, SetUp, checked_public_url

NEWCOMER = {"name": "Eve", "level": "ce1", "language": "fr"}


@pytest.fixture
def pupils(folder):
    return [add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--host 0.0.0.0", "yams password"),
        ("--host 0.0.0.0 --public-url https://school.invalid", "yams password"),
        ("--public-url http://school.invalid", "must be https"),
        ("--public-url school.invalid/yams", "public address like"),
        ("--public-url https://school.invalid/a?b", "public address like"),
    ],
)
def test_an_unsafe_start_is_refused_before_anything_listens(yams, folder, options, cause):
    assert cause in yams.error("serve", *options.split(), "--data", folder.root)


def test_each_set_up_accepts_its_own_names_and_origins_only():
    classroom, hosted = (
        Address("0.0.0.0"),
        Address(public_url=checked_public_url("HTTPS://School.invalid:443/yams/")),
    )
    assert (classroom.set_up, hosted.set_up, hosted.base) == (
        SetUp.CLASSROOM,
        SetUp.HOSTED,
        "/yams",
    )
    assert classroom.accepts("192.0.2.7:8501", "http://192.0.2.7:8501")
    assert hosted.accepts("school.invalid", "https://school.invalid")
    assert not classroom.accepts("other.invalid:8501", "http://other.invalid:8501")
    assert not Address().accepts("192.0.2.7:8501", None)
    assert not hosted.accepts("school.invalid", "http://school.invalid")
    assert not hosted.accepts("other.invalid", None)


def test_in_a_classroom_a_name_needs_its_code_and_guesses_hold_up_one_child_only(folder, pupils):
    lea, tom = pupils
    with Server(folder.root, "--classroom") as server:
        tablet = Child(server.port)
        assert len(tablet.send("resume")["pupils"]) == 2
        assert tablet.send("add", **NEWCOMER)["status"] == 403
        assert (
            tablet.send("pick", pupil=lea.id, code=picture_code(folder, lea.id))["screen"] == "home"
        )
        assert tablet.send("start", friends=[tom.id])["status"] == 400
        tablet.send("invite", pupil=tom.id, code=picture_code(folder, tom.id))
        assert len(tablet.send("start", friends=[tom.id])["players"]) == 2
        tablet.send("options", level="cm")
        assert get_pupil(folder, lea.id).level == "ce1"

        other = Child(server.port)
        for _ in range(3):
            assert "bonnes images" in other.send("pick", pupil=tom.id, code=[])["error"]
        assert (
            "attendre"
            in other.send("pick", pupil=tom.id, code=picture_code(folder, tom.id))["error"]
        )
        assert (
            other.send("pick", pupil=lea.id, code=picture_code(folder, lea.id))["pupil"]["name"]
            == "Léa"
        )
        assert Child(server.port, link_of(folder, tom.id)).send("resume")["pupil"]["name"] == "Tom"

        lost = link_of(folder, lea.id)
        replace_card(folder, lea.id)
        for browser in (tablet, other, Child(server.port, lost)):
            assert browser.send("resume")["screen"] == "who"
        assert Child(server.port, link_of(folder, lea.id)).send("resume")["screen"] == "game"


def test_when_hosted_a_link_opens_one_childs_pages_and_a_visitor_sees_nothing(folder, pupils):
    lea, tom = pupils
    with Server(folder.root, "--public-url", "https://school.invalid/yams") as server:
        visitor = Child(server.port, base="/yams")
        child = Child(server.port, link_of(folder, lea.id), base="/yams")
        for browser in (visitor, child):
            assert "Tom" not in json.dumps(browser.send("resume"))
            for action, fields in (
                ("add", NEWCOMER),
                ("pick", {"pupil": tom.id}),
                ("invite", {"pupil": tom.id}),
            ):
                assert (
                    browser.send(action, **fields, code=picture_code(folder, tom.id))["status"]
                    == 403
                )
            forwarded = {"x-forwarded-for": "127.0.0.1", "x-forwarded-host": "localhost"}
            assert (
                browser.request(
                    "POST",
                    "/yams/teacher/sign-in",
                    b"password=abcdefgh&again=abcdefgh",
                    **forwarded,
                )[0]
                == 403
            )
            assert browser.request("GET", f"/yams/teacher/cards.pdf?pupil={tom.id}")[0] == 403
        assert child.send("start", friends=[tom.id])["status"] == 400
        assert visitor.request("GET", "/yams/mine/hand-in.json")[0] == 403
        # A tab that was drawn for Tom, in a browser where Léa has signed in since.
        assert child.request("GET", f"/yams/mine/hand-in.json?as={tom.id}")[0] == 403
        assert (
            json.loads(child.request("GET", f"/yams/mine/hand-in.json?pupil={tom.id}")[1])["name"]
            == "Léa"
        )
        assert visitor.request("GET", "/health") == (200, b'{"status":"ok"}')
        assert (has_password(folder), len(all_pupils(folder))) == (False, 2)
        folder.path.rename(folder.root.parent / "moved")
        assert visitor.request("GET", "/health")[0] == 503
    assert "key" not in server.log.read_text()


def test_a_small_crowd_has_every_answer_stored_once(tmp_path):
    # After a browser test, Playwright's event loop is still running in this thread.
    with ThreadPoolExecutor(1) as pool:
        options = {"children": 10, "moves": 30, "pause": 0.02, "history": 0}
        outcome = pool.submit(load.run, tmp_path / "data", **options).result()
    assert (len(outcome.move_ms), all(outcome.typed.values())) == (300, True)
