import json

from exercises.questions.pace import MOST_EASE

HARDER = {"times_score", "worth_in_dice"}


def stored_setup(child):
    return json.loads(child.folder.value("SELECT journal FROM open_games").partition("\n")[0])


def stored_paces(child):
    return [player["pace"] for player in stored_setup(child)["players"]]


def test_a_game_starts_from_the_childs_answers_and_a_guest_from_their_level(sit):
    child = sit(level="cm")
    child.send("start")
    newcomer = {"year": 3, "ease": 0, "is_slow": False, "edition": 2}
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
    assert {"treasure", "share"} & {row.kind for row in child.rows}


def test_the_third_game_ends_with_the_mean_of_the_three(sit):
    child, totals = sit(level="cm"), []
    for _ in range(3):
        child.send("start")
        child.finish_game()
        totals.append(child.view["end"]["total"])
    last = child.rows[-1]
    assert (last.kind, last.skill, last.expected) == ("mean", "short_division", sum(totals) // 3)


def test_a_journal_with_no_pace_asks_as_it_did(sit):
    child = sit(level="cm")
    child.send("start")
    setup = stored_setup(child)
    del setup["players"][0]["pace"]
    child.folder.run("UPDATE open_games SET journal = ?", json.dumps(setup))
    child.restart()
    child.send("resume")
    child.finish_game()
    assert not {"boxes_sum", "boxes_gap", *HARDER} & {row.kind for row in child.rows}
