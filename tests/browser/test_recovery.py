from playwright.sync_api import expect

from tests.browser.board import Board
from trainer_app.records.school.pupils import Pupil


def at_a_question(new_board):
    board = new_board(Pupil("", "Léa")).start()
    board.move("roll")
    board.move("box-chance")
    return board


def test_a_killed_server_is_announced_in_french_and_the_answer_arrives_once(new_board, server):
    board = at_a_question(new_board)
    dice = board.dice
    board.page.goto(server.url)  # Streamlit's page, which has an outage dialog of its own.
    board.answer(99)
    server.kill()
    board["key-1"].click()
    board["key-ok"].click()
    expect(board["offline"]).to_contain_text("La connexion est coupée")
    expect(board["stDialog"]).to_be_attached()
    expect(board["stDialog"]).to_be_hidden()
    server.start()
    expect(board["board"]).to_have_attribute("data-move", "4")
    expect(board["offline"]).to_have_count(0)
    assert board.dice == dice
    board.answer(sum(dice))
    assert [(row["answer"], row["attempt"]) for row in board.rows()] == [
        ("99", "1"),
        ("1", "2"),
        (str(sum(dice)), "3"),
    ]


def test_a_lost_reply_is_asked_for_again_and_logged_once(new_board):
    board = at_a_question(new_board)
    board.page.route("**/yams/play", lambda route: (route.fetch(), route.abort()), times=1)
    board.answer(board.right_answer())
    assert len(board.rows()) == 1


def test_a_second_tab_catches_up_and_never_rolls_twice(new_board, server):
    board = new_board(Pupil("", "Léa")).start()
    other = Board(board.page.context.new_page())
    other.page.goto(server.url)
    expect(other["roll"]).to_be_enabled()
    board.move("roll")
    other.move("roll")
    assert (other.moves, other.dice) == (1, board.dice)


def test_a_damaged_game_is_explained_and_another_can_start(new_board, folder):
    board = at_a_question(new_board)
    folder.run("UPDATE open_games SET journal = 'not a game'")
    board.page.reload()
    expect(board["notice"]).to_contain_text("abîmée")
    board.start()


def test_kept_dice_survive_a_reload_and_back_pauses_the_game(new_board):
    board = new_board(Pupil("", "Léa")).start()
    board.move("roll")
    board["die"].nth(2).click()
    board.page.reload()
    expect(board["die"].nth(2)).to_have_attribute("aria-pressed", "true")
    expect(board["die"].nth(1)).to_have_attribute("aria-pressed", "false")
    board["rules"].click()
    board.page.go_back()
    expect(board.page.get_by_role("dialog")).to_have_count(0)
    board.page.go_back()
    board["home"].click()
    expect(board["continue"]).to_be_visible()
    board.page.evaluate("history.back()")
    expect(board.page).to_have_url("about:blank")


def test_giving_up_asks_first_and_keeps_the_answers(new_board):
    board = at_a_question(new_board)
    board.answer(99)
    for step in ("pause", "give-up", "give-up-sure"):
        board[step].click()
    board.start()
    assert len(board.rows()) == 1
