from playwright.sync_api import expect

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_a_list_that_is_too_large_is_refused_in_french_and_the_next_is_read(
    new_page, server, folder
):
    add_pupil(folder, Pupil("", "Léa"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Élèves", tab="Ajouter")

    def send(name, content):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        teacher.page.locator("input[type=file]").set_input_files(file)

    send("vidéo.csv", b"x" * 6_000_000)
    teacher.shows("vidéo.csv dépasse 5 Mo, et n’a pas été lu.")
    send("liste.csv", "Prénom;Remarque\nZoé;\n".encode() + b";\n" * 50_000)
    expect(teacher.main.get_by_role("row", name="Zoé")).to_be_visible()
    expect(teacher.main).not_to_contain_text("dépasse")
