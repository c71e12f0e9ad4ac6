import shutil
from dataclasses import replace

import pytest

from tests.trainer_app.records.playing import Table
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_records
from trainer_app.records.intake.hand_in import read_deliveries, receiver_of, take_in
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.matches import MATCHES, matches_of, move_match, names_differ
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils, merge_pupils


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
    return [(len(read_answers(folder, one)), len(read_records(folder, one))) for one in pupils]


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
    if not was_noted:
        shutil.rmtree(folder.root / MATCHES)
    _, _, err = yams.run("merge", file, "--pupil", lea, "--data", folder.root)
    assert f"Tom → Léa: {len(sent.rows)} answers and 1 game" in err
    assert held(folder, pupils) == [(len(sent.rows), 1), (len(own.journal.rows), 1)]
    assert (receiver_of(folder, sent).id, find_problems(folder)) == (lea, [])


def test_a_match_follows_a_merge_moves_with_no_file_and_goes_with_an_erasure(folder, sent, pupils):
    lea, tom = pupils
    double = add_pupil(folder, Pupil("", "Tim")).id
    take_in(folder, replace(sent, rows=list(sent.rows)[:4], games=[]), double)
    take_in(folder, replace(sent, rows=list(sent.rows)[4:]), double)
    merge_pupils(folder, tom, double)
    [match] = matches_of(folder)
    move_match(folder, match, lea)
    assert held(folder, pupils) == [(len(sent.rows), 1), (0, 0)]
    assert (receiver_of(folder, sent).id, find_problems(folder)) == (lea, [])
    erase_pupils(folder, [lea])
    assert list(folder.root.glob(f"{MATCHES}/*")) == []


def test_two_children_of_one_game_who_were_swapped_each_get_their_own_total(folder, sent, pupils):
    lea, tom = pupils
    hers = replace(sent, rows=list(sent.rows)[:3])
    his = replace(
        sent, sender="pother", rows=list(sent.rows)[3:5], games=[{**sent.games[0], "total": 1}]
    )
    for delivery, pupil in ((hers, tom), (his, lea), (hers, lea), (his, tom)):
        take_in(folder, delivery, pupil)
    assert [read_records(folder, one) for one in pupils] == [hers.games, his.games]
    assert held(folder, pupils) == [(3, 1), (2, 1)]


def test_a_file_with_a_pupils_own_id_moves_alone_and_comes_back_only_when_asked(
    folder, sent, pupils
):
    lea, tom = pupils
    stray = replace(sent, sender=lea, rows=list(sent.rows)[:3])
    take_in(folder, replace(stray, rows=list(sent.rows)[3:5], games=[]), lea)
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
