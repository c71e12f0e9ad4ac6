from dataclasses import replace

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from tests.trainer_app.records.playing import Table
from trainer_app.records.intake.hand_in_file import hand_in_file
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.old_pages import needing_a_page
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils, get_pupil, save_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage.folder import Folder


def test_a_teacher_sends_work_home_and_sees_it_done(new_page, server, folder, tmp_path):
    add_pupil(folder, Pupil("", "<b>Léa</b>", level="cp"))
    teacher, home = TeacherPages(new_page(LAPTOP), server.url), Folder(tmp_path / "home")
    teacher.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    teacher.go("Réglages", tab="À la maison")
    address = teacher.main.get_by_role("textbox", name="Adresse du site")
    address.fill("mon école")
    teacher.press("Enregistrer")
    teacher.shows("n’est pas l’adresse d’un site")
    address.fill("example.org/yams")
    teacher.go("Travail", tab="Travail en plus")
    teacher.go("Réglages", tab="À la maison")
    teacher.shows("pas encore enregistrés")
    expect(address).to_have_value("example.org/yams")
    teacher.press("Enregistrer")
    teacher.shows("Recevoir les réponses")
    assert teacher.download("Imprimer les pages").path().read_bytes().startswith(b"%PDF")
    teacher.main.get_by_text("Pour une seule famille").click()
    child = open_link(home, teacher.page.get_by_test_id("child-link").input_value()).pupil_id

    teacher.go("Travail", tab="Travail en plus")
    teacher.press("Donner à 1 élève")
    teacher.shows("Rien reçu (1)")
    teacher.press("Copier le lien")
    expect(teacher.main.get_by_role("button", name="Copié")).to_be_visible()
    copied = teacher.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("https://example.org/yams/#")
    assert open_link(home, copied).message.key == "link.work_for"

    for _ in range(2):
        Table(home, get_pupil(home, child)).finish()
    sent = hand_in_file(home, get_pupil(home, child))
    teacher.go("Élèves", tab="Fichiers des familles")
    file = {"name": "yams.txt", "mimeType": "text/plain", "buffer": sent}
    teacher.page.locator("input[type=file]").set_input_files(file)
    teacher.shows("→ <b>Léa</b>")
    teacher.press("Ajouter 1 envoi")
    teacher.shows("Réponses ajoutées")
    teacher.go("Travail", tab="Travail en plus")
    expect(teacher.main).not_to_contain_text("Rien reçu")
    teacher.shows("Fait (1)")


def test_today_leads_to_the_new_pages_and_only_those_are_printed(new_page, server, folder):
    change_settings(folder, site="https://example.org/")
    lea, _ = (add_pupil(folder, Pupil("", name, level="cp")) for name in ("Léa", "Tom"))
    Table(folder, lea).answer(3)
    save_pupil(folder, replace(lea, level="ce1"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.main.get_by_role("link", name="1 famille a besoin d’une nouvelle page").click()
    (page,) = PdfReader(teacher.download("Imprimer cette page").path()).pages
    assert "Léa" in page.extract_text()
    assert needing_a_page(folder, all_pupils(folder)) == []
