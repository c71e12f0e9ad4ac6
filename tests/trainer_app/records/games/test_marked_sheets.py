import csv
import io
from datetime import timedelta

import pytest

from exercises.worksheets.kinds import has_items
from exercises.worksheets.marks import Marks
from exercises.worksheets.recipe import KINDS, SHEET_TOPICS
from tests.trainer_app.records.playing import logged
from trainer_app.language.translation import words_in
from trainer_app.printing.worksheets import Order, sheets_for
from trainer_app.records.answers.history import read_answers
from trainer_app.records.answers.log import log_name
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.finished_games import read_games
from trainer_app.records.games.marked_sheets import (
    mark_sheet,
    marks_of,
    unfinished_sheets,
    unmark_sheet,
)
from trainer_app.records.games.work_done import work_of
from trainer_app.records.intake.exported_answers import rows_by_sender
from trainer_app.records.school.assignments import Task, assign
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage import times
from trainer_app.records.upkeep.backup import make_backup, read_backup
from trainer_app.records.upkeep.check import find_problems
from trainer_app.records.upkeep.erasing import erase_pupils
from trainer_app.records.upkeep.merging import merge_pupils
from trainer_app.reports import exports
from trainer_app.teacher.routes.marking import sheet_view


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa"))


def sheet_of(folder, pupil, kind="drill", topic="add_9"):
    return sheets_for(folder, [pupil], Order(1, kind, topic=topic))[0]


def test_marks_invent_no_answer_and_no_time_and_a_copied_number_is_diagnosed(yams, folder, lea):
    sheet = sheet_of(folder, lea)
    written = sheet.items[4].question.answer + 10
    command = "marks", sheet.recipe.code.lower(), "--pupil", lea.id, "--data", folder.root
    tally = yams.json(*command, "--wrong", f"2,5={written}", "--blank", "9")
    assert tally == {"right": 17, "wrong": 2, "blank": 1}
    lines = (folder.root / log_name(lea.id)).read_text("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines, delimiter=";"))
    assert {(row["mode"], row["ms"]) for row in rows} == {("paper", "")}
    missed = [(row["answer"], row["error"]) for row in rows if row["correct"] == "0"]
    assert missed[::2] == [("", ""), ("", "blank")]
    assert missed[1][0] == str(written)
    assert missed[1][1]
    assert find_problems(folder) == []


def test_marking_again_replaces_the_marks_in_mastery_too(folder, lea):
    recipe = sheet_of(folder, lea).recipe
    mark_sheet(folder, lea.id, recipe, Marks(frozenset(range(1, 16))))
    ids = [row.id for row in read_answers(folder, lea.id)]
    assert learner_of(folder, lea.id).mastery.estimate("add_9").right == 5
    mark_sheet(folder, lea.id, recipe, Marks(frozenset({3})))
    assert learner_of(folder, lea.id).mastery.estimate("add_9").right == 19
    assert [row.id for row in read_answers(folder, lea.id)] == ids
    assert logged(folder, lea.id) == read_answers(folder, lea.id)
    assert marks_of(folder, lea.id, recipe.code) == Marks(frozenset({3}))
    assert find_problems(folder) == []
    unmark_sheet(folder, lea.id, recipe.code)
    assert read_answers(folder, lea.id) == read_games(folder, lea.id) == []
    assert logged(folder, lea.id) == []
    assert find_problems(folder) == []


def test_a_sheet_is_one_round_of_assigned_work_and_no_game(folder, lea):
    tasks = [Task(1), Task(2, "add_9"), Task(1, "fluency_addition")]
    assign(folder, [lea.id], tasks, times.now().date() + timedelta(1))
    for _ in range(2):
        mark_sheet(folder, lea.id, sheet_of(folder, lea).recipe, Marks())
    check = sheet_of(folder, lea, "fluency", "fluency_addition")
    unreached = frozenset(range(9, len(check.items) + 1))
    assert mark_sheet(folder, lea.id, check.recipe, Marks(blank=unreached)).right == 8
    assert work_of(folder, lea.id)[0][1] == [0, 1, 1]
    assert len(read_answers(folder, lea.id)) == 20 + 8


@pytest.mark.parametrize("kind", [k for k in KINDS if has_items(k) and k not in SHEET_TOPICS])
def test_each_kind_is_marked_in_the_order_of_its_json_without_its_example(folder, lea, kind):
    sheet = sheet_of(folder, lea, kind, "")
    items = sheet.summary()["items"]
    mark_sheet(folder, lea.id, sheet.recipe, Marks(frozenset({2})))
    rows = read_answers(folder, lea.id)
    assert len(rows) == len(items) - (kind == "hands")
    assert [row.question for row in rows if not row.correct] == [items[1]["question"]]
    shown = sheet_view(folder, lea.id, sheet.recipe.code, words_in("fr"))["items"]
    assert [item["answer"] for item in shown] == [item["answer"] for item in items]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--wrong 11", "from 1 to 10"),
        ("--wrong 0", "no item 0"),
        ("--wrong 1", "example"),
        ("--wrong 2 --blank 2", "both"),
        ("--blank 2=4", "without the number"),
        ("--wrong two", "two"),
    ],
)
def test_impossible_marks_are_refused_with_nothing_stored(yams, folder, lea, options, cause):
    code = sheet_of(folder, lea, "hands", "").recipe.code
    command = "marks", code, "--pupil", lea.id, "--data", folder.root
    assert cause in yams.error(*command, *options.split())
    assert read_answers(folder, lea.id) == []


