import json
from dataclasses import replace

import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.records.upkeep.traces import traces_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games, record_texts
from trainer_app.records.games.work import read_entry
from trainer_app.records.intake.hand_in import read_deliveries, receiver_of, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.matches import matches_of, move_match, names_differ
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils


@pytest.fixture
def file(tmp_path):
    home = Folder(tmp_path / "home")
    table = Table(home, add_pupil(home, Pupil("", "Léa")))
    table.finish()
    (tmp_path / "lea.json").write_bytes(hand_in_file(home, table.pupil))
    return tmp_path / "lea.json"


@pytest.fixture
def sent(file):
    return read_deliveries(file.read_bytes(), file.name)[0]


@pytest.fixture
def pupils(folder):
    return [add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom")]


def held(folder, pupils):
    return [(len(read_answers(folder, one)), len(read_games(folder, one))) for one in pupils]


@pytest.mark.parametrize("was_noted", [True, False])
def test_the_terminal_warns_of_another_name_and_moves_the_match(
    folder, yams, file, sent, pupils, was_noted
):
    lea, tom = pupils
    own = Table(folder, add_pupil(folder, Pupil("", "Tim")))
    own.finish()
    merge_pupils(folder, tom, own.pupil.id)
    code, _, err = yams.run("merge", file, "--pupil", tom, "--data", folder.root)
    assert (code, "signed Léa, and goes to Tom" in err) == (0, True)
    if not was_noted:  # A store that was rebuilt from the CSV files knows no senders.
        for table in ("answers", "games"):
            folder.run(f"UPDATE {table} SET sender = ''")
        folder.run("DELETE FROM matches")
    _, _, err = yams.run("merge", file, "--pupil", lea, "--data", folder.root)
    assert f"from Tom to Léa: {len(sent.rows)} answers and 1 game" in err
    assert held(folder, pupils) == [(len(sent.rows), 1), (len(own.typed), 1)]
    assert (receiver_of(folder, sent).id, find_problems(folder)) == (lea, [])


def test_a_match_follows_a_merge_moves_with_no_file_and_goes_with_an_erasure(folder, sent, pupils):
    lea, tom = pupils
    double = add_pupil(folder, Pupil("", "Tim")).id
    take_in(folder, replace(sent, rows=list(sent.rows)[:4], games={}), double)
    take_in(folder, replace(sent, rows=list(sent.rows)[4:]), double)
    merge_pupils(folder, tom, double)
    [match] = matches_of(folder)
    move_match(folder, match, lea)
    assert held(folder, pupils) == [(len(sent.rows), 1), (0, 0)]
    assert (receiver_of(folder, sent).id, find_problems(folder)) == (lea, [])
    erase_pupils(folder, [lea])
    assert traces_in(folder, [sent.sender, "Léa"]) == []


def test_two_children_of_one_game_who_were_swapped_each_get_their_own_total(folder, sent, pupils):
    lea, tom = pupils
    hers = replace(sent, rows=list(sent.rows)[:3])
    [game] = map(json.loads, sent.games.values())
    games = dict([read_entry(json.dumps(game | {"total": 1}))])
    rows = [row._replace(pupil="pother") for row in sent.rows]
    his = replace(sent, sender="pother", rows=rows[3:5], games=games)
    for delivery, pupil in ((hers, tom), (his, lea), (hers, lea), (his, tom)):
        take_in(folder, delivery, pupil)
    assert [record_texts(folder, one) for one in pupils] == [hers.games, his.games]
    assert held(folder, pupils) == [(3, 1), (2, 1)]


def test_a_childs_file_adds_no_row_that_names_a_classmate(folder, sent, pupils):
    lea, tom = pupils
    take_in(folder, replace(sent, rows=[row._replace(pupil=tom) for row in sent.rows]), lea)
    assert held(folder, pupils) == [(0, 1), (0, 0)]


def test_a_file_with_a_pupils_own_id_moves_alone_and_comes_back_only_when_asked(
    folder, sent, pupils
):
    lea, tom = pupils
    stray = replace(sent, sender=lea, rows=list(sent.rows)[:3])
    take_in(folder, replace(stray, rows=list(sent.rows)[3:5], games={}), lea)
    for pupil in (lea, tom, lea):
        take_in(folder, stray, pupil)
    assert held(folder, pupils) == [(2, 0), (3, 1)]
    take_in(folder, stray, lea, is_chosen=True)
    assert (held(folder, pupils), matches_of(folder)) == ([(5, 1), (0, 0)], [])


@pytest.mark.parametrize(
    ("signed", "differs"),
    [("", False), ("LEA", False), ("Léa Martin", False), ("Léa Me.", True), ("Léane", True)],
)
def test_a_name_may_be_spelled_another_way_with_no_warning(signed, differs):
    assert names_differ(signed, "Léa Ma.") is differs
