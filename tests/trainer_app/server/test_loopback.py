import json

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import Child
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture
def child(server, folder):
    return Child(server.port, link_of(folder, add_pupil(folder, Pupil("", "Léa")).id))


def test_it_listens_on_loopback_names_its_folder_and_is_alone_there(server, folder, yams):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
    assert str(folder.root) in server.log.read_text()
    assert "already running" in yams.error("serve", "--data", folder.root)
    other = folder.root.parent / "other"
    assert str(server.port) in yams.error("serve", "--data", other, "--port", server.port)


def test_a_foreign_origin_or_host_and_an_oversized_move_are_refused(server, child):
    body = b'{"action": "start"}'
    assert child.request("POST", "/yams/play", body, origin="http://127.0.0.1:1")[0] == 403
    assert child.request("POST", "/yams/play", body, host="school.invalid")[0] == 403
    assert child.request("POST", "/yams/play", body + b" " * 5000)[0] == 413
    assert child.send("resume")["screen"] == "home"
    stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with pytest.raises(InvalidStatus), connect(stream, origin="http://127.0.0.1:1"):
        pass
    with connect(stream, origin=server.url) as own:
        assert own.ping().wait(10)


def test_only_the_cookie_says_who_plays(server, folder, child):
    view = child.send("start")
    roll = {"game": view["game"], "number": 0, "do": "roll"}
    assert Child(server.port).send("move", **roll)["status"] == 403
    tom = Child(server.port, link_of(folder, add_pupil(folder, Pupil("", "Tom")).id))
    assert tom.send("move", **roll)["screen"] == "home"
    assert Child(server.port, f"/join?key={view['pupil']['id']}").send("resume")["screen"] == "who"
    assert child.send("resume")["move"] == 0
    assert child.cookie.partition("=")[2] not in str(folder.rows("SELECT * FROM sign_ins"))


def test_bad_requests_are_refused_in_french_and_change_nothing(child):
    child.send("start")
    for fields in ({"do": "fly"}, {"do": "roll", "kept": [[]]}, {"do": "answer", "typed": True}):
        assert child.move(**fields) == {
            "status": 400,
            "error": "Le jeu n’a pas compris. Recharge la page.",
        }
    for body in (b"", b"[]", b"\xff", b"[" * 4000, b'{"action": "add", "name": "\\ud800"}'):
        assert child.request("POST", "/yams/play", body)[0] == 400
    assert child.move(do="choose", box="ones")["status"] == 400
    assert child.send("resume")["move"] == 0


def test_the_server_draws_the_dice_and_the_view_holds_no_answer(folder, child):
    child.send("start")
    seed = json.loads(folder.value("SELECT journal FROM open_games"))["seed"]
    assert 9 not in child.move(do="roll", dice=[9] * 5, kept=[])["dice"]
    view = child.move(do="choose", box="chance")
    assert seed not in json.dumps(view)
    assert str(sum(view["dice"])) not in json.dumps(
        [view["question"], view["sheets"][0]], ensure_ascii=False
    ).replace(str(view["dice"]), "").replace(view["question"]["equation"], "")
