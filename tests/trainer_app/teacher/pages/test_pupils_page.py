import pytest

from exercises.play.simulated import SimulatedPupil
from exercises.randomness import Stream
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.test_first_check import take_check
from tests.trainer_app.teacher.using import opened, press, shown
from trainer_app.demo import invent_history
from trainer_app.records.school import access
from trainer_app.records.school.assignments import all_assignments
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils


@pytest.fixture
def ids(folder, monkeypatch):
    monkeypatch.setattr(access, "is_teacher", lambda *_, **__: True)
    return {name: add_pupil(folder, Pupil("", name, "A", "ce2")).id for name in ("Léa", "Tom")}


@pytest.mark.parametrize("tab", ["grid", "add", "settings", "groups", "cards", "files"])
def test_each_tab_draws_for_a_new_class(folder, ids, tab):
    assert ">Élèves</h1>" in shown(opened(folder, "pupils", tab=tab))


def test_an_address_with_an_erased_pupil_shows_the_class(folder, ids):
    assert ">Élèves</h1>" in shown(opened(folder, "pupils", pupil="gone"))


def test_a_new_pupil_has_a_step_and_a_sentence_but_no_empty_fold(folder, ids):
    page = opened(folder, "pupils", pupil=ids["Tom"])
    text = shown(page)
    assert text.index("Prochaine étape") < text.index("Tom (CE2) n’a pas de réponse")
    assert [fold.label for fold in page.expander] == ["Documents pour sa famille"]


def test_a_pupils_next_step_is_assigned_to_them_alone_and_once(folder, ids):
    lea = all_pupils(folder)[0]
    invent_history(folder, lea, SimulatedPupil(Stream(1), habit="forgot_carry"), 400)
    page = press(opened(folder, "pupils", pupil=lea.id), "Lui donner")
    assert "a déjà ce travail" in shown(press(page, "Lui donner"))
    assert [work.pupils for work in all_assignments(folder)] == [[lea.id]]


def test_the_settings_reached_from_a_pupils_page_change_that_pupil_alone(folder, ids):
    page = opened(folder, "pupils", tab="settings", pupil=ids["Tom"])
    folded = {box.label for fold in page.expander for box in (*fold.checkbox, *fold.selectbox)}
    [times_sign] = {box.label for box in page.main.checkbox} - folded
    assert ("×" in times_sign, "Niveau" in folded) == (True, False)
    next(box for box in page.selectbox if box.label == "Niveau").set_value(0).run()
    assert [pupil.level for pupil in all_pupils(folder)] == ["ce2", "cp"]


def test_one_pupils_settings_are_stored_at_once_and_so_is_a_change_of_mind(folder, ids):
    before = all_pupils(folder)
    page = opened(folder, "pupils", tab="settings", pupil=ids["Tom"])
    for label in ("Le signe ×", "Fond uni"):
        for is_as_before in (False, True):
            box = next(box for box in page.checkbox if label in box.label)
            box.set_value(not box.value).run()
            assert (all_pupils(folder) == before) == is_as_before
    next(box for box in page.text_input if box.label == "Prénom").set_value("Léa").run()
    assert "s’appelle déjà Léa" in shown(page)
    assert all_pupils(folder) == before


def test_the_first_check_is_assigned_and_then_the_topics_that_it_suggests(folder, ids):
    lea = all_pupils(folder)[0]
    press(opened(folder, "pupils", pupil=lea.id), "test de départ")
    take_check(Sitting(folder, lea), knows_steps=2)
    page = opened(folder, "pupils", pupil=lea.id)
    assert "CE1" in shown(page).partition("Niveau suggéré")[2][:10]
    press(page, "ces notions")
    assert sorted(len(work.tasks) for work in all_assignments(folder)) == [1, 3]


def test_a_comfort_ticked_for_the_class_leaves_each_pupils_own(folder, ids):
    tom = opened(folder, "pupils", tab="settings", pupil=ids["Tom"])
    next(box for box in tom.checkbox if box.label == "Dés à chiffres").check().run()
    page = opened(folder, "pupils", tab="settings")
    assert any(
        "Dés à chiffres" in box.label and "1 élève sur 2" in box.label for box in page.checkbox
    )
    assert not next(box for box in page.checkbox if "Dés à chiffres" in box.label).value
    next(box for box in page.checkbox if box.label == "Fond uni").check().run()
    assert "pas encore enregistrés" in shown(page)
    assert not all_pupils(folder)[0].comfort
    press(page, "Enregistrer pour 2 élèves")
    assert [pupil.comfort for pupil in all_pupils(folder)] == [
        {"plain_background"},
        {"plain_background", "digit_dice"},
    ]
