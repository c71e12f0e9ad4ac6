import io
import json
import zipfile
from base64 import b64decode, b64encode
from datetime import timedelta

import pytest

from exercises.messages import YamsError
from tests.trainer_app.pupil.sitting import PocketSitting, contents, traces
from tests.trainer_app.pupil.travelling import finish, pass_stages
from trainer_app.content import journey
from trainer_app.pupil.replying import respond
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.links.contents import ChildLink
from trainer_app.records.links.kept import latest_for
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.challenges import start_challenge
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.school.rule_sets import rules_of
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

SITE = "https://school.example/yams/"


@pytest.fixture
def device(tmp_path):
    def with_a_player(name):
        folder = Folder(tmp_path / name, is_shared=False)
        return PocketSitting(folder, add_pupil(folder, Pupil("", name, level="cp")))

    return with_a_player


@pytest.fixture
def from_school(folder, tmp_path):
    """A pupil whose family has opened both links: two games and a challenge to play."""
    pupil = add_pupil(folder, Pupil("", "Léa", level="cp"))
    assign(folder, [pupil.id], [Task(2)], times.now().date() + timedelta(3))
    start_challenge(folder, [pupil], rules_of(folder, pupil))
    home = Folder(tmp_path / "home", is_shared=False)
    for link in (child_link(folder, pupil, SITE), homework_link(folder, "", SITE)):
        open_link(home, link)
    return PocketSitting(home, pupil)


def answer(child, count=1):
    child.send("start")
    wanted = len(child.rows) + count
    while len(child.rows) < wanted:
        child.move(**child.next_move())


def load(child, copy):
    return child.send("load-copy", name=copy["name"], base64=copy["base64"])


def moved(child, to):
    """The same child, sitting at another device that has loaded their copy."""
    load(to, child.send("save-copy"))
    return PocketSitting(to.folder, child.pupil)


def test_a_sisters_link_signs_her_in_and_leaves_her_brothers_game_alone(device, folder):
    tom, lea = device("Tom"), add_pupil(folder, Pupil("", "Léa", language="de"))
    answer(tom)
    assign(folder, [lea.id], [Task(2)], times.now().date())
    assert tom.send("link", text=homework_link(folder, "", SITE))["work"] == []
    body = {"action": "link", "as": tom.pupil.id, "text": child_link(folder, lea, SITE)}
    home = respond(tom.host, tom.cookie, json.dumps(body).encode()).table
    assert (home["pupil"]["id"], home["language"], len(home["work"])) == (lea.id, "de", 1)
    assert "Léa" in home["notice"]
    assert PocketSitting(tom.folder, tom.pupil).send("resume")["screen"] == "game"


def test_there_is_news_from_an_answer_until_it_is_sent(device):
    child = device("Léa")
    assert not child.send("home")["handIn"]["hasNews"]
    answer(child)
    assert "handIn" not in child.view
    assert child.send("home")["handIn"]["hasNews"]
    stamp = child.send("hand-in")["stamp"]
    assert child.send("home")["handIn"]["hasNews"]
    child.send("sent", stamp=stamp)
    child.restart()
    assert not child.send("home")["handIn"]["hasNews"]
    answer(child)
    assert child.send("sent", stamp=stamp)["hasNews"]


def test_a_damaged_note_of_what_was_sent_only_asks_to_send_again(device):
    child = device("Léa")
    answer(child)
    child.send("sent", stamp="{")
    assert child.send("home")["handIn"]["hasNews"]


def test_the_hand_in_file_holds_one_childs_answers_and_games(device):
    child = device("Léa <b>")
    answer(PocketSitting(child.folder, add_pupil(child.folder, Pupil("", "Tom"))))
    child.send("start")
    assert child.finish_game()["handIn"]["hasNews"]
    file = child.send("hand-in")
    [delivery] = read_deliveries(file["text"].encode(), file["name"])
    assert (delivery.sender, list(delivery.rows), len(delivery.games)) == (
        child.pupil.id,
        child.rows,
        1,
    )
    assert file["name"].endswith(f"-Léa-b-{times.now().date()}.txt")


@pytest.mark.parametrize(
    "action", ["link", "save-copy", "load-copy", "hand-in", "downloaded", "sent", "remove"]
)
def test_a_server_refuses_what_only_the_pocket_edition_does(sit, action):
    child = sit()
    body = {"action": action, "text": "", "name": "", "base64": "", "stamp": ""}
    reply = respond(child.host, child.cookie, json.dumps(body).encode())
    assert (reply.status, reply.table) == (400, {"error": child.host.words("error.bad_request")})
    assert "handIn" not in child.send("home")


def test_a_copy_adds_to_a_device_and_a_second_load_adds_nothing(device, from_school):
    lea, tom = from_school, device("Tom")
    lea.send("options", language="de")
    lea.send("start")
    lea.finish_game()
    answer(lea, 2)
    answer(tom)
    toms_rows, game = tom.rows, lea.view
    there = moved(lea, tom)
    assert [pupil.name for pupil in all_pupils(tom.folder)] == ["Léa", "Tom"]
    assert (there.rows, tom.rows) == (lea.rows, toms_rows)
    assert there.send("resume") == game
    assert [(task["done"], task["count"]) for task in there.send("home")["work"]] == [(1, 2)]
    before = contents(tom.folder)
    load(tom, lea.send("save-copy"))
    assert contents(tom.folder) == before


