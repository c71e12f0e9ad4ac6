import io
import zipfile

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.upkeep.backup import make_backup


def test_the_page_says_what_to_do_with_an_unpacked_backup_and_takes_its_store(
    new_page, server, folder
):
    add_pupil(folder, Pupil("", "Léa"))
    store = zipfile.ZipFile(io.BytesIO(make_backup(folder))).read("yams.sqlite3")
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages", tab="Sauvegardes")
    teacher.main.get_by_text("Ma sauvegarde est un dossier").click()
    teacher.shows("Choisissez le fichier yams.sqlite3")
    file = {"name": "yams.sqlite3", "mimeType": "application/octet-stream", "buffer": store}
    teacher.page.locator("input[type=file]").set_input_files(file)
    teacher.shows("La date de cette sauvegarde n’est pas connue. Elle contient 1 élève.")
