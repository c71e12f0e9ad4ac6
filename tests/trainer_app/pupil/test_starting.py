import json
from dataclasses import replace

import pytest

from exercises.messages import YamsError
from tests.trainer_app.pupil.sitting import contents, failing_at
from trainer_app.content import shipped_rules
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.challenges import challenges_of, start_challenge
from trainer_app.records.school.pupils import get_pupil, save_pupil


def test_todays_challenge_takes_the_place_of_an_unfinished_one(sit, folder):
    child = sit()
    start_challenge(folder, [child.pupil], shipped_rules()["yams"])
    assert child.send("challenge")["stopWarning"]
    while not child.rows:
        child.move(**child.next_move())
    child.rules = shipped_rules()["yams-mini"]
    start_challenge(folder, [child.pupil], child.rules)
    assert child.send("resume")["screen"] == "home"
    child.send("challenge")
    child.finish_game()
    new, old = challenges_of(folder, {child.pupil.id})
    games = read_games(folder, child.pupil.id)
    assert [(one.challenge, one.is_complete) for one in games] == [(old.id, False), (new.id, True)]


@pytest.mark.parametrize(
    "step", ["DELETE ON open_games", "INSERT ON open_games", "UPDATE ON challenged"]
)
def test_a_game_is_ended_and_a_go_is_used_together_or_not_at_all(sit, folder, step):
    child = sit()
    start_challenge(folder, [child.pupil], child.rules)
    child.send("challenge")
    child.move(do="roll")
    start_challenge(folder, [child.pupil], child.rules)
    before = contents(folder)
    with failing_at(folder, step), pytest.raises(YamsError):
        child.send("challenge")
    assert contents(folder) == before
    game = child.send("challenge")["game"]
    assert challenges_of(folder, {child.pupil.id}, only_waiting=True) == []
    assert (child.send("challenge")["game"], len(read_games(folder, child.pupil.id))) == (game, 1)


def test_a_topic_resumes_only_a_round_on_that_topic(sit):
    child = sit()
    paused = child.send("practise", topic="complements")["game"]
    assert child.send("practise")["game"] == paused
    assert child.send("practise", topic="complements")["game"] == paused
    assert child.send("practise", topic="addition_facts")["topic"] == "addition_facts"


def test_a_target_set_by_hand_belongs_to_its_game(sit, folder):
    child = sit()
    child.send("options", target=100)
    assert child.send("options", rules="yams")["news"]["settings"]["target"] == 100
    save_pupil(folder, replace(get_pupil(folder, child.pupil.id), rules="yams-mini"))
    assert child.send("parents")["settings"]["targetIsAutomatic"]
    view = child.send("options", target=200)["news"]["settings"]
    assert (view["highestTarget"], view["target"] < 135) == (134, True)


def test_time_spent_listening_is_not_slowness_but_rules_out_a_guess(sit):
    child = sit()
    child.send("practise")
    for ms, spoken in ((3000, 2900), (9000, 4000), (400, 0)):
        child.move(do="answer", typed=9999, ms=ms, spokenMs=spoken)
    assert [row.ms for row in child.rows] == [1000, 5000, 400]


def test_a_game_stored_with_other_follow_ups_resumes_where_it_was(sit, folder):
    for then, now in (("cm", "ce1"), ("cp", "cm")):
        child = sit(level=then, rules="yams")
        child.send("start")
        while len(child.view["sheets"][0]["written"]) < 9 or not child.view["mayChoose"]:
            child.move(**child.next_move())
        before, rows = child.view, child.rows
        first, rest = folder.value("SELECT journal FROM open_games").split("\n", 1)
        setup = json.loads(first)
        setup["players"][0]["switches"] = sorted(replace(child.pupil, level=now).switches)
        folder.run("UPDATE open_games SET journal = ?", f"{json.dumps(setup)}\n{rest}")
        child.restart()
        view = child.send("resume")
        assert (view["move"], view["dice"]) == (before["move"], before["dice"])
        assert view["sheets"][0]["written"] == before["sheets"][0]["written"]
        assert child.rows == rows
        child.finish_game()
