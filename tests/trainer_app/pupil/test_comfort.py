from dataclasses import replace

import pytest

from exercises.messages import YamsError
from exercises.play.fluency import CheckTime
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.school import access
from trainer_app.records.school.comfort import Comfort
from trainer_app.records.school.password import store_password
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.school.set_up import SetUp


def test_a_parent_switches_one_comfort_and_the_others_stay(sit, folder):
    child = sit(comfort=frozenset({Comfort.NO_MOTION}), check_time=CheckTime.NO_CLOCK)
    view = child.send("options", comfort={"large_text": True})
    assert (view["comfort"], view["news"]["settings"]["checkTime"]) == (
        ["large_text", "no_motion"],
        "no_clock",
    )
    child.send("options", comfort={"no_motion": False})
    wanted = replace(child.pupil, comfort=frozenset({Comfort.LARGE_TEXT}))
    assert get_pupil(folder, child.pupil.id) == wanted
    for action in ("start", "practise", "progress", "home"):
        assert child.send(action)["comfort"] == ["large_text"]


@pytest.mark.parametrize("asked", [{"louder": True}, {"large_text": "no"}, ["large_text"], None])
def test_a_comfort_that_is_not_one_is_refused(sit, folder, asked):
    child = sit()
    with pytest.raises(YamsError):
        child.send("options", comfort=asked)
    assert get_pupil(folder, child.pupil.id) == child.pupil


def test_at_school_only_the_teacher_sets_comfort(sit, monkeypatch):
    child = sit()
    monkeypatch.setattr(type(child.host), "set_up", SetUp.CLASSROOM)
    with pytest.raises(YamsError, match="school_decides"):
        child.send("options", comfort={"large_text": True})
    assert child.send("home")["comfort"] == []


def test_in_a_shared_game_comfort_follows_the_turn(sit, folder):
    child = sit(level="cp", comfort=frozenset({Comfort.DIGIT_DICE}))
    tom = add_pupil(folder, Pupil("", "Tom", level="cp", comfort=frozenset({Comfort.LARGE_TEXT})))
    child.send("start", friends=[tom.id])
    seen = set()
    while not child.view["end"]:
        seen.add((child.view["answerer"], *child.view["comfort"]))
        child.move(**child.next_move())
    assert seen == {(0, "digit_dice"), (1, "large_text")}


def test_asking_who_is_listed_signs_nobody_out(folder):
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    add_pupil(folder, Pupil("", "Tom"))
    assert [pupil["name"] for pupil in child.send("who")["pupils"]] == ["Léa", "Tom"]
    assert child.send("resume")["screen"] == "home"
    store_password(folder, {})
    child.cookie = access.sign_in_teacher(folder, child.cookie)
    child.send("who")
    assert access.is_teacher(folder, child.cookie)


def test_the_list_is_read_aloud_once_half_of_it_needs_that_and_tells_nobodys_setting(folder):
    child = Sitting(folder, add_pupil(folder, Pupil("", "Léa", level="ce2")))
    add_pupil(folder, Pupil("", "Tom", level="ce2"))
    add_pupil(folder, Pupil("", "Zoé", level="cp"))
    assert not child.send("who")["readAloud"]
    add_pupil(folder, Pupil("", "Max", level="ce2", read_aloud=True))
    assert child.send("who")["readAloud"]
    assert all(set(one) == {"id", "name", "picture", "class"} for one in child.view["pupils"])
