"""What loads on need is there with no network, and the day's dice are the school's."""

from playwright.sync_api import expect

from benchmarks.pocket_harness import wait_for_python, wait_until_kept_offline
from tests.browser.board import Board
from tests.trainer_app.pupil.sitting import Sitting
from tests.trainer_app.pupil.travelling import pass_stages
from trainer_app.content import journey
from trainer_app.records.links.making import child_link
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_the_journey_goes_on_offline_from_where_it_was_at_school(new_page, static_host, folder):
    at_school = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    pass_stages(at_school, list(journey().stages)[:8])
    for _ in range(3):  # These games earn every button of the home screen.
        at_school.send("start")
        at_school.finish_game()
    board = Board(new_page())
    board.page.goto(child_link(folder, at_school.pupil, static_host.url))
    wait_for_python(board.page)
    wait_until_kept_offline(board.page)
    static_host.stop()
    board.page.context.new_cdp_session(board.page).send("Network.clearBrowserCache")
    board.page.reload()
    expect(board["play-next"]).to_contain_text("Étape 9")
    wait_for_python(board.page)

    for screen, inside in (("shop", "my-things"), ("album", "in-sight")):
        board[screen].click()
        expect(board[inside]).to_be_visible()
        board["home"].click()
    board["journey"].click()
    expect(board.page.locator(".ground .scenery")).not_to_have_js_property("naturalWidth", 0)
    board["play-stage"].click()
    expect(board["goal"]).to_be_visible()
    board["pause"].click()
    board["home"].click()
    board["daily"].click()
    board.move("roll")
    at_school.send("daily")
    assert board.dice == tuple(at_school.move(do="roll")["dice"])
