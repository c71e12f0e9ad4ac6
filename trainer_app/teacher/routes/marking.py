"""What the marking screen shows of a sheet, and the marks that it sends back."""

import json

from exercises.messages import YamsError
from exercises.worksheets.kinds import items_of
from exercises.worksheets.marks import numbered
from exercises.worksheets.recipe import Recipe, recipe_from_code
from trainer_app.content import levels
from trainer_app.language.translation import Words
from trainer_app.printing.exercise_pages import key_line
from trainer_app.printing.worksheets import cards_across, title_of
from trainer_app.records.games.marked_sheets import (
    mark_sheet,
    marks_from_table,
    marks_of,
    marks_to_table,
    unmark_sheet,
)
from trainer_app.records.school.rule_sets import printed_rules
from trainer_app.records.storage.folder import Folder


def recipe_of(folder: Folder, code: str) -> Recipe:
    return recipe_from_code(code, levels().values(), printed_rules(folder))


def sheet_view(folder: Folder, pupil_id: str, code: str, words: Words) -> dict[str, object]:
    recipe, marks = recipe_of(folder, code), marks_of(folder, pupil_id, code)
    items = items_of(recipe)
    return {
        "pupil": pupil_id,
        "code": code,
        "title": title_of(recipe, words),
        "across": cards_across(recipe),
        "marks": marks and marks_to_table(marks),
        "items": [
            {
                "number": one.number,
                "printed": items.index(one.item) + 1 if recipe.kind == "totals" else one.number,
                "isExample": one.is_example,
                "takesANumber": one.takes_a_number,
                "answer": one.question.answer,
                **key_line(one.item, one.question, words),
            }
            for one in numbered(items)
        ],
    }


def receive_marks(folder: Folder, body: bytes) -> dict[str, object]:
    """Store the marks, unless they would replace marks that the page does not know of.

    In that case the reply holds the stored marks as `theirs`, for the page to show.
    """
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    match sent:
        case {"pupil": str(pupil_id), "code": str(code), "marks": table, "known": list(known)}:
            marks, *known = (
                None if one is None else marks_from_table(one) for one in (table, *known)
            )
        case _:
            raise YamsError("error.bad_request")
    with folder.writing():
        stored = marks_of(folder, pupil_id, code)
        if stored not in (marks, *known):
            return {"theirs": stored and marks_to_table(stored)}
        if marks is None:
            unmark_sheet(folder, pupil_id, code)
        else:
            mark_sheet(folder, pupil_id, recipe_of(folder, code), marks)
    return {}