def test_batches_and_marks_follow_an_export_a_backup_a_merge_and_an_erasure(yams, folder, lea):
    tom = add_pupil(folder, Pupil("", "Tom"))
    for _ in range(2):
        where = "--data", folder.root, "-o", folder.root.parent / "a.pdf"
        sheets = yams.json("worksheet", "--all-pupils", "--seed", 1, *where)["sheets"]
    [batch] = all_batches(folder)
    assert batch.sheets == [(sheet["pupil"], sheet["code"]) for sheet in sheets]
    code = dict(batch.sheets)[tom.id]
    yams.json("marks", code, "--pupil", tom.id, "--wrong", 3, "--data", folder.root)

    workbook = io.BytesIO()
    exports.write_xlsx(workbook, folder, [tom], words_in("fr"))
    exported = rows_by_sender(workbook.getvalue(), "all.xlsx")[tom.id]
    assert list(exported) == read_answers(folder, tom.id)
    assert all_batches(read_backup(make_backup(folder), "backup.zip").records) == [batch]

    merge_pupils(folder, lea.id, tom.id)
    assert (lea.id, code) in all_batches(folder)[0].sheets
    assert marks_of(folder, lea.id, code) == Marks(frozenset({3}))
    assert find_problems(folder) == []
    erase_pupils(folder, [lea.id])
    assert all_batches(folder) == []


def test_an_unfinished_sheet_counts_up_to_its_last_mark_and_is_not_work_done(folder, lea):
    recipe, begun = sheet_of(folder, lea).recipe, Marks(frozenset({3}), is_finished=False)
    sheets = [(lea.id, recipe.code)]
    mark_sheet(folder, lea.id, recipe, begun)
    first_rows = read_answers(folder, lea.id)
    assert [row.correct for row in first_rows] == [1, 1, 0]
    assert marks_of(folder, lea.id, recipe.code) == begun
    assert list(unfinished_sheets(folder, sheets)) == sheets
    assert [game.is_complete for game in read_games(folder, lea.id)] == [False]

    assert mark_sheet(folder, lea.id, recipe, Marks(begun.wrong)) == (19, 1, 0)
    assert read_answers(folder, lea.id)[:3] == first_rows
    assert not unfinished_sheets(folder, sheets)
    assert [game.is_complete for game in read_games(folder, lea.id)] == [True]
