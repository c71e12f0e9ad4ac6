"""A teacher with a laptop sends her families to the pocket edition of a stranger's server."""

import zipfile

import pytest

from benchmarks.harness import Server
from tests.browser.board import LAPTOP, PHONE
from tests.browser.caddy import Caddy
from tests.browser.teacher_pages import TeacherPages
from tests.stages.pocket.test_homework_round_trip import MINI
from tests.stages.pocket.test_online import browser  # noqa: F401
from tests.stages.tabs import ChromiumTab
from tests.stages.teacher.test_set_ups import links_on
from trainer_app.records.answers.history import read_answers
from trainer_app.records.homework.receipts import received_until
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.spaces.directory import open_directory
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder


@pytest.fixture(params=["one space", "many spaces"])
def strangers_server(request, tmp_path, site):
    caddy, root = Caddy(tmp_path), tmp_path / "stranger"
    if request.param == "one space":
        set_password(Folder(root), "une autre craie bleue")
    else:
        open_directory(root, may_create=True)
    options = "--public-url", caddy.public_url, "--site", str(site)
    with Server(root, *options) as server, caddy.before(server.port):
        yield caddy.public_url
    assert "Traceback" not in server.log.read_text()


def test_a_familys_code_leads_to_a_file_and_the_server_is_sent_nothing(
    new_page, server, folder, strangers_server, tmp_path
):
    lea = add_pupil(folder, Pupil("", "Léa", level="cp", rules=MINI.id))
    teacher = TeacherPages(new_page(LAPTOP), server.url)
    teacher.go("Réglages", tab="À la maison")
    teacher.main.get_by_role("textbox", name="Adresse du site").fill(f"{strangers_server}/pocket")
    teacher.press("Enregistrer")
    [link] = set(links_on(teacher.download("Imprimer les pages").path()))

    phone, requests = ChromiumTab(new_page(PHONE)), []
    phone.page.context.on("request", lambda one: requests.append((one.method, one.url)))
    phone.open(link)
    phone.shows("Léa", "main")
    phone.run("await usable('new-game'); await navigator.serviceWorker.ready;")
    phone.tap("new-game")
    typed = phone.play(MINI)
    with zipfile.ZipFile(mail := tmp_path / "mail.zip", "w") as archive:
        archive.write(file := phone.hand_in(tmp_path / "sent"), file.name)
    fetched = [(method, url) for method, url in requests if url.startswith("http")]
    assert {method for method, _ in fetched} == {"GET"}
    assert all(url.startswith(f"{strangers_server}/pocket/") for _, url in fetched)

    teacher.go("Aujourd’hui")
    teacher.shows("Rien reçu (1)")
    teacher.page.locator("input[type=file]").set_input_files(mail)
    teacher.shows(f"Réponses ajoutées : {len(typed)}")
    teacher.shows("Dernier dépôt : 1 envoi ajouté")
    assert [row.answer for row in read_answers(folder, lea.id)] == typed
    assert received_until(folder, lea.id) == times.now().date()
