import pytest
from starlette.datastructures import QueryParams

from exercises.messages import YamsError
from exercises.tutor.groups import example_of, groups_to_help
from exercises.worksheets.marks import Marks
from tests.trainer_app.teacher.pages.test_groups_and_years import button
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.language.translation import words_in
from trainer_app.records.answers.progress import learner_of
from trainer_app.records.games.marked_sheets import mark_sheet
from trainer_app.records.school import access
from trainer_app.records.school.batches import all_batches
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.teacher.routes.marking import receive_marks
from trainer_app.teacher.routes.worksheet_query import ordered_sheets


@pytest.fixture
def pupils(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    return [add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom")]


def test_a_sheet_with_no_name_becomes_a_batch_by_its_code(folder, pupils):
    [sheet] = ordered_sheets(folder, [], QueryParams("kind=hands"))
    page = opened(folder, "work")
    page.query_params["tab"] = "marking"
    page.run()
    for code, outcome in (("1234", "1234"), (sheet.recipe.code.lower(), "Paquet")):
        page.text_input[0].set_value(code).run()
        button(page, "Ouvrir ce paquet").click().run()
        assert outcome in shown(page) + "".join(box.label for box in page.selectbox)
    assert all_batches(folder)[0].sheets == [(pupil.id, sheet.recipe.code) for pupil in pupils]


def test_marks_alone_make_a_group_whose_example_invents_no_number(folder, pupils):
    for seed in (1, 2):
        for sheet in ordered_sheets(
            folder, pupils, QueryParams(f"topic=add_9&sharing=same&seed={seed}")
        ):
            assert (sheet.recipe.kind, sheet.recipe.topic) == ("drill", "add_9")
            mark_sheet(folder, sheet.pupil.id, sheet.recipe, Marks(frozenset(range(4, 21))))
    group = groups_to_help({pupil.id: learner_of(folder, pupil.id) for pupil in pupils})[0]
    assert len(group.members) == 2
    example = example_of(group, {pupil.id: pupil.name for pupil in pupils})
    assert "sur sa fiche" in words_in("fr").of(example)
    for name in ("today", "pupils", "reports"):
        assert not opened(folder, name).exception


@pytest.mark.parametrize("body", [b"", b"[]", b'{"pupil": 1, "code": "", "marks": null}'])
def test_marks_that_cannot_be_read_are_refused(folder, body):
    with pytest.raises(YamsError, match="bad_request"):
        receive_marks(folder, body)
