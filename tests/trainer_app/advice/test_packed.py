import subprocess
import sys
from dataclasses import replace

import pytest

from exercises.messages import YamsError
from exercises.yams.strategy import simulate
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.advice.packed import FetchedAdvisors, is_packed, pack, packed_name, unpack
from trainer_app.advice.solving import advisor_for, cached_table
from trainer_app.content import shipped_rules
from trainer_app.records.school.pupils import Pupil, add_pupil

MINI = shipped_rules()["yams-mini"]


@pytest.fixture
def table(tmp_path):
    advisor_for(MINI, tmp_path)
    return cached_table(MINI, tmp_path)


def test_a_fetched_table_gives_the_servers_decisions(table, tmp_path):
    advisors = FetchedAdvisors((asked := []).append)
    assert (advisors.ready(MINI), advisors.ready(MINI)) == (None, None)
    assert asked == [packed_name(MINI)]
    advisors.received(asked[0], pack(table))
    assert unpack(pack(table)) == table
    fetched, served = advisors.ready(MINI), advisor_for(MINI, tmp_path)
    for seed in "abcde":
        assert simulate(MINI, fetched.best, seed) == simulate(MINI, served.best, seed)


@pytest.mark.parametrize("reply", [None, b"<html>", pack(bytes(range(200)))[:-3]])
def test_a_failed_download_is_reported_and_tried_again(table, reply):
    advisors = FetchedAdvisors((asked := []).append)
    advisors.ready(MINI)
    advisors.received(asked[0], reply)
    with pytest.raises(YamsError, match="coach_offline"):
        advisors.ready(MINI)
    advisors.received(asked[1], pack(table))
    assert advisors.ready(MINI)


def test_house_rules_have_a_table_only_if_they_score_as_shipped_ones():
    assert is_packed(replace(MINI, id="house", name="Ours", target=50))
    assert not is_packed(replace(MINI, boxes=MINI.boxes[1:]))


def test_advising_needs_no_numpy():
    script = "import sys, trainer_app.advice.packed; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", script]) == 0


@pytest.fixture
def child(folder):
    return Sitting(folder, add_pupil(folder, Pupil("", "Léa", rules="yams-mini")))


def test_offline_the_coach_says_why_and_the_champion_still_finishes_its_game(child):
    advisors = FetchedAdvisors(lambda name: advisors.received(name, None))
    child.host.advisor = advisors.ready
    child.send("start", robot="perfect")
    child.move(do="roll")
    with pytest.raises(YamsError, match="coach_offline"):
        child.send("coach", game=child.view["game"])
    for _ in range(200):
        if not child.view["end"]:
            child.move(**({"do": "robot"} if child.view["robotPlays"] else child.next_move()))
    assert child.view["end"]


def test_with_no_table_neither_the_coach_nor_the_champion_is_offered(child):
    child.host.can_advise = lambda rules: False
    assert child.send("resume")["robots"] == ["beginner", "clever"]
    with pytest.raises(YamsError):
        child.send("start", robot="perfect")
    child.send("start")
    assert not child.move(do="roll")["mayBeCoached"]
