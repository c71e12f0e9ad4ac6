"""A marked sheet is stored as a round is: a row for each answer, and one record among the games."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from exercises.messages import YamsError
from exercises.tutor.diagnosis import diagnose
from exercises.worksheets.kinds import items_of, topic_practised
from exercises.worksheets.marks import Marks, ToMark, check_marks, numbered
from exercises.worksheets.recipe import FLUENCY, Recipe
from trainer_app.records.answers.history import add_answers, answers_in_game
from trainer_app.records.answers.rows import BLANK, PAPER, Row, question_cells
from trainer_app.records.games.finished_games import add_records, read_games, read_record
from trainer_app.records.games.work import forgive, move_work
from trainer_app.records.school.pupils import get_pupil
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.storage.ids import timed_id


class Tally(NamedTuple):
    right: int
    wrong: int
    blank: int


def mark_sheet(folder: Folder, pupil_id: str, recipe: Recipe, marks: Marks) -> Tally:
    """Marking again replaces the marks, and keeps their date and their rows' ids."""
    items, sheet_id = items_of(recipe), _sheet_id(recipe.code)
    check_marks(marks, items)
    asked = [one for one in numbered(items) if not one.is_example and marks.reaches(one.number)]
    wrong, blank = len(marks.wrong), len(marks.blank)
    tally = Tally(len(asked) - wrong - blank, wrong, blank)
    if recipe.kind == FLUENCY:  # Time ran out before these: they say nothing of the child.
        asked = [one for one in asked if one.number not in marks.blank]
    with folder.writing():
        pupil_id = get_pupil(folder, pupil_id).id
        before = answers_in_game(folder, pupil_id, sheet_id)
        time, first_id = (before[0].time, before[0].id) if before else (times.now(), timed_id("a"))
        rows = [_row(one, marks, recipe, pupil_id, time, first_id) for one in asked]
        unmark_sheet(folder, pupil_id, recipe.code)
        add_answers(folder, pupil_id, rows)
        record = {
            "id": sheet_id,
            "time": time.isoformat(),
            "mode": PAPER,
            "complete": marks.is_finished and bool(tally.right or tally.wrong),
            "topic": topic_practised(recipe),
            "level": recipe.level.id,
            "total": tally.right,
            "asked": tally.right + tally.wrong,
            "marks": marks_to_table(marks),
        }
        add_records(folder, pupil_id, [record])
        forgive(folder, pupil_id)
    return tally


def unmark_sheet(folder: Folder, pupil_id: str, code: str) -> None:
    """Remove the answers of a sheet that was marked by mistake, such as an absent child's."""
    sheet_id = _sheet_id(code)
    with folder.writing():
        rows = answers_in_game(folder, get_pupil(folder, pupil_id).id, sheet_id)
        move_work(folder, pupil_id, None, [sheet_id, *(row.id for row in rows)])


def marks_of(folder: Folder, pupil_id: str, code: str) -> Marks | None:
    """Return None for a sheet that has no marks yet."""
    record = read_record(folder, pupil_id, _sheet_id(code))
    return marks_from_table(record.get("marks")) if record else None


def unfinished_sheets(
    folder: Folder, sheets: Collection[tuple[str, str]]
) -> dict[tuple[str, str], datetime]:
    """Return when the marking began, for each pupil and code whose marks are unfinished."""
    incomplete = {
        (pupil_id, game.id): game.time
        for pupil_id in {pupil_id for pupil_id, _ in sheets}
        for game in read_games(folder, pupil_id)
        if game.mode == PAPER and not game.is_complete
    }
    return {
        (pupil_id, code): time
        for pupil_id, code in sheets
        if (time := incomplete.get((pupil_id, _sheet_id(code))))
        and (marks := marks_of(folder, pupil_id, code))
        and not marks.is_finished
    }


def marks_to_table(marks: Marks) -> dict[str, object]:
    written = {str(number): value for number, value in marks.written.items()}
    table = {"wrong": sorted(marks.wrong), "blank": sorted(marks.blank), "written": written}
    return {**table} if marks.is_finished else {**table, "unfinished": True}


def marks_from_table(table: Any) -> Marks:
    match table:
        case {"wrong": list(wrong), "blank": list(blank), "written": Mapping() as written} if all(
            type(number) is int for number in (*wrong, *blank, *written.values())
        ) and all(key.isdecimal() for key in written):
            numbers = {int(key): value for key, value in written.items()}
            return Marks(frozenset(wrong), frozenset(blank), numbers, not table.get("unfinished"))
    raise YamsError("error.bad_request")


def _sheet_id(code: str) -> str:
    return "s" + code.replace("-", "").lower()


def _row(
    one: ToMark, marks: Marks, recipe: Recipe, pupil_id: str, time: datetime, first_id: str
) -> Row:
    question, written = one.question, marks.written.get(one.number)
    is_right = one.number not in marks.wrong | marks.blank
    mistake = "" if written is None else diagnose(question, written) or ""
    return Row(
        id=f"{first_id[:-2]}{one.number:02}",
        time=time,
        pupil=pupil_id,
        game=_sheet_id(recipe.code),
        mode=PAPER,
        rules=recipe.rules.id if question.box else "",
        level=recipe.level.id,
        **question_cells(question),
        answer=question.answer if is_right and one.takes_a_number else written,
        attempt=1,
        correct=int(is_right),
        error=BLANK if one.number in marks.blank else mistake,
        help=0,
        ms=0,
    )
