"""The journey and the day's game need no network, and the day's dice are the school's."""

from playwright.sync_api import expect

from benchmarks.pocket_harness import PocketChild, wait_for_python, wait_until_kept_offline
from tests.browser.board import Board
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.records.school.pupils import Pupil, add_pupil


def test_the_map_a_stage_and_the_days_game_play_offline(new_page, static_host, folder):
    child = PocketChild(new_page(), static_host.url)
    child.enrol()
    wait_until_kept_offline(child.page)
    static_host.stop()
    board = Board(child.page.context.new_page())
    child.page.close()
    board.page.goto(static_host.url)
    wait_for_python(board.page)
    board["journey"].click()
    expect(board.page.locator(".ground .scenery")).not_to_have_js_property("naturalWidth", 0)
    board["play-stage"].click()
    expect(board["goal"]).to_be_visible()
    board["pause"].click()
    board["home"].click()
    board["daily"].click()
    board.move("roll")
    at_school = Sitting(folder, add_pupil(folder, Pupil("", "Léa")))
    at_school.send("daily")
    assert board.dice == tuple(at_school.move(do="roll")["dice"])
