from datetime import timedelta

import pytest

from benchmarks.hard_facts import BOXES, MISSES, meetings, next_request
from exercises.randomness import Stream
from tests.trainer_app.pupil.travelling import pass_stages
from trainer_app.content import journey, shipped_rules
from trainer_app.records.school.assignments import Assignment, Task, assign, store_work
from trainer_app.records.school.challenges import start_challenge
from trainer_app.records.storage import times


def state_of(child):
    return child.host.games.find(child.pupil.id, child.view["game"])


def play_to_the_end(child):
    while not child.view["end"]:
        state = state_of(child).state
        if child.view["screen"] == "fluency":
            child.move(do="timed", typed=state.asking.question.answer, ms=30_000)
        else:
            child.move(**next_request(state, 0, BOXES["the first"], Stream("")))


def test_the_button_names_then_starts_each_piece_of_work_and_then_the_stages(sit):
    child, today = sit(language="en", level="cp"), times.now().date()
    # The challenge counts as one of the two games.
    assign(child.folder, [child.pupil.id], [Task(2), Task(2, "halving")], today + timedelta(3))
    assign(child.folder, [child.pupil.id], [Task(1, "fluency_addition")], today)
    start_challenge(child.folder, [child.pupil], shipped_rules()["yams-mini"])
    child.send("home")
    started = []
    for _ in range(7):
        name = child.view["next"]["name"]
        first = child.send("next")["game"]
        assert child.send("home")["next"] | {"say": ""} == {
            "label": "Carry on",
            "name": name,
            "say": "",
        }
        assert child.send("next")["game"] == child.send("next")["game"] == first
        setup = state_of(child).setup
        started.append((setup.mode, setup.topic or setup.stage, name))
        play_to_the_end(child)
    assert [one[:2] for one in started] == [
        ("challenge", ""),
        ("fluency", "fluency_addition"),
        ("game", ""),
        *[("practice", "halving")] * 2,
        ("journey", "first_steps"),
        ("journey", "twins"),
    ]
    assert len({one[2] for one in started}) == 6
    assert started[-1][2].startswith("Stage 2: ")


def test_work_that_cannot_be_done_under_a_wrong_clock_holds_nobody_up(sit):
    child, far = sit(), times.now() + timedelta(weeks=30)
    store_work(child.folder, Assignment("w1", [child.pupil.id], [Task(1)], far, far.date()))
    assert child.send("home")["work"]
    assert child.send("next")["mode"] == "journey"


def test_after_the_last_stage_the_button_leads_to_one_with_a_crown_to_win(sit):
    child, path = sit(), list(journey().stages)
    pass_stages(child, path[:4])
    pass_stages(child, path[4:], stars=1)
    child.send("next")
    assert state_of(child).setup.stage == path[4]


def test_a_stage_takes_its_needs_from_the_answers_and_a_restart_asks_the_same(sit):
    child = sit(level="ce2")
    child.send("practise", topic="table_9")
    while not child.view["end"]:
        asking = state_of(child).state.asking
        is_wrong = not asking.tries and len(child.rows) == 0
        child.move(do="answer", typed=asking.question.answer + is_wrong, ms=3000)
    shown = child.send("journey")["chosen"]["faces"]
    child.send("next")
    setup = state_of(child).setup
    assert list(setup.rules.faces) == shown
    assert len(setup.players[0].needs) >= 5
    while not child.view["end"]:
        before = child.view
        child.restart()
        assert child.send("resume")["question"] == before["question"]
        child.move(**next_request(state_of(child).state, 0, BOXES["sensible"], Stream("")))
    asked = [row.question for row in child.rows if row.kind == "what_if"]
    assert sorted(asked) == sorted(need.equation() for need in setup.players[0].needs)


@pytest.mark.parametrize(
    ("level", "child", "boxes"),
    [("ce2", "strong", "sensible"), ("ce2", "weak", "the first"), ("cm", "ordinary", "at random")],
)
def test_a_child_who_only_taps_it_meets_each_hard_fact_three_times(folder, level, child, boxes):
    assert min(meetings(folder, level, MISSES[child], BOXES[boxes], child)) >= 3
