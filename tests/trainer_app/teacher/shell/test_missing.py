import pytest
from streamlit.testing.v1 import AppTest

from tests.trainer_app.records.playing import Table
from trainer_app.records.school.pupils import Pupil, add_pupil


def page(folder):
    from trainer_app.teacher.shell.missing import show_missing

    from trainer_app.language.translation import words_in
    from trainer_app.records.school.pupils import all_pupils

    show_missing(folder, all_pupils(folder), words_in("fr"))


@pytest.mark.parametrize("is_on_purpose", [False, True])
def test_either_button_settles_a_deleted_file(folder, is_on_purpose):
    table = Table(folder, add_pupil(folder, Pupil("", "Léa")))
    table.finish()
    table.file.unlink()
    shown = AppTest.from_function(page, args=(folder,), default_timeout=60).run()
    assert shown.button[1].disabled
    if is_on_purpose:
        shown.checkbox[0].check().run()
    shown.button[is_on_purpose].click().run()
    assert not shown.exception
    assert not shown.button
    assert table.stored == (() if is_on_purpose else table.journal.rows)
