import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from exercises.worksheets.items import questions_of
from trainer_app.printing.worksheets import BY_NEED, Order, document_of, sheets_for, unnamed_sheets
from trainer_app.records.school.pupils import Pupil


@pytest.mark.parametrize("kind", [BY_NEED, "totals", "best-box"])
def test_two_new_pupils_get_different_sheets_together_or_one_by_one(folder, kind):
    pupils, order = [Pupil("p1", "Léa"), Pupil("p2", "Tom")], Order(7, kind)
    together = [sheet.items for sheet in sheets_for(folder, pupils, order)]
    assert together[0] != together[1]
    assert [sheets_for(folder, [pupil], order)[0].items for pupil in pupils] == together


@pytest.mark.parametrize("level", ["cp", "cm"])
def test_the_key_of_a_score_sheet_has_its_boxes_line_by_line_and_its_sums_in_order(level):
    [sheet] = unnamed_sheets(Order(7, "totals", level, language="en"), 1)
    key = PdfReader(BytesIO(document_of([sheet], True).pdf())).pages[-1].extract_text()
    # A written addition has a square for each digit.
    key = key.partition(sheet.recipe.code)[2]
    twos = (rf"Twos\s*\+ ?{' ?'.join(str(item.sheet.written['twos']))}\b" for item in sheet.items)
    assert re.search(".*".join(twos), key, re.DOTALL)
    digits, at = "".join(key.split()), 0
    for one in (question for item in sheet.items for question in questions_of(item)):
        at = digits.index(str(one.answer), at) + 1
