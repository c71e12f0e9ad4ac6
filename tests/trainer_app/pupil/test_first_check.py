from itertools import combinations

import pytest

from exercises.questions.calculations import is_same
from exercises.questions.levels import CM
from exercises.randomness import Stream
from exercises.tutor.advice import suggested_level
from exercises.tutor.first_check import (
    BLOCK,
    BLOCKS_AT_A_STEP,
    FIRST_CHECK,
    check_result,
    plan_check,
)
from tests.trainer_app.pupil.sitting import PocketSitting
from trainer_app.content import levels
from trainer_app.pupil.play import starting
from trainer_app.records.answers import progress
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.opening import open_folder


def answer(child, knows_steps=9):
    """Rightly on the steps below `knows_steps`, and on the others after a miss."""
    state = child.host.games.of(child.pupil.id)[0].state
    question = state.asking.question
    is_known = state.plan.index(question) // (BLOCK * BLOCKS_AT_A_STEP) < knows_steps
    for typed in [question.answer + 1] * (not is_known) + [question.answer]:
        move = {"game": child.view["game"], "number": child.view["move"]}
        child.send("move", **move, do="answer", typed=typed, ms=3000)


def take_check(child, knows_steps=9):
    child.send("practise", topic=FIRST_CHECK)
    while not child.view["end"]:
        answer(child, knows_steps)


def result_of(child):
    learner = learner_of(child.folder, child.pupil.id)
    return check_result(learner, list(levels().values()), child.pupil.switches)


@pytest.mark.parametrize(
    ("level", "knows_steps", "suggested"),
    [
        ("cp", 0, "cp"),
        ("cp", 1, "cp"),
        ("cp", 2, "ce1"),
        ("ce1", 1, "cp"),
        ("ce1", 2, "ce1"),
        ("ce1", 3, "ce2"),
        ("ce2", 2, "ce1"),
        ("ce2", 4, "cm"),
        ("cm", 0, "ce1"),
        ("cm", 3, "ce2"),
        ("cm", 4, "cm"),
        ("cm", 5, "cm"),
    ],
)
def test_the_check_moves_to_what_the_child_knows(sit, level, knows_steps, suggested):
    child = sit(level=level)
    take_check(child, knows_steps)
    result, learner = result_of(child), learner_of(child.folder, child.pupil.id)
    assert result.level.id == suggested
    assert 12 <= result.asked == child.view["length"] <= 24
    assert result.topics
    assert all(topic.since <= result.level.number for topic in result.topics)
    assert (suggested_level(learner, level, list(levels())) or level) == suggested


def test_the_check_at_cm_reaches_the_fourth_year_and_names_what_was_missed_there(sit):
    child = sit(level="cm")
    take_check(child, knows_steps=4)
    assert CM in {topic.since for topic in result_of(child).topics}
    (answers,) = learner_of(child.folder, child.pupil.id).first_checks.values()
    assert max(answer.calculation.answer for answer in answers) > 1000


def test_a_check_that_was_planned_without_the_fourth_year_still_ends_with_a_result(
    sit, monkeypatch
):
    monkeypatch.setattr(starting, "plan_check", lambda *given: plan_check(*given[:3]))
    child = sit(level="cm")
    take_check(child)
    assert (result_of(child).level.id, result_of(child).asked) == ("cm", 2 * BLOCK)


def test_the_check_resumes_in_a_pocket_and_gives_no_result_until_its_end(folder):
    child = PocketSitting(folder, add_pupil(folder, Pupil("", "Léa")))
    assert child.send("home")["offersFirstCheck"]
    child.send("practise", topic=FIRST_CHECK)
    for _ in range(BLOCK):
        answer(child)
    asked = child.view["question"]
    child.restart()
    assert child.send("resume")["question"] == asked
    assert result_of(child) is None
    take_check(child)
    assert child.view["topic"] == "mixed"
    assert [game.topic for game in read_games(folder, child.pupil.id)] == [FIRST_CHECK]
    assert not child.send("home")["offersFirstCheck"]
    [news] = child.send("parents")["children"]
    assert any("test de départ" in sentence for sentence in news["advice"])


def test_a_result_outlives_a_restart_and_a_second_check_that_is_given_up(sit, monkeypatch):
    child = sit()
    take_check(child, knows_steps=2)
    result = result_of(child)
    child.send("practise", topic=FIRST_CHECK)
    answer(child)
    child.send("stop", game=child.view["game"])
    before = learner_of(child.folder, child.pupil.id)
    monkeypatch.setattr(progress, "BLOCK", len(child.rows))
    child.folder = open_folder(child.folder.root)
    assert child.folder.column("SELECT last_id FROM progress") == [child.rows[-1].id]
    assert learner_of(child.folder, child.pupil.id).first_checks == before.first_checks
    assert result_of(child) == result


def test_without_the_times_sign_the_check_asks_no_product(sit):
    child = sit(level="cp")
    child.send("practise", topic=FIRST_CHECK)
    plan = child.host.games.of(child.pupil.id)[0].state.plan
    assert not any(question.calculation.operation == "product" for question in plan)


@pytest.mark.parametrize("level", list(levels()))
def test_no_calculation_is_planned_twice_in_any_order(level):
    for seed in range(10):
        plan = plan_check(list(levels().values()), levels()[level].switches, Stream(seed), CM)
        assert not [pair for pair in combinations(plan, 2) if is_same(*pair)]
