from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.board import LAPTOP
from tests.browser.teacher_pages import TeacherPages
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.school.pupils import all_pupils


def pages_of(download):
    return [page.extract_text() for page in PdfReader(download.path()).pages]


def test_the_previewed_sheet_is_the_one_downloaded(new_page, new_board, server, folder):
    fill_with_demo(folder, words_in("fr"), 3, 200)
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Travail", tab="Fiches à imprimer")
    teacher.choose("Pour qui", "Une fiche adaptée")
    teacher.shows("3 fiches")
    code = teacher.main.get_by_role("img", name="Aperçu").get_attribute("alt").split()[-1]
    pages = pages_of(teacher.download("Télécharger le PDF"))
    assert (len(pages), code in pages[0], "Corrigé" in pages[-1]) == (4, True, True)

    pupil = all_pupils(folder)[0]
    teacher.go("Élèves")
    teacher.press(pupil.name)
    teacher.shows("Prochaine étape")
    assert pupil.name in pages_of(teacher.download("Imprimer sa fiche"))[0]

    board = new_board(pupil)
    board["parents"].click()
    expect(board["print"]).to_be_visible()
    assert board.faults_at_every_size() == []
    with board.page.expect_download() as download:
        board["print"].click()
    assert pupil.name in pages_of(download.value)[0]
