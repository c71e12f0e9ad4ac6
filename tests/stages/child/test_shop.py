import re

from playwright.sync_api import expect

from trainer_app.records.games.choices import choice_tables
from trainer_app.records.school.pupils import Pupil


def test_a_child_earns_buys_and_plays_with_their_dice(new_board, folder):
    board = new_board(Pupil("", "Léa", language="de", picture="fox"))
    page, fetched = board.page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.reload()
    expect(board["purse"]).to_have_text("0")
    assert len({url for url in fetched if re.search("things/|stickers/|lazy/", url)}) <= 2

    board["album"].click()
    board["page-tables"].click()
    assert board.faults_at_every_size() == []
    assert board.serious_accessibility_faults() == []
    board["practise"].click()
    board.play()
    expect(board["purse"]).to_have_text("40")
    expect(board["gain-colour"]).to_be_visible()
    assert board.faults_at_every_size() == []

    board["gain-thing"].click()
    board["thing-bow_tie"].click()
    expect(board["wish"]).to_be_visible()
    expect(board["buy"]).to_have_count(0)
    board["not-now"].click()
    assert board.faults_at_every_size() == []
    assert board.serious_accessibility_faults() == []
    board["thing-rainbow_dice"].click()
    assert board.faults_at_every_size() == []
    board["buy"].dblclick()
    expect(board["not-now"]).to_have_count(0)
    expect(board["purse"]).to_have_text("5")
    assert sum("bought" in one for one in choice_tables(folder, board.pupil.id)) == 1

    board["my-things"].click()
    expect(board["thing-rainbow_dice"]).to_have_attribute("aria-pressed", "true")
    expect(board["dice-ivory"]).to_have_attribute("aria-pressed", "false")
    page.go_back()
    expect(board["new-game"]).to_be_visible()
    page.reload()
    board["new-game"].click()
    board["roll"].click()
    die = board["die"].first.locator(".face")
    expect(die).to_have_css("background-image", re.compile("rainbow_dice"))
