import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import permutations

import pytest

from exercises.messages import YamsError
from tests.trainer_app.records.playing import Table, logged
from tests.trainer_app.records.upkeep.traces import traces_in
from tests.trainer_app.reports.exporting import written
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.intake.hand_in import read_deliveries
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.sittings import correct, sittings_of
from trainer_app.reports import exports

ON_A_SIGNAL = """import sys
import trainer_app.records.upkeep.losses, trainer_app.records.intake.hand_in
from trainer_app.cli.main import main
print(flush=True)
sys.stdin.read()
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def at_home(tmp_path):
    """A family's table, and three files of it: an early one, a later one and a plain one."""
    folder = Folder(tmp_path / "home")
    table = Table(folder, add_pupil(folder, Pupil("", "Léa")))
    table.answer(5)
    (tmp_path / "early.json").write_bytes(hand_in_file(folder, table.pupil))
    table.finish()
    (tmp_path / "late.json").write_bytes(hand_in_file(folder, table.pupil))
    shutil.copy(table.file, tmp_path / "plain.csv")
    return table, [tmp_path / name for name in ("early.json", "late.json", "plain.csv")]


def test_each_answer_counts_once_in_whatever_order_files_come(at_home, yams, tmp_path):
    home, files = at_home
    for number, order in enumerate(permutations(files)):
        school = Folder(tmp_path / str(number))
        pupil = add_pupil(school, Pupil("", "Léa M."))
        first = yams.json("merge", order[0], "--pupil", pupil.id, "--data", school.root)
        rest = yams.json("merge", *order, "--data", school.root)
        assert first["added"] + rest["added"] == len(home.stored)
        assert rest["added"] + rest["already_there"] == 2 * len(home.stored) + 5
        assert read_answers(school, pupil.id) == [
            row._replace(pupil=pupil.id) for row in home.stored
        ]
        assert (len(read_games(school, pupil.id)), find_problems(school)) == (1, [])


def test_an_unknown_pupil_is_never_guessed_and_a_second_match_doubles_nothing(
    at_home, yams, folder
):
    home, files = at_home
    namesake, other = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom"))
    code, out, err = yams.run("merge", files[1], "--json", "--data", folder.root)
    assert (code, json.loads(out)["added"], "late.json" in err) == (1, 0, True)
    yams.json("merge", files[0], "--pupil", other.id, "--data", folder.root)
    counts = yams.json("merge", files[1], "--pupil", namesake.id, "--data", folder.root)
    assert counts == {"added": len(home.stored) - 5, "already_there": 5}


def test_damaged_files_are_refused_by_name_and_the_others_go_in(at_home, yams, folder, tmp_path):
    home, (early, late, plain) = at_home
    late.write_bytes(late.read_bytes()[:-200])
    plain.write_bytes(plain.read_bytes()[:-30])
    (tmp_path / "book.xlsx").write_bytes(
        written(exports.write_xlsx, home.folder, [home.pupil], words_in("fr"))
    )
    pupil = add_pupil(folder, Pupil("", "Léa"))
    files = [late, tmp_path / "gone.csv", plain, early, tmp_path / "book.xlsx"]
    code, out, err = yams.run("merge", *files, "--pupil", pupil.id, "--json", "--data", folder.root)
    assert (code, json.loads(out)) == (1, {"added": len(home.stored), "already_there": 5})
    assert [file.name in line for file, line in zip(files, err.splitlines(), strict=False)] == [
        True
    ] * 3


def test_a_hand_in_file_with_text_before_it_is_called_damaged(at_home):
    with pytest.raises(YamsError) as refusal:
        read_deliveries(b"Bonjour,\r\n" + at_home[1][0].read_bytes(), "mail.txt")
    assert refusal.value.message.key == "error.damaged_file"


def test_one_file_merged_to_two_pupils_at_once_goes_to_one(at_home, folder):
    home, (_, late, _) = at_home
    pupils = [add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom")]
    merge = [sys.executable, "-c", ON_A_SIGNAL, "merge", late, "--data", folder.root, "--pupil"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        both = [stack.enter_context(subprocess.Popen([*merge, one], **pipes)) for one in pupils]
        for process in both:
            process.stdout.readline()
        with folder.writing():  # Both come to the store while it is busy.
            for process in both:
                process.stdin.close()
            time.sleep(0.3)
        assert [process.wait() for process in both] == [0, 0]
    held = [(len(read_answers(folder, one)), len(read_games(folder, one))) for one in pupils]
    assert sorted(held) == [(0, 0), (len(home.stored), 1)]
    assert all(logged(folder, one) == read_answers(folder, one) for one in pupils)


def test_a_removed_sitting_does_not_come_back_with_any_file(at_home, yams, folder):
    home, files = at_home
    lea = add_pupil(folder, Pupil("", "Léa")).id
    yams.json("merge", files[0], "--pupil", lea, "--data", folder.root)
    correct(folder, lea, sittings_of(folder, lea)[0])
    for chosen in ([], ["--pupil", lea]):
        yams.json("merge", *files, *chosen, "--data", folder.root)
        assert [row.id for row in logged(folder, lea)] == [row.id for row in home.stored[5:]]


def test_an_erased_pupils_files_are_refused_unless_the_teacher_names_a_pupil(at_home, yams, folder):
    home, files = at_home
    lea, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom"))
    yams.json("merge", files[0], "--pupil", tom, "--data", folder.root)
    erase_pupils(folder, [tom])
    code, _, err = yams.run("merge", *files, "--data", folder.root)
    assert (code, err.count("was erased")) == (1, 3)
    assert traces_in(folder, [home.pupil.id, *(row.id for row in home.stored)]) == []
    yams.json("merge", files[0], "--pupil", lea, "--data", folder.root)
    yams.json("merge", files[1], "--data", folder.root)
    assert len(read_answers(folder, lea)) == len(home.stored)
