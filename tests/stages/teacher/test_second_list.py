from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.pupils import all_pupils

HEADER = "Nom;Prénom;Niveau;Classe\n"
AUTUMN = "FAURE;Inès;CE1;A\nGIRARD;Hugo;CE2;B\nMOREL;Jade;CE2;A\nROCHE;Yanis;CE1;A\n"
WINTER = "FAURE;Inès;CE2;A\nGIRARD;Hugo;CE2;A\nROCHE;Yannis;CE1;A\nROY;Tom;;A\n"


def test_a_second_list_is_stored_once_its_doubt_is_answered(
    new_page, server, folder, yams, tmp_path
):
    (tmp_path / "list").write_bytes((HEADER + AUTUMN).encode())
    yams.json("pupil", "import", tmp_path / "list", "--data", folder.root)
    yanis = all_pupils(folder)[-1]
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Élèves", tab="Ajouter")
    file = {"name": "hiver.csv", "mimeType": "text/csv", "buffer": (HEADER + WINTER).encode()}
    teacher.page.locator("input[type=file]").set_input_files(file)
    expect(teacher.main.get_by_role("row", name="Jade")).to_contain_text("plus dans la liste")
    expect(teacher.main.get_by_role("button", name="Valider cette liste")).to_be_disabled()
    teacher.choose("Qui est Yannis ROCHE", "Le même enfant")
    teacher.shows("change de prénom")
    teacher.press("Valider cette liste")
    teacher.shows("1 élève ajouté. 3 élèves mis à jour.")
    assert (all_pupils(folder)[-1].id, all_pupils(folder)[-1].name) == (yanis.id, "Yannis")
