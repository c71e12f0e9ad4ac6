import pytest

from exercises.messages import YamsError
from tests.trainer_app.pupil.sitting import Sitting, traces
from tests.trainer_app.records.playing import logged as rows_in_file
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.records.upkeep.opening import open_folder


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


def in_doubt_at_a_friends_table(sit):
    """The host has played a turn. The friend has typed 18 for two sixes."""
    host, friend = sit(), sit()
    host.send("start", realDice=True, friends=[friend.pupil.id])
    host.move(do="roll", dice=[6, 6, 5, 1, 2], kept=[])
    host.move(do="choose", box="sixes")
    while host.view["answerer"] == 0:
        host.move(**host.next_move())
    host.move(do="roll", dice=[6, 6, 5, 1, 2], kept=[])
    host.move(do="choose", box="sixes")
    host.move(do="answer", typed=18, ms=4321)
    assert friend.rows == []
    return host, friend


@pytest.mark.parametrize("is_mended", [False, True])
@pytest.mark.parametrize("merged", ["nobody", "host", "friend"])
def test_an_answer_in_doubt_waits_through_a_merge_and_a_restart(sit, folder, merged, is_mended):
    host, friend = in_doubt_at_a_friends_table(sit)
    table = {"host": host, "friend": friend}
    if merged in table:
        absorbed, table[merged] = table[merged], sit()
        merge_pupils(folder, table[merged].pupil.id, absorbed.pupil.id)
    host = Sitting(open_folder(folder.root), table["host"].pupil)
    hosts_own = host.rows
    assert host.send("resume")["question"]["tries"] == 1
    if is_mended:
        host.move(do="correct", dice=[6, 6, 6, 1, 2])
    host.move(do="answer", typed=18 if is_mended else 12, ms=2000)
    rows = table["friend"].rows
    expected = [(18, 1, 2000)] if is_mended else [(18, 0, 4321), (12, 1, 2000)]
    assert [(row.answer, row.correct, row.ms) for row in rows] == expected
    assert (rows_in_file(folder, table["friend"].pupil.id), host.rows) == (rows, hosts_own)


def test_an_erased_friends_answer_in_doubt_goes_to_nobody(sit, folder):
    host, friend = in_doubt_at_a_friends_table(sit)
    own = host.rows
    erase_pupils(folder, [friend.pupil.id])
    host.restart()
    assert host.send("resume")["question"]["tries"] == 1
    host.move(do="answer", typed=12)
    assert (host.rows, folder.value("SELECT count(*) FROM answers")) == (own, len(own))
    assert friend.pupil.id.encode() not in traces(folder)


def test_an_answer_in_doubt_outlasts_the_erasure_of_another_player(sit, folder):
    child, friend = sit(), sit()
    child.send("start", realDice=True, friends=[friend.pupil.id])
    child.move(do="roll", dice=[6, 6, 5, 1, 2], kept=[])
    child.move(do="choose", box="sixes")
    child.move(do="answer", typed=18)
    erase_pupils(folder, [friend.pupil.id])
    child.move(do="answer", typed=12)
    assert logged(child) == [(12, 18, 1, 0), (12, 12, 2, 1)]


def test_real_dice_are_only_for_the_faces_that_they_have(sit):
    child = sit(rules="yams-tables")
    assert not child.send("home")["mayUseRealDice"]
    with pytest.raises(YamsError, match="no_real_dice"):
        child.send("start", realDice=True)
