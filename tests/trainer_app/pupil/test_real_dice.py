import pytest

from exercises.messages import YamsError


def at_question(child, dice, box):
    child.send("start", realDice=True)
    child.move(do="roll", dice=dice, kept=[])
    child.move(do="choose", box=box)
    return child


def logged(child):
    return [(row.expected, row.answer, row.attempt, row.help) for row in child.rows]


def test_a_wrong_answer_that_a_mistyped_die_explains_is_not_held_against_the_child(sit):
    child = at_question(sit(), [6, 6, 5, 1, 2], "sixes")
    assert child.move(do="answer", typed=18)["mayCorrect"]
    child.restart()
    assert child.move(do="correct", dice=[6, 6, 6, 1, 2])["question"]["tries"] == 0
    view = child.move(do="answer", typed=18)
    assert (view["sheets"][0]["written"], view["stars"]) == ({"sixes": 18}, 1)
    child.restart()
    assert logged(child) == [(18, 18, 1, 0)]


@pytest.mark.parametrize("ending", [{"do": "answer", "typed": 12}, {"do": "give_up"}])
def test_a_mistake_that_no_mend_explains_is_logged_once(sit, ending):
    child = at_question(sit(), [6, 6, 5, 1, 2], "sixes")
    child.move(do="answer", typed=18)
    child.move(do="correct", dice=[6, 6, 4, 1, 2])
    child.restart()
    child.move(**ending)
    child.restart()
    assert logged(child) == [(12, 18, 1, 0), (12, 12, 2, 1)][: 1 + ("typed" in ending)]


@pytest.mark.parametrize("detour", [[6, 6, 5, 1, 2], [6, 6, 6, 1, 2]])
def test_mending_a_die_does_not_forget_that_the_solution_was_seen(sit, detour):
    child = at_question(sit(), [6, 6, 5, 1, 2], "sixes")
    for _ in range(3):
        child.move(do="help")
    child.move(do="correct", dice=detour)
    child.move(do="correct", dice=[6, 6, 5, 1, 2])
    assert child.move(do="answer", typed=12)["stars"] == 0
    assert logged(child) == [(12, 12, 1, 3)]


def test_a_step_already_answered_is_not_asked_again_after_a_mend(sit):
    child = at_question(sit(level="cp"), [3, 5, 1, 1, 2], "chance")
    child.move(do="answer", typed=8)
    assert child.move(do="correct", dice=[3, 5, 4, 1, 2])["question"]["equation"] == "8 + 4 = ?"


def test_real_dice_are_only_for_the_faces_that_they_have(sit):
    child = sit(rules="yams-tables")
    assert not child.send("home")["mayUseRealDice"]
    with pytest.raises(YamsError, match="no_real_dice"):
        child.send("start", realDice=True)
