from dataclasses import replace

from benchmarks.harness import Child
from trainer_app.content import shipped_rules
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.rule_sets import playable_rules, save_house_rules


def seated(server, folder, **settings):
    pupil = add_pupil(folder, Pupil("", "Léa", **settings))
    return Child(server.port, link_of(folder, pupil.id))


def test_no_review_is_given_for_a_friend_without_the_coach_a_robot_or_an_empty_seat(server, folder):
    tom = add_pupil(folder, Pupil("", "Tom", coach=False))
    child = seated(server, folder, rules="yams-mini")
    child.rules = shipped_rules()["yams-mini"]
    child.send("start", friends=[tom.id], robot="beginner")
    while not child.view["end"]:
        move = {"do": "robot"} if child.view["robotPlays"] else child.next_move()
        assert "error" not in child.move(**move)
    game = child.view["game"]
    for seat in (1, 2, 3, -1):
        assert child.send("coach", game=game, seat=seat)["status"] == 400
    assert "coach" in child.send("coach", game=game, seat=0)


def test_the_coach_is_not_offered_for_rules_too_large_to_solve(server, folder):
    yams, yam = shipped_rules()["yams"], shipped_rules()["yam"]
    boxes = (*yams.boxes, yam.box("high"), yam.box("low"))
    save_house_rules(folder, replace(yams, faces=tuple(range(1, 11)), boxes=boxes, name="x"))
    [rules_id] = playable_rules(folder).keys() - shipped_rules().keys()
    child = seated(server, folder, rules=rules_id)
    child.send("start")
    view = child.move(do="roll")
    assert (view["mayChoose"], view["mayBeCoached"]) == (True, False)
