import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.harness import Child
from exercises.messages import YamsError
from exercises.play.projection import after_steps, taken_back
from exercises.questions.calculations import add, complete, find_factor, multiply, subtract
from exercises.topics.catalogue import topics_at
from tests.trainer_app.teacher.sign_in.test_access import PASSWORD, sign_in
from trainer_app.board_files import board_files
from trainer_app.content import levels
from trainer_app.language.translation import words_in
from trainer_app.projector.address import game_address, list_address, projection_at, topic_address
from trainer_app.projector.view import projector_view
from trainer_app.records.school.password import set_password
from trainer_app.web.replies import MAX_BODY_BYTES

CE1 = levels()["ce1"]


def begun(folder, address):
    return projection_at(folder, dict(parse_qsl(urlsplit(address).query), seed="a"))


def played(projection):
    """Each state with its view and the steps so far, using every roll and the first empty box."""
    steps = ""
    while True:
        view = projector_view(projection, words_in("fr"))
        yield projection, view, steps
        if view["end"]:
            return
        step = "n"
        if view["isDeciding"] and view["mayRoll"]:
            step = "r01" if view["dice"] else "r"
        elif view["isDeciding"]:
            step = f"c{len(view['sheets'][view['active']]['written'])}"
        projection, steps = after_steps(projection, step), steps + step


@pytest.mark.parametrize("has_robot", [True, False])
@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_a_whole_game_shows_slates_then_picture_then_answer(folder, level, has_robot):
    start = begun(folder, game_address(level, level.rules, has_robot))
    states = list(played(start))
    asked = [(state.activity.asking, view) for state, view, _ in states if view["question"]]
    for (asking, slates), (_, picture), (_, answer) in zip(*[iter(asked)] * 3, strict=True):
        assert (slates["question"]["help"], slates["answer"], picture["answer"]) == (None,) * 3
        assert picture["question"]["help"]["drawing"]
        assert answer["answer"] == asking.question.answer
        if (claimed := asking.question.claimed) is not None:
            assert ("raison" in answer["question"]["help"]["text"]) == (claimed == answer["answer"])
    last, view, steps = states[-1]
    totals = [sheet.total for sheet in last.activity.game.sheets]
    assert last.activity.game.is_over
    assert [sheet["total"] for sheet in view["sheets"]] == totals
    assert view["end"].startswith(view["players"][totals.index(max(totals))]["name"])
    assert after_steps(start, steps) == last
    assert len(steps) < MAX_BODY_BYTES / 2


@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_every_topic_gives_a_round_of_questions_of_three_steps(folder, level):
    for topic in topics_at(level, level.switches):
        *_, (_, _, steps) = played(begun(folder, topic_address(level, topic.id)))
        assert steps == "nnn" * topic.round_length, topic.id


def test_an_address_carries_each_kind_of_calculation(folder):
    listed = [add(8, 5), multiply(7, 8), subtract(63, 48), complete(7, 10), find_factor(4, 12)]
    states = played(begun(folder, list_address(CE1, listed)))
    asked = {one.activity.asking.question.calculation for one, view, _ in states if view["answer"]}
    assert asked == set(listed)


@pytest.mark.parametrize(
    "query", ["", "level=ce1", "level=ce1&rules=gone", "level=ce1&ask=999999*999999", "topic=mixed"]
)
def test_an_address_that_leads_nowhere_is_refused(folder, query):
    with pytest.raises(YamsError):
        begun(folder, f"?{query}")


@pytest.mark.parametrize("steps", ["n", "c0", "r0", "rrrr", "rc99", "rc0r", "x", "rc0nnnc1"])
def test_a_step_out_of_turn_is_refused(folder, steps):
    with pytest.raises(YamsError):
        after_steps(begun(folder, game_address(CE1, "yams", True)), steps)


def test_any_step_but_a_roll_can_be_taken_back():
    assert [taken_back(one) for one in ("", "rr02", "rc12", "rc1n")] == [None, None, "r", "rc1"]


def test_a_childs_device_fetches_nothing_of_the_projector():
    files = board_files()
    assert not [path for path in files if "projector" in path]
    assert b"projector" not in files["board.css"] + files["catalogue.json"]


def test_the_projector_signs_the_teacher_out_and_goes_on_with_nobody_signed_in(server, folder):
    set_password(folder, PASSWORD)
    browser, address = Child(server.port), f"/{game_address(CE1, 'yams', True)}"
    move = json.dumps({"query": f"{urlsplit(address).query}&seed=a", "steps": "r"}).encode()
    for request, status in ((("GET", address), 303), (("POST", "/yams/projector", move), 200)):
        assert sign_in(browser) == 200
        teachers_cookie = browser.cookie
        assert browser.request(*request)[0] == status
        browser.cookie = teachers_cookie
        assert browser.request("GET", "/yams/teacher/list.csv?of=")[0] == 403
    assert len(json.loads(browser.request("POST", "/yams/projector", move)[1])["dice"]) == 5
    assert not [*folder.root.glob("answers/*"), *folder.root.glob("games/*")]
    assert browser.request("POST", "/yams/projector", b"[")[0] == 400
    assert browser.request("GET", "/projector?level=ce9")[0] == 400
