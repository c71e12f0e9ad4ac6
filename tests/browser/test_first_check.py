from playwright.sync_api import expect

from tests.browser.board import Board
from trainer_app.records.school.pupils import Pupil


def test_a_new_child_has_few_buttons_and_the_first_check_earns_more(new_page, server, folder):
    board = Board.of(Pupil("", "Léa"), folder, server, new_page(), is_new=True)
    expect(board["jar"]).to_have_attribute("data-stars", "0")
    assert board.controls() == ["play-next", "new-game", "first-check", "change-player", "parents"]
    assert board.faults_at_every_size() == []
    board["first-check"].click()
    board.answer(board.right_answer())
    asked = board["question"].get_attribute("data-expression")
    board.page.reload()
    expect(board["question"]).to_have_attribute("data-expression", asked)
    assert board.faults_at_every_size() == []
    assert [row["kind"] for row in board.rows()] == ["first_check"]
    board.play()
    expect(board["door-news"]).to_contain_text("surprises")
    board["pause"].click()
    expect(board["journey"]).to_contain_text("Nouveau")
    expect(board["daily"]).to_have_count(0)
