import sys

from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.harness import Server
from tests.browser.board import LAPTOP, Board
from tests.browser.caddy import Caddy
from tests.browser.teacher_pages import PASSWORD, TeacherPages
from tests.trainer_app.records.playing import Table
from trainer_app.demo import fill_with_demo
from trainer_app.language.translation import words_in
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of, picture_code
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil, all_pupils
from trainer_app.records.storage.folder import Folder
from trainer_app.teacher.shell.menu import MENU

# Runs `yams`, and prints every address that Python looks up, connects to or sends to.
WATCHED = """
import sys
def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", details[1:] if event.endswith(("connect", "sendto")) else details, flush=True)
sys.addaudithook(watch)
import socket; socket.getaddrinfo("127.0.0.1", 1)
from trainer_app.cli.main import main
main()
"""


def links_on(pdf):
    return [
        note.get_object()["/A"]["/URI"] for page in PdfReader(pdf).pages for note in page["/Annots"]
    ]


def give_code(board, code):
    for symbol in code:
        board[f"symbol-{symbol}"].click()


def test_children_share_a_classroom_tablet_with_their_cards(new_page, folder):
    lea, tom, *others = (add_pupil(folder, Pupil("", f"Élève {n}", "A")) for n in range(26))
    set_password(folder, PASSWORD)
    with Server(folder.root, "--classroom") as server:
        teacher = TeacherPages(new_page(LAPTOP), server.url)
        teacher.go("Réglages")
        expect(teacher.main.get_by_role("img", name="Code QR")).to_be_visible()
        teacher.main.get_by_role("link", name="Les cartes des élèves").click()
        cards = teacher.download("Imprimer les cartes").path()
        assert len(PdfReader(cards).pages) == 4
        assert set(links_on(cards)) == {
            server.url + link_of(folder, p.id) for p in (lea, tom, *others)
        }
        assert len(PdfReader(teacher.download("Note aux parents").path()).pages) == 1

        board = Board(new_page())
        board.page.goto(server.url)
        expect(board[f"pupil-{lea.id}"]).to_be_visible()
        assert (board.layout_faults(), board["add-player"].count()) == ([], 0)
        board[f"pupil-{lea.id}"].click()
        assert board.faults_at_every_size() + board.serious_accessibility_faults() == []
        code = picture_code(folder, lea.id)
        give_code(board, ["sun" if code[0] != "sun" else "moon", *code[1:]])
        expect(board["notice"]).to_contain_text("Regarde ta carte")
        give_code(board, code)
        board["parents"].click()
        board["play-together"].click()
        board[f"friend-{tom.id}"].click()
        give_code(board, picture_code(folder, tom.id))
        expect(board["start-together"]).to_have_text("Jouer à 2")
        board["close"].click()

        teacher.unfold("Carte perdue")
        teacher.main.get_by_text("L’ancienne carte ne marchera plus").click()
        teacher.press("Remplacer la carte")
        teacher.shows("Élève 0 a une nouvelle carte")
        board["new-game"].click()
        expect(board.page.get_by_role("heading")).to_have_text("Qui joue ?")


def test_a_card_works_through_caddy_with_tls_under_a_sub_path(new_page, folder, tmp_path):
    pupil = add_pupil(folder, Pupil("", "Léa", rules="yams-mini"))
    set_password(folder, PASSWORD)
    caddy = Caddy(tmp_path, "/yams")
    public = caddy.public_url
    server = Server(folder.root, "--public-url", public)
    with caddy.before(server.port):
        with server:
            visitor = new_page(ignore_https_errors=True)
            visitor.goto(public)
            expect(visitor.get_by_text("Scanne le code QR")).to_be_visible()
            expect(visitor.get_by_text("Léa")).to_have_count(0)

            teacher = TeacherPages(new_page(LAPTOP, ignore_https_errors=True), public)
            teacher.go("Élèves", tab="Cartes")
            [link] = links_on(teacher.download("Imprimer les cartes").path())
            assert link == public + link_of(folder, pupil.id)

            board = Board(visitor, "yams-mini")
            visitor.goto(link)
            board.start().play()
            assert visitor.url == f"{public}/play"
            [cookie] = [cookie for cookie in visitor.context.cookies() if cookie["name"] == "yams"]
            assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/yams")
        assert visitor.request.get(link).status == 502
    assert [row.answer for row in read_answers(folder, pupil.id)] == board.typed
    logs = caddy.log.read_text() + server.log.read_text()
    assert link.rpartition("=")[2] not in logs
    assert cookie["value"] not in logs


