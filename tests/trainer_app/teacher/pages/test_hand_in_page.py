import pytest

from tests.trainer_app.records.playing import Table
from tests.trainer_app.teacher.using import control, opened, press, shown, tick
from trainer_app.records.answers.history import read_answers
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.intake.waiting_files import count_waiting, receive_file
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder, Scratch

pytestmark = pytest.mark.usefixtures("signed_in")


def hand_in(folder, name, answers):
    home = Scratch()
    table = Table(home, add_pupil(home, Pupil("", name)))
    table.answer(answers)
    assert receive_file(folder, hand_in_file(home, table.pupil), f"{name}.json") == []


def after_a_restart(folder):
    return opened(Folder(folder.root), "pupils", tab="files")


def test_an_unmatched_file_outlives_a_restart_and_a_wrong_match_is_flagged_then_moved(folder):
    lea, tom = (add_pupil(folder, Pupil("", name)).id for name in ("Léa", "Tom"))
    hand_in(folder, "Léa", 2)
    hand_in(folder, "Zoé", 1)
    page = after_a_restart(folder)
    control(page.selectbox, "au nom de Léa").set_value(2).run()
    assert "au nom de Léa, mais sera attribué à Tom" in shown(page)
    press(page, "Ajouter 1")
    page = after_a_restart(folder)
    assert "1 envoi reste à attribuer" in shown(page)
    assert control(page.selectbox, "Zoé").value == 0

    control(page.selectbox, "à déplacer").set_value(1).run()
    control(page.selectbox, "Le bon élève").set_value(1).run()
    assert ("2 réponses" in shown(page), control(page.button, "Déplacer").disabled) == (True, True)
    press(tick(page, "bien ceux de Léa"), "Déplacer")
    assert [len(read_answers(folder, one)) for one in (lea, tom)] == [2, 0]


def test_waiting_files_leave_the_list_only_once_each_is_named_and_agreed_to(folder):
    add_pupil(folder, Pupil("", "Tom"))
    hand_in(folder, "Léa", 2)
    page = after_a_restart(folder)
    assert "<li>Léa.json\xa0: 2 réponses" in shown(page)
    assert control(page.button, "Retirer").disabled
    tick(page, "ne sera pas ajouté")
    hand_in(folder, "Zoé", 1)  # In a second tab.
    assert "<li>Zoé.json" in shown(press(page, "Retirer"))
    assert count_waiting(folder) == 2
    press(tick(page, "ne sera pas ajouté"), "Retirer")
    assert (count_waiting(folder), "Zoé" in shown(page)) == (0, False)
