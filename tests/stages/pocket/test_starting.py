"""The first visit, and the next ones with no network."""

import gzip
import time

from playwright.sync_api import expect

from benchmarks.pocket_harness import PocketChild, wait_for_python, wait_until_kept_offline
from tests.browser.board import Board


def test_one_visit_is_enough_to_play_offline_and_the_coach_comes_on_need(new_page, static_host):
    child = PocketChild(new_page(), static_host.url)
    child.enrol()
    wait_until_kept_offline(child.page)
    large = [path for path in static_host.asked if path.endswith(".bin")]
    assert len(large) == len(set(large)) == 3
    files = [static_host.folder / (path or "index.html") for path in set(static_host.asked)]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
    devtools = child.page.context.new_cdp_session(child.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []

    child.send("start")
    child.move(do="roll")
    deadline = time.monotonic() + 20
    while not child.send("coach", game=child.view["game"])["coach"]:
        assert time.monotonic() < deadline
    child.send("stop", game=child.view["game"])
    static_host.stop()
    devtools.send("Network.clearBrowserCache")

    board = Board(child.page.context.new_page())
    child.page.close()
    board.page.goto(static_host.url)
    board["new-game"].click()  # On the stored screen, which does not wait for Python.
    wait_for_python(board.page)
    board.move("roll")
    board["coach"].click()
    expect(board["advice"]).to_be_visible()


def test_a_download_that_fails_says_so_and_can_be_tried_again(new_page, static_host):
    page = new_page(locale="de-AT")
    page.context.route("**/library-*.bin", lambda route: route.fulfill(body="cut"), times=1)
    page.goto(static_host.url)
    expect(page.get_by_test_id("waiting")).to_contain_text("Yams konnte nicht weitermachen")
    page.get_by_role("button", name="Noch einmal").click()
    wait_for_python(page)
    expect(page.get_by_test_id("add-player")).to_have_text("Neu hier")


def test_a_browser_that_keeps_nothing_gets_a_sentence(new_page, static_host):
    page = new_page(locale="en-GB")
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.goto(static_host.url)
    expect(page.get_by_test_id("waiting")).to_contain_text("does not let Yams keep your answers")