def test_a_familys_file_reaches_the_teacher_and_a_backup_restores(
    new_page, server, folder, tmp_path
):
    home = Folder(tmp_path / "home")
    table = Table(home, add_pupil(home, Pupil("", "Lélé")))
    table.finish()
    with Server(home.root) as at_home:
        board = Board.of(table.pupil, home, at_home, new_page())
        board["parents"].click()
        board["fold-file"].click()
        with board.page.expect_download() as saved:
            board["send"].click()
        saved.value.save_as(tmp_path / "léa.json")
        assert board.faults_at_every_size() == []
    (tmp_path / "torn.json").write_text("{")
    pupil = add_pupil(folder, Pupil("", "Léa"))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages", tab="Sauvegardes")
    teacher.download("Télécharger une sauvegarde").save_as(tmp_path / "backup.zip")
    teacher.go("Élèves", tab="Fichiers des familles")
    teacher.page.locator("input[type=file]").set_input_files(
        [tmp_path / "torn.json", tmp_path / "léa.json"]
    )
    teacher.shows("torn.json est endommagé")
    teacher.choose("au nom de Lélé", "Léa")
    teacher.press("Ajouter 1 envoi")
    teacher.shows(f"Réponses ajoutées : {len(table.stored)}")
    assert len(read_answers(folder, pupil.id)) == len(table.stored)

    teacher.go("Réglages", tab="Sauvegardes")
    teacher.page.locator("input[type=file]").set_input_files(tmp_path / "backup.zip")
    teacher.runs.after(teacher.main.get_by_text("Toutes les données actuelles").click)
    teacher.main.get_by_test_id("stBaseButton-primary").click()
    teacher.shows("La sauvegarde est restaurée")
    assert read_answers(folder, pupil.id) == []


def fetch_downloads(teacher, url):
    for link in teacher.main.locator("a.button").evaluate_all("all => all.map((a) => a.href)"):
        assert link.startswith(url)
        if "/projector?" not in link:  # It would sign the teacher out.
            assert teacher.page.request.get(link).ok, link


def test_a_visit_to_every_page_contacts_no_other_host(new_page, folder):
    """The `new_page` fixture fails on the browser's side of this."""
    words = words_in("fr")
    fill_with_demo(folder, words, 6, 200)
    with Server(folder.root, yams=[sys.executable, "-c", WATCHED]) as server:
        teacher = TeacherPages(new_page(LAPTOP), server.url)
        titles = {"today": all_pupils(folder)[0].class_name}
        for name in MENU:
            teacher.go(words(f"menu.{name}"), titles.get(name))
            for tab in teacher.main.get_by_role("tab").all_inner_texts() or [""]:
                if tab:
                    teacher.open(tab)
                fetch_downloads(teacher, server.url)
        teacher.go("Élèves")
        teacher.press(all_pupils(folder)[0].name)
        teacher.shows("Toute la classe")
        fetch_downloads(teacher, server.url)
        board = Board.of(all_pupils(folder)[0], folder, server, teacher.page)
        for step in (
            "progress",
            "home",
            "practice",
            "topic-mixed",
            "help",
            "pause",
            "home",
            "new-game",
            "roll",
            "coach",
            "rules",
        ):
            board[step].click()
    contacts = [
        line
        for line in server.log.read_text().splitlines()
        if "NETWORK" in line or "Traceback" in line
    ]
    assert len(contacts) == 1, contacts
    assert "'127.0.0.1', 1," in contacts[0]
