"""From an invitation to homework done, through a real Caddy, with nobody sending a file."""

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import chromium_path
from tests.browser.board import LAPTOP, PHONE
from tests.browser.caddy import Caddy
from tests.browser.teacher_pages import TeacherPages
from tests.stages.pocket.test_homework_round_trip import MINI
from tests.stages.tabs import ChromiumTab
from tests.stages.teacher.test_set_ups import links_on
from tests.trainer_app.spaces.hosted import Hosted
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.pupils import all_pupils
from trainer_app.records.school.settings import read_settings
from trainer_app.records.spaces.accounts import get_account
from trainer_app.teacher.shell.menu import MENU, path_of

JAR = "return (await until('[data-testid=jar]')).dataset.stars;"


@pytest.fixture(scope="module")
def browser():
    """A service worker needs the whole browser to accept Caddy's own certificate."""
    with sync_playwright() as playwright:
        options = ["--disable-quic", "--ignore-certificate-errors"]
        yield playwright.chromium.launch(executable_path=chromium_path(), args=options)


@pytest.fixture
def online(tmp_path, site):
    caddy = Caddy(tmp_path)
    with Hosted(tmp_path / "root", "--public-url", caddy.public_url, "--site", str(site)) as server:
        server.caddy = caddy
        with caddy.before(server.port):
            yield server
    assert "Traceback" not in server.log.read_text()


def test_homework_is_done_on_a_phone_and_offline_and_only_its_teachers_see_it(
    new_page, online, yams
):
    def join(link, name):
        page = new_page(LAPTOP, locale="fr-FR", timezone_id="Europe/Paris")
        page.goto(link)
        page.fill("[name=name]", name)
        return TeacherPages(page, password=f"la craie de {name}")

    url, root = online.caddy.public_url, online.directory.root
    invitation = yams.json("space", "invite", "--spaces", root, "--public-url", url, "--uses", 2)
    first = join(invitation["link"], "première")
    first.shows("Code de secours")
    first.press("C’est noté")
    first.main.get_by_label("collez les prénoms").fill("Léa\nTom")
    first.press("Lire ces prénoms")
    first.choose("Niveau, si", "CP")
    expect(first.main.get_by_label("Niveau · Ligne 1")).to_have_value("cp")
    first.press("Ajouter 2 élèves")
    card, _ = links_on(first.download("Imprimer les cartes").path())
    folder = online.directory.open(get_account(online.directory, "première").space)
    assert read_settings(folder).zone == "Europe/Paris"

    first.go("Réglages", tab="Collègues")
    first.press("Inviter un collègue")
    link = first.page.get_by_test_id("invitation-link")
    expect(link).not_to_have_value("")
    colleague = join(link.input_value(), "seconde")
    colleague.go("Travail", tab="Travail en plus")
    colleague.press("Donner à 2 élèves")
    colleague.shows("Pas commencé (2)")

    phone = ChromiumTab(new_page(PHONE))
    phone.open(card)
    phone.shows("0/2", "[data-testid=task]")
    phone.tap("new-game")
    typed = phone.play(MINI)

    tablet = ChromiumTab(new_page())
    tablet.open(card)
    tablet.tap("parents")
    tablet.tap("play-offline")
    tablet.arrives_at("/pocket/")
    tablet.shows("1/2", "[data-testid=task]")
    tablet.run("await navigator.serviceWorker.ready;")
    online.caddy.kill()
    tablet.open(f"{url}/pocket/")
    tablet.shows("", "#waiting[hidden]")
    tablet.tap("new-game")
    offline = tablet.play(MINI)
    tablet.shows("", f"[data-testid=sync][data-waiting='{len(offline)}']")
    online.caddy.start()
    tablet.shows("", "[data-testid=sync][data-waiting='0']")

    lea, _ = all_pupils(folder)
    assert [row.answer for row in read_answers(folder, lea.id)] == typed + offline
    phone.open(f"{url}/play")
    tablet.open(f"{url}/pocket/")
    assert phone.run(JAR) == tablet.run(JAR) != "0"
    for teacher in (first, colleague):
        teacher.page.goto(f"{url}/{path_of('work')}?tab=assignments")
        teacher.shows("Fait (1)")
        expect(teacher.main.get_by_role("listitem").filter(has_text="Fait (1)")).to_contain_text(
            "Léa"
        )

    other = join(invitation["link"], "voisine")
    for page in set(MENU) - {"settings"}:
        other.page.goto(f"{url}/{path_of(page)}?pupil={lea.id}")
        other.shows("Pas de liste sous la main")
        expect(other.page.locator("body")).not_to_contain_text("Léa")
    assert card.partition("key=")[2] not in online.caddy.log.read_text()