def test_a_game_follows_the_child_there_and_back(device):
    here = device("Léa")
    answer(here)
    old_copy = here.send("save-copy")
    there = moved(here, device("Tom"))
    answer(there)
    game = there.view
    load(here, there.send("save-copy"))
    assert here.send("resume")["move"] == game["move"]
    there.send("resume")
    there.finish_game()
    load(here, there.send("save-copy"))
    assert load(here, old_copy)["open"] == {}
    assert here.rows == there.rows
    assert len(read_games(here.folder, here.pupil.id)) == 1


def test_answers_given_on_both_devices_all_stay(device, monkeypatch):
    here = device("Léa")
    answer(here)
    there = moved(here, device("Tom"))
    answer(there, 2)
    later = times.now() + timedelta(minutes=1)
    monkeypatch.setattr(times, "now", lambda: later)
    answer(here)
    game = here.view
    load(here, there.send("save-copy"))
    assert len(here.rows) == 4
    assert here.send("resume")["move"] == game["move"]


def test_a_challenge_begun_on_one_device_does_not_wait_on_the_other(device, from_school):
    here = from_school
    there = moved(here, device("Tom"))
    assert there.send("home")["hasChallenge"]
    there.send("challenge")
    assert not load(here, there.send("save-copy"))["hasChallenge"]


def with_member(raw, name, content):
    packed, source = io.BytesIO(), zipfile.ZipFile(io.BytesIO(raw))
    with zipfile.ZipFile(packed, "w") as archive:
        for member in {*source.namelist(), name}:
            archive.writestr(member, content if member == name else source.read(member))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda raw: b"", "error.not_a_backup"),
        (lambda raw: raw[:-30], "error.not_a_backup"),
        (lambda raw: with_member(raw, "yams.sqlite3", "?"), "error.not_a_backup"),
        (lambda raw: with_member(raw, "format.json", '{"format": 99}'), "error.newer_file"),
    ],
)
def test_a_bad_copy_is_refused_and_changes_nothing(device, spoil, key):
    lea, tom = device("Léa"), device("Tom")
    answer(lea)
    raw, before = spoil(b64decode(lea.send("save-copy")["base64"])), contents(tom.folder)
    with pytest.raises(YamsError) as refusal:
        load(tom, {"name": "copy.zip", "base64": b64encode(raw).decode()})
    assert (refusal.value.message.key, contents(tom.folder)) == (key, before)


def test_a_removed_player_leaves_no_trace_and_a_brother_keeps_everything(from_school):
    lea, home = from_school, from_school.folder
    tom = PocketSitting(home, add_pupil(home, Pupil("", "Tom", level="cp")))
    answer(tom, 2)
    answer(lea, 3)
    assert "3 réponses" in (lines := lea.send("removal")["lines"])[0]
    assert "pas encore été envoyée" in lines[1]
    assert len(tom.send("removal")["lines"]) == 2
    lea.send("sent", stamp=lea.send("hand-in")["stamp"])
    assert len(lea.send("removal")["lines"]) == 2

    view = lea.send("remove", typed=" Effacer ")
    assert [pupil["name"] for pupil in view["pupils"]] == ["Tom"]
    assert lea.pupil.id.encode() not in traces(home)
    assert "Léa".encode() not in traces(home)
    assert latest_for(home, lea.pupil, ChildLink) is None
    assert (len(tom.rows), tom.send("resume")["screen"]) == (2, "game")


@pytest.mark.parametrize("fields", [{"typed": ""}, {"typed": "effacer", "as": "pother"}])
def test_nobody_is_removed_without_the_word_or_from_another_childs_tab(from_school, fields):
    before = contents(from_school.folder)
    with pytest.raises(YamsError):
        from_school.send("remove", **fields)
    assert contents(from_school.folder) == before


def test_a_childs_link_opens_the_journey_as_far_as_at_school(device, folder):
    path, home = list(journey().stages), device("Tom")
    lea = PocketSitting(folder, add_pupil(folder, Pupil("", "Léa", level="cp")))
    pass_stages(lea, path[:19])
    open_link(home.folder, child_link(folder, lea.pupil, SITE))
    at_home = PocketSitting(home.folder, lea.pupil)
    view = at_home.send("journey")
    stages = [stage for land in view["lands"] for stage in land["stages"]]
    assert [stage["id"] for stage in stages if stage["isOpen"]] == path[:20]
    assert (view["chosen"]["id"], view["crowns"]) == (path[19], 0)
    at_home.send("stage")
    finish(at_home)
    assert at_home.send("journey")["chosen"]["id"] == path[20]
    assert moved(at_home, device("Zoé")).send("journey")["chosen"]["id"] == path[20]
    assert home.send("journey")["chosen"]["id"] == path[0]
