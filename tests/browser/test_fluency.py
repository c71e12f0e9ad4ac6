from playwright.sync_api import expect

from trainer_app.records.school.pupils import Pupil

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_checks_time_outlives_a_reload_and_stands_still_in_a_hidden_tab(new_board):
    board = new_board(Pupil("", "Léa", level="ce1"))
    page = board.page
    page.clock.install()
    for test_id in ("parents", "fold-checks"):
        board[test_id].click()
    board["check-fluency_addition"].click()
    expect(board["start-check"]).to_be_visible()
    expect(board["question"]).to_have_count(0)
    board["start-check"].click()
    board.answer(sum(map(int, board["question"].get_attribute("data-expression").split("+"))))
    expect(board["help"]).to_have_count(0)
    page.clock.run_for(20_000)

    page.evaluate(HIDE, True)
    expect(board["question"]).to_have_count(0)
    page.clock.run_for(120_000)
    page.evaluate(HIDE, False)
    board.move("start-check")
    page.clock.run_for(10_000)

    page.reload()
    board.move("start-check")
    expect(board["question"]).to_be_visible()
    page.clock.run_for(30_000)
    expect(board["game-over"]).to_have_attribute("data-total", "1")
    assert [row["mode"] for row in board.rows()] == ["fluency"]
