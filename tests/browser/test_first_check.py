from playwright.sync_api import expect

from trainer_app.records.school.pupils import Pupil


def test_a_new_child_is_offered_the_first_check_and_a_reload_keeps_its_question(new_board):
    board = new_board(Pupil("", "Léa"))
    expect(board["first-check"]).to_be_visible()
    assert board.faults_at_every_size() == []
    board["progress"].click()
    expect(board["facts"]).to_be_visible()
    assert board.faults_at_every_size() == []
    board["home"].click()
    board["first-check"].click()
    board.answer(board.right_answer())
    asked = board["question"].get_attribute("data-expression")
    board.page.reload()
    expect(board["question"]).to_have_attribute("data-expression", asked)
    assert board.faults_at_every_size() == []
    assert [row["kind"] for row in board.rows()] == ["first_check"]
