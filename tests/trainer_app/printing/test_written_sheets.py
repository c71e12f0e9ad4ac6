from dataclasses import replace
from itertools import product

import pytest
from starlette.datastructures import QueryParams

from exercises.questions.calculations import add, subtract
from exercises.questions.levels import Switch
from exercises.questions.skills import WRITTEN
from exercises.worksheets.kinds import items_of
from exercises.worksheets.recipe import Recipe
from trainer_app.content import levels, shipped_rules
from trainer_app.language.translation import languages, words_in
from trainer_app.printing.squared_paper import to_check, worked
from trainer_app.printing.worksheets import (
    BY_NEED,
    Order,
    Worksheet,
    document_of,
    sheets_for,
    unnamed_sheets,
)
from trainer_app.records.answers.history import answers_in_game
from trainer_app.records.school.pupils import Pupil
from trainer_app.teacher.routes.marking import recipe_of
from trainer_app.teacher.routes.worksheet_query import ordered_sheets


def digits(squares, role):
    return "".join(text for _, _, own, text in sorted(squares["cells"]) if own == role)


@pytest.mark.parametrize("topic", WRITTEN.values())
def test_the_sheet_shows_no_working_and_its_key_fills_the_same_squares(topic):
    for language, level in product(languages(), levels().values()):
        sheet = Worksheet(Recipe("drill", level, shipped_rules()["yams"], language, topic=topic))
        page, key = document_of([sheet], with_key=True).pages
        entries = key["keys"][0]["entries"]
        for item, card, entry in zip(sheet.summary()["items"], page["cards"], entries, strict=True):
            blank, filled = card["sum"], entry["sum"]
            assert {role for _, _, role, text in blank["cells"] if text} == {"given"}
            assert not blank["crossed"]
            assert all(cell[:3] in [one[:3] for one in blank["cells"]] for cell in filled["cells"])
            assert digits(filled, "answer") == str(item["answer"])


def test_the_key_follows_the_classs_method_of_subtraction():
    broken, both = (worked(subtract(52, 27), words_in("fr"), method) for method in (False, True))
    assert (digits(broken, "carry"), len(broken["crossed"])) == ("412", 2)
    assert (digits(both, "carry"), both["crossed"]) == ("110", [])


def test_a_planted_result_that_is_too_long_stays_under_its_columns():
    squares = to_check(add(78, 89), 1517, words_in("de"))
    units = {text for column, _, _, text in squares["cells"] if column == 3}
    assert (digits(squares, "answer"), units) == ("1517", {"8", "9", "7"})


@pytest.mark.parametrize(
    "need", ["division_facts", "remainders", "large_numbers", *WRITTEN.values()]
)
def test_a_sheet_by_need_is_on_that_topic(need):
    [sheet] = unnamed_sheets(Order(1, BY_NEED, level="cm", need=need), 1)
    assert sheet.recipe.topic == need


def test_a_written_division_is_marked_from_its_code(yams, folder, tmp_path):
    where = "--data", folder.root
    pupil = yams.json("pupil", "add", "Léa", "--level", "cm", *where)["id"]
    options = ["--kind", "drill", "--topic", "short_division", "--all-pupils", "--lang", "de"]
    [sheet] = yams.json("worksheet", *options, "-o", tmp_path / "a.pdf", *where)["sheets"]
    wrong = f"2={sheet['items'][1]['answer'] + 1}"
    tally = yams.json("marks", sheet["code"], "--pupil", pupil, "--wrong", wrong, *where)
    assert tally == {"right": 3, "wrong": 1, "blank": 0}
    rows = answers_in_game(folder, pupil, "s" + sheet["code"].replace("-", "").lower())
    assert {row.skill for row in rows} == {"short_division"}
    assert [row.question for row in rows] == [item["question"] for item in sheet["items"]]


def test_a_sheet_has_the_classs_method_with_a_name_or_without_and_at_any_level(folder):
    methods, order = frozenset({Switch.TEN_TO_BOTH}), Order(1, "drill", topic="column_subtraction")
    pupil = Pupil("p1", "Léa", level="ce2").with_methods(methods)
    query = QueryParams(kind="drill", topic="column_subtraction", methods="ten_to_both")
    sheets = [
        *sheets_for(folder, [pupil], order),
        *sheets_for(folder, [pupil], replace(order, level="cm")),
        *ordered_sheets(folder, [], query),
        *unnamed_sheets(order, 1),
    ]
    again = [items_of(recipe_of(folder, sheet.recipe.code)) for sheet in sheets]
    assert [items[0].question.ten_to_both for items in again] == [True, True, True, False]
