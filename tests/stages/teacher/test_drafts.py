from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.groups import groups_among
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.erasing import erase_pupils

UNSAVED = "pas encore enregistrés"


def test_a_group_that_is_not_yet_saved_outlives_a_look_at_another_page(new_page, server, folder):
    lea, tom, max_ = (add_pupil(folder, Pupil("", name)) for name in ("Léa", "Tom", "Max"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Élèves", tab="Mes groupes")
    teacher.unfold("Nouveau groupe")
    teacher.runs.after(teacher.main.get_by_text("Tom", exact=True).click)
    teacher.runs.after(teacher.main.get_by_text("Max", exact=True).click)
    teacher.main.get_by_role("textbox").fill("Les lynx")
    teacher.go("Travail")
    erase_pupils(folder, [max_.id])
    teacher.go("Élèves", tab="Mes groupes")
    expect(teacher.main.get_by_text(UNSAVED)).to_be_visible()
    teacher.unfold("Nouveau groupe")
    teacher.press("Créer ce groupe")
    teacher.shows("Les lynx (1)")
    [group] = groups_among(folder, [lea.id, tom.id])
    assert (group.name, list(group.pupils)) == ("Les lynx", [tom.id])
    expect(teacher.main).not_to_contain_text(UNSAVED)


def test_house_rules_and_term_dates_outlive_a_look_at_another_page(new_page, server, folder):
    add_pupil(folder, Pupil("", "Léa"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages", tab="Règles du jeu")
    teacher.main.get_by_role("textbox").fill("Yams du jeudi")
    teacher.open("Année")
    teacher.choose("Périodes dans l’année", "4")
    teacher.shows(UNSAVED)
    teacher.go("Travail")
    teacher.go("Réglages", tab="Règles du jeu")
    expect(teacher.main.get_by_role("textbox")).to_have_value("Yams du jeudi")
    teacher.open("Année")
    teacher.shows(UNSAVED)
