"""Each test opens a form, lets a colleague change the same thing, and then saves."""

import json
from dataclasses import replace
from datetime import date

import pytest

from tests.trainer_app.teacher.using import control, opened, press
from trainer_app.records.games.marked_sheets import marks_of
from trainer_app.records.school.groups import add_group, all_groups, change_group
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil, save_pupil
from trainer_app.records.school.school_year import set_year
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher.routes.marking import receive_marks

pytestmark = pytest.mark.usefixtures("signed_in")


@pytest.fixture
def lea(folder):
    return add_pupil(folder, Pupil("", "Léa", "CE1", "ce1"))


def test_a_pupils_settings_keep_what_a_colleague_changed(folder, lea):
    page = opened(folder, "pupils", tab="settings")
    save_pupil(folder, replace(lea, name="Léna", level="ce2", coach=not lea.coach))
    control(page.main.selectbox, "Langue").set_value(1).run()
    saved = get_pupil(folder, lea.id)
    assert (saved.name, saved.level, saved.coach) == ("Léna", "ce2", not lea.coach)
    assert saved.language == "de"


def test_a_group_keeps_the_member_whom_a_colleague_added(folder, lea):
    tom = add_pupil(folder, Pupil("", "Tom", "CE1"))
    add_group(folder, "Lundi", [lea.id])
    page = opened(folder, "pupils", tab="groups")
    change_group(folder, all_groups(folder)[0].id, "Lundi", [tom.id], [])
    page.text_input[0].set_value("Mardi")
    press(page, "Enregistrer")
    assert [(one.name, one.pupils) for one in all_groups(folder)] == [("Mardi", (lea.id, tom.id))]


def test_a_stale_form_does_not_put_the_old_terms_back(folder, lea):
    page = opened(folder, "settings", tab="year")
    set_year(folder, [date(2001, 9, 1), date(2001, 1, 5), date(2001, 4, 1)])
    press(page, "Enregistrer")
    assert list(read_settings(folder).terms) == ["01-05", "04-01"]


def test_marks_do_not_replace_a_colleagues_unseen(folder, lea, yams, tmp_path):
    made = yams.json("worksheet", "--data", folder.root, "-o", tmp_path / "sheet.pdf")
    code = made["sheets"][0]["code"]

    def mark(wrong, known):
        marks = {"wrong": wrong, "blank": [], "written": {}}
        sent = {"pupil": lea.id, "code": code, "marks": marks, "known": [known]}
        return receive_marks(folder, json.dumps(sent).encode()).get("theirs", marks)

    theirs = mark([3], None)
    mark([3], None)  # The same request again changes nothing.
    assert mark([], None) == theirs
    assert marks_of(folder, lea.id, code).wrong == {3}
    mark([4], theirs)
    assert marks_of(folder, lea.id, code).wrong == {4}
