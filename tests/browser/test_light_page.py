"""Old browsers are played by Chromium, with what they lack taken away."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from trainer_app.board_files import activity_scripts
from trainer_app.records.answers.history import read_answers
from trainer_app.records.school.access import link_of
from trainer_app.records.school.pupils import Pupil, add_pupil

AS_ON_IPADOS_16 = """
const iterators = Iterator.prototype;
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
delete window.Iterator;
"""
AS_ON_IPADOS_12 = f"{AS_ON_IPADOS_16} delete Array.prototype.findLast;"


@pytest.fixture
def old_page(browser):
    """Not `new_page`: Streamlit's own script does fail here."""
    pages = []

    def open_page(lacks, locale="fr-FR"):
        pages.append(browser.new_page(locale=locale, reduced_motion="reduce"))
        pages[-1].add_init_script(lacks)
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()


def test_a_link_is_light_and_no_file_is_fetched_twice(new_page, server, folder):
    link = link_of(folder, add_pupil(folder, Pupil("", "Léa")).id)
    page = new_page()
    sizes = "performance.getEntries().map((entry) => [entry.name, entry.transferSize ?? 0])"
    page.goto(server.url + link)
    expect(page.get_by_test_id("new-game")).to_be_visible()
    assert page.url == f"{server.url}/play"
    page.wait_for_load_state("networkidle")
    fetched, later = [one for one in page.evaluate(sizes) if one[1]], tuple(activity_scripts())
    first = {name: size for name, size in fetched if not name.endswith(later)}
    assert 50_000 < sum(first.values()) < 130_000
    assert len(first) <= 64
    # The child's animal, their land, and the next thing and sticker to earn.
    assert sum("/pictures/" in name for name in first) <= 4
    assert not [name for name in first if "/lazy/" in name]
    assert sum(size for _, size in fetched) < 150_000
    assert len(fetched) == len(dict(fetched))

    page.goto(server.url + link)
    expect(page.get_by_test_id("new-game")).to_be_visible()
    assert {size for name, size in page.evaluate(sizes) if "/yams/files/" in name} == {0}


def test_the_home_screen_does_not_wait_for_the_games_scripts(new_page, server, folder):
    page = new_page()
    page.route("**/input/keypad.js", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.goto(server.url + link_of(folder, add_pupil(folder, Pupil("", "Léa")).id))
    page.get_by_test_id("new-game").click()
    page.unroute("**/input/keypad.js")
    expect(page.get_by_test_id("roll")).to_be_visible()


def test_a_browser_too_old_for_streamlit_plays_on_the_light_page(old_page, server, folder):
    pupil = Pupil("", "Léa", rules="yams-mini")
    board = Board.of(pupil, folder, server, old_page(AS_ON_IPADOS_16))
    board.page.goto(server.url, wait_until="commit")
    expect(board.page).to_have_url(f"{server.url}/play")
    board.start().play()
    assert [row.answer for row in read_answers(folder, board.pupil.id)] == board.typed


def test_a_browser_that_is_too_old_is_told_so_in_its_language(old_page, server):
    page = old_page(AS_ON_IPADOS_12, "de-AT")
    sentence = page.get_by_test_id("cannot-start")
    page.goto(f"{server.url}/play")
    expect(sentence).to_contain_text("Dieser Browser ist zu alt für Yams")
    expect(sentence).not_to_contain_text("navigateur")
    page.goto(f"{server.url}/teacher", wait_until="commit")
    expect(sentence).to_contain_text("Seiten der Lehrkraft")


@pytest.mark.parametrize("file", ["board/core/app.js", "board.css", "catalogue.json"])
def test_a_file_that_does_not_come_leaves_a_sentence(old_page, server, file):
    page = old_page("", "es-ES")
    page.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"{server.url}/play")
    for text in ("recharge la page", "lade die Seite neu", "reload the page"):
        expect(page.get_by_test_id("cannot-start")).to_contain_text(text)
