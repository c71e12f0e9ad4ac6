from dataclasses import replace

import pytest

from benchmarks.harness import Child
from exercises.messages import YamsError
from exercises.yams.rules import Count
from exercises.yams.scoring import Sheet
from trainer_app.content import shipped_rules
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.challenges import start_challenge
from trainer_app.records.school.pupils import Pupil, add_pupil, save_pupil
from trainer_app.records.school.rule_sets import playable_rules, save_house_rules
from trainer_app.records.upkeep.check import find_problems

YAMS = shipped_rules()["yams"]


@pytest.fixture
def seated(server, folder):
    def seat(**settings):
        pupil = add_pupil(folder, Pupil("", "Léa", **settings))
        return pupil, Child(server.port, link_of(folder, pupil.id))

    return seat


@pytest.mark.sweep
def test_ten_players_finish_after_a_restart_and_an_eleventh_is_refused(seated, server, folder):
    host, child = seated()
    friends = [add_pupil(folder, Pupil("", f"P{n}", level="cm")).id for n in range(7)]
    assert child.send("start", friends=friends, guests=3)["status"] == 400
    child.send("start", friends=friends, guests=2)
    for _ in range(50):
        before = child.move(**child.next_move())
    server.kill()
    server.start()
    child.connection.close()
    assert child.send("resume") == before
    assert len(child.finish_game()["end"]["totals"]) == 10
    assert {path.stem for path in folder.root.glob("answers/*")} == {host.id, *friends}
    for pupil, sheet in zip((host.id, *friends), child.view["sheets"], strict=False):
        kinds = [row.kind for row in read_answers(folder, pupil)]
        # With nothing in the upper boxes, there is nothing to add.
        assert kinds.count("total") == (Sheet(YAMS, sheet["written"]).upper > 0)
    assert find_problems(folder) == []


def test_a_pupil_cannot_skip_set_the_dice_or_play_for_the_robot(seated):
    _, child = seated()
    child.send("start", robot="beginner")
    child.move(do="roll")
    for move in (
        {"do": "correct", "dice": [6] * 5},
        {"do": "announce", "box": "ones", "points": 5},
    ):
        assert child.move(**move)["status"] == 400
    child.move(do="choose", box="chance")
    assert child.move(do="skip")["status"] == 400
    child.move(**child.next_move())
    child.move(do="robot")
    assert child.move(do="choose", box="ones")["status"] == 400


def test_the_coach_is_off_when_the_teacher_says_so_and_during_a_challenge(seated, folder):
    _, without = seated(coach=False)
    without.send("start")
    pupil, challenger = seated()
    start_challenge(folder, [pupil], YAMS)
    challenger.send("challenge")
    for child in (without, challenger):
        assert not child.move(do="roll")["mayBeCoached"]
        assert child.send("coach", game=child.view["game"])["status"] == 400
    assert not challenger.move(do="give_up")["hasChallenge"]
    assert challenger.send("challenge")["status"] == 400


def test_editing_house_rules_changes_no_game_already_begun(seated, folder):
    def save(points):
        boxes = (replace(YAMS.box("chance"), count=Count.NONE, points=points),)
        save_house_rules(folder, replace(YAMS, boxes=boxes, bonus=None, name='Les "CE1" \\'))

    save(11)
    [rules_id] = playable_rules(folder).keys() - shipped_rules().keys()
    pupil, child = seated()
    save_pupil(folder, replace(pupil, rules=rules_id))
    child.send("start")
    save(22)
    for points in (11, 22):
        child.move(do="roll")
        child.move(do="choose", box="chance")
        assert child.move(do="answer", typed=points)["end"]["total"] == points
        child.send("start")
    with pytest.raises(YamsError, match="box_points"):
        save(0)


def test_rules_too_large_to_solve_still_play_and_say_so(seated, folder):
    yam = shipped_rules()["yam"]
    huge = replace(
        YAMS,
        faces=tuple(range(1, 11)),
        boxes=(*YAMS.boxes, yam.box("high"), yam.box("low")),
        name="x",
    )
    save_house_rules(folder, huge)
    [rules_id] = playable_rules(folder).keys() - shipped_rules().keys()
    _, child = seated(rules=rules_id)
    assert child.send("resume")["robots"] == ["beginner", "clever"]
    child.send("start")
    assert "trop complexes" in child.send("coach", game=child.move(do="roll")["game"])["error"]
    assert child.move(do="choose", box="high")["question"]
