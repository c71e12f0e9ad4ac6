from tests.trainer_app.records.playing import Table
from trainer_app.records.games.finished_games import totals_of
from trainer_app.records.games.work_done import done_by
from trainer_app.records.school import access
from trainer_app.records.school.assignments import Task, all_assignments, assign
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage import times
from trainer_app.records.storage.side_files import set_aside
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import merge_pupils


def everything_in(folder):
    files = [path for path in folder.root.rglob("*") if path.is_file()]
    return "".join(f"{path}{path.read_bytes().decode()}" for path in files)


def test_no_file_holds_an_erased_pupil_even_if_a_server_has_their_game(table, folder, yams):
    other = Table(folder, add_pupil(folder, Pupil("", "Tom")))
    other.answer(2)
    table.finish()
    set_aside(folder, table.file)
    table.start()
    table.answer(2)
    access.sign_in(folder, access.link_of(folder, table.pupil.id), table.pupil.id)
    assign(folder, [table.pupil.id, other.pupil.id], [Task(1)], times.now().date())
    assert "--yes" in yams.error("pupil", "erase", table.pupil.id, "--data", folder.root)
    rows = table.journal.rows

    yams.json("pupil", "erase", table.pupil.id, "--yes", "--data", folder.root)
    table.play()

    assert table.journal is None
    assert not any(trace in everything_in(folder) for trace in ("Léa", table.pupil.id, rows[0].id))
    assert (other.stored, find_problems(folder)) == (other.journal.rows, [])


def test_merging_gives_one_pupil_all_answers_games_and_work(table, folder):
    double = Table(folder, add_pupil(folder, Pupil("", "Lea")))
    assign(folder, [double.pupil.id], [Task(2), Task(1, "table_4")], times.now().date())
    table.answer(3)
    double.finish()
    merge_pupils(folder, table.pupil.id, double.pupil.id)
    table.answer(1)
    assert [row.id for row in table.stored] == sorted(
        r.id for r in table.journal.rows + double.journal.rows
    )
    # All that is left of the absorbed id lets a file from their family find the kept pupil.
    assert everything_in(folder).count(double.pupil.id) == 2  # In the list, and in its copy.
    assert all_pupils(folder)[0].other_ids == (double.pupil.id,)
    assert len(totals_of(folder, table.pupil.id, table.journal.setup.rules)) == 1
    assert done_by(folder, all_assignments(folder)[0], table.pupil.id) == [1, 0]


def test_a_demo_needs_an_empty_folder_and_real_pupils_clear_it_once_confirmed(folder, yams):
    yams.json("demo", "--pupils", 3, "--answers", 100, "--data", folder.root)
    report = yams.json("report", "--data", folder.root)["pupils"]
    assert [("simulé" in pupil["name"], 70 < pupil["questions"] < 130) for pupil in report] == [
        (True, True)
    ] * 3
    assert find_problems(folder) == []
    assert "empty" in yams.error("demo", "--data", folder.root)
    assert "simulated class" in yams.error("pupil", "add", "Léa", "--data", folder.root)
    yams.json("pupil", "add", "Léa", "--yes", "--data", folder.root)
    assert ([pupil.name for pupil in all_pupils(folder)], list(folder.root.glob("answers/*"))) == (
        ["Léa"],
        [],
    )
    assert "simulé" not in everything_in(folder)
