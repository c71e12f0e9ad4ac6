import re

import pytest

from exercises.messages import YamsError
from exercises.yams.scoring import score
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.school.pupils import Pupil, add_pupil


@pytest.fixture
def child(folder):
    return Sitting(folder, add_pupil(folder, Pupil("", "Léa", level="cp", rules="yams-mini")))


def views_of_a_game(child, **table):
    views = [child.send("start", **table)]
    while not child.view["end"]:
        views.append(
            child.move(**{"do": "robot"} if child.view["robotPlays"] else child.next_move())
        )
    return views


def test_each_step_has_an_instruction_which_is_brief_from_the_third_turn(child):
    views = [view for view in views_of_a_game(child) if not (view["question"] or view["end"])]
    for view in views:
        now, again = view["instruction"]["now"], view["instruction"]["again"]
        assert now
        assert not re.search("[0-9]", again)
        assert now == again if len(view["sheets"][0]["written"]) < 2 else len(now) < len(again)


def test_the_instruction_follows_the_rolls_that_are_left(child):
    child.send("start")
    said = [child.move(do="roll")["instruction"]["now"] for _ in range(3)]
    for words, text in zip(("à garder", "encore une fois", "dernier lancer"), said, strict=True):
        assert words in text


@pytest.mark.parametrize(
    ("animal", "called"), [("fox", ["Ours", "Renard"]), ("bear", ["Regarde", "Regarde"])]
)
def test_a_shared_game_calls_each_child_by_an_animal_that_is_theirs_alone(
    child, folder, animal, called
):
    tom = add_pupil(folder, Pupil("", "Tom", picture=animal))
    views = views_of_a_game(child, friends=[tom.id], guests=1)
    said = [view["instruction"]["now"] for view in views if view["mayRoll"] and not view["dice"]]
    assert [re.split(r"\W", text)[0] for text in said[:3]] == [*called, "Invité"]
    assert not re.search("Léa|Tom", str(said))


def test_the_robot_is_announced_and_its_check_shows_the_box(child):
    views = [view for view in views_of_a_game(child, robot="beginner") if view["active"] == 1]
    assert views[0]["instruction"]["now"].startswith("Le robot va jouer.")
    checks = [view["question"] for view in views if view["question"] and view["question"]["box"]]
    assert checks
    assert all(question["boxPicture"]["figure"] for question in checks)
    assert not any(view["guide"] for view in views)


def test_real_dice_are_asked_for_by_name_and_have_no_guide(child):
    view = child.send("start", realDice=True)
    assert view["instruction"]["now"].startswith("Lance tes dés, trois fois au maximum.")
    assert view["guide"] is None


def test_only_the_first_turn_of_the_first_game_is_guided(child):
    for view in views_of_a_game(child):
        assert bool(view["guide"]) == (not view["sheets"][0]["written"])
    assert child.send("start")["guide"] is None


def test_the_guide_outlasts_a_restart_and_a_game_stopped_before_its_first_box(child):
    child.send("start")
    guide = child.move(do="roll")["guide"]
    child.restart()
    assert child.send("resume")["guide"] == guide
    child.move(do="give_up")
    assert child.send("start")["guide"]


def test_the_guide_keeps_the_most_common_face_and_shows_a_box_that_scores(child):
    for _ in range(10):
        child.send("start")
        view = child.move(do="roll")
        dice, guide = view["dice"], view["guide"]
        assert len({dice[place] for place in guide["keep"]}) == 1
        assert len(guide["keep"]) == max(map(dice.count, dice))
        assert score(child.rules.box(guide["box"]), tuple(dice)) > 0
        child.move(do="give_up")


def test_any_sentence_is_made_ready_for_a_voice(child):
    assert child.send("say", text="1 Stern", language="de")["speech"] == "ein Stern"
    assert child.send("say", text="9" * 1000, language="fr")["speech"].startswith("neuf cent")


@pytest.mark.parametrize(("text", "language"), [("1" * 1001, "fr"), (1, "fr"), ("1", "xx")])
def test_a_sentence_that_is_too_long_or_in_no_language_is_refused(child, text, language):
    with pytest.raises(YamsError):
        child.send("say", text=text, language=language)
