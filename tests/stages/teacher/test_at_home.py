from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.room import Room
from tests.trainer_app.records.playing import Table
from trainer_app.records.links.opening import open_link
from trainer_app.records.school.pupils import Pupil, add_pupil, get_pupil
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.hand_in_file import hand_in_file


def test_a_teacher_sends_work_home_and_sees_it_done(new_page, server, folder, tmp_path):
    add_pupil(folder, Pupil("", "<b>Léa</b>", level="cp"))
    room, home = Room(new_page(LAPTOP), server.url), Folder(tmp_path / "home")
    room.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    room.go("Réglages", tab="À la maison")
    address = room.main.get_by_role("textbox", name="Adresse du site")
    address.fill("mon école")
    room.press("Enregistrer")
    room.shows("n’est pas l’adresse d’un site")
    address.fill("example.org/yams")
    room.press("Enregistrer")
    room.shows("Les réponses reviennent")
    assert room.download("Imprimer les pages").path().read_bytes().startswith(b"%PDF")
    room.main.get_by_text("Pour une seule famille").click()
    child = open_link(home, room.page.get_by_test_id("child-link").input_value()).pupil_id

    room.go("Travail")
    room.press("Donner à 1 élève")
    room.shows("Pas encore (1)")
    room.press("Copier le lien")
    expect(room.main.get_by_role("button", name="Copié")).to_be_visible()
    copied = room.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("https://example.org/yams/#")
    assert open_link(home, copied).message.key == "link.work_for"

    for _ in range(2):
        Table(home, get_pupil(home, child)).finish()
    sent = hand_in_file(home, get_pupil(home, child))
    room.go("Élèves", tab="Fichiers des familles")
    file = {"name": "yams.txt", "mimeType": "text/plain", "buffer": sent}
    room.page.locator("input[type=file]").set_input_files(file)
    room.shows("→ <b>Léa</b>")
    room.press("Ajouter 1 envoi")
    room.shows("Réponses ajoutées")
    room.go("Travail")
    expect(room.main).not_to_contain_text("Pas encore")
    room.shows("Fait (1)")
