import re

from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils

HEADER = "Nom;Prénom;Niveau;Classe\n"
AUTUMN = "FAURE;Inès;CE1;A\nGIRARD;Hugo;CE2;B\nMOREL;Jade;CE2;A\nROCHE;Yanis;CE1;A\n"
WINTER = "FAURE;Inès;CE2;A\nGIRARD;Hugo;CE2;A\nROCHE;Yannis;CE1;A\nROY;Tom;;A\n"


def field(teacher, name, line):
    return teacher.main.get_by_label(re.compile(f"^{name}.* · Ligne {line}$"))


def send(teacher, rows):
    teacher.go("Élèves", tab="Ajouter")
    file = {"name": "liste.csv", "mimeType": "text/csv", "buffer": (HEADER + rows).encode()}
    teacher.page.locator("input[type=file]").set_input_files(file)


def test_a_second_list_is_stored_once_its_doubt_is_answered(
    new_page, server, folder, yams, tmp_path
):
    (tmp_path / "list").write_bytes((HEADER + AUTUMN).encode())
    yams.json("pupil", "import", tmp_path / "list", "--data", folder.root)
    yanis = all_pupils(folder)[-1]
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    send(teacher, WINTER)
    expect(teacher.main.get_by_role("row", name="Jade")).to_contain_text("plus dans la liste")
    expect(teacher.main.get_by_role("button", name="Valider cette liste")).to_be_disabled()
    field(teacher, "Qui est-ce", 4).select_option(yanis.id)
    teacher.shows("change de prénom")
    teacher.press("Valider cette liste")
    teacher.shows("1 élève ajouté. 3 élèves mis à jour.")
    assert (all_pupils(folder)[-1].id, all_pupils(folder)[-1].name) == (yanis.id, "Yannis")


def test_lines_are_taken_left_out_and_corrected_in_a_whole_schools_list(new_page, server, folder):
    lili = add_pupil(folder, Pupil("", "Lili", "A"))
    add_pupil(folder, Pupil("", "Max", "A"))
    rows = "ROY;Tmo;CE1;A\nREY;Éva;CE1;A\nDUC;Aurélie;CE1;A\nFAY;Noé;CE1;A\nTotal;4;;\n"
    rows += "".join(f"N{n};Zoé;CE2;B{n % 20}\n" for n in range(495))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    send(teacher, rows)
    teacher.shows("495 autres lignes")
    expect(teacher.main.get_by_role("row", name="Total")).to_contain_text("ignorée")
    field(teacher, "Importer", 3).uncheck()
    field(teacher, "Qui est-ce", 4).focus()
    field(teacher, "Qui est-ce", 4).select_option(lili.id)
    field(teacher, "Niveau", 5).select_option("ce2")
    teacher.main.get_by_text("495 autres lignes").click()
    field(teacher, "Importer", 7).click()
    teacher.shows("494 autres lignes")
    teacher.main.get_by_text("494 autres lignes").click()
    assert [pupil.name for pupil in all_pupils(folder)] == ["Lili", "Max"]
    field(teacher, "Prénom", 2).fill("Tom")  # It is the click itself that leaves the field.
    teacher.main.get_by_role("button", name="Valider cette liste").dblclick()
    teacher.shows("3 élèves ajoutés. 1 élève mis à jour.")
    stored = [(p.name, p.level, p.class_name, p.id == lili.id) for p in all_pupils(folder)]
    assert stored == [
        ("Aurélie", "ce1", "A", True),
        ("Max", "ce1", "A", False),
        ("Noé", "ce2", "A", False),
        ("Tom", "ce1", "A", False),
        ("Zoé", "ce2", "A", False),
    ]
    send(teacher, rows)
    expect(field(teacher, "Prénom", 2)).to_have_value("Tom")
    expect(teacher.main.get_by_role("row", name="Tmo")).to_contain_text("sans changement")
