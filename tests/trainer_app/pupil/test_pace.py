import json

from exercises.questions.pace import MOST_EASE

HARDER = {"times_score", "worth_in_dice"}


def journal_path(child):
    return child.folder.root / "open" / f"{child.pupil.id}.game.jsonl"


def stored_paces(child):
    setup = json.loads(journal_path(child).read_text("utf-8").partition("\n")[0])
    return [player["pace"] for player in setup["players"]]


def test_a_game_starts_from_the_childs_answers_and_a_guest_from_their_level(sit):
    child = sit(level="cm")
    child.send("start")
    newcomer = {"year": 3, "ease": 0, "is_slow": False}
    assert stored_paces(child) == [newcomer]
    child.finish_game()
    child.send("start", guests=1, robot="beginner")
    ease = min(sum(row.skill != "rules" for row in child.rows), MOST_EASE)
    assert stored_paces(child) == [{**newcomer, "ease": ease}, newcomer, None]


def test_an_adapted_game_resumes_on_the_same_follow_up(sit):
    child = sit(level="cm")
    child.send("start")
    child.finish_game()
    child.send("start")
    while not child.view["end"]:
        if (question := child.view["question"]) and question["kind"] != "box":
            child.restart()
            assert child.send("resume")["question"] == question
        child.move(**child.next_move())
    assert HARDER & {row.kind for row in child.rows}


def test_a_journal_with_no_pace_asks_as_it_did(sit):
    child = sit(level="cm")
    child.send("start")
    setup = json.loads(journal_path(child).read_text("utf-8"))
    del setup["players"][0]["pace"]
    journal_path(child).write_text(json.dumps(setup) + "\n", "utf-8")
    child.restart()
    child.send("resume")
    child.finish_game()
    assert not {"boxes_sum", "boxes_gap", *HARDER} & {row.kind for row in child.rows}
