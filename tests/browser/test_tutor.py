import pytest
from playwright.sync_api import expect

from trainer_app.records.school.pupils import Pupil


def test_the_help_button_goes_through_three_steps_and_the_log_says_so(new_board):
    board = new_board(Pupil("", "Léa")).start()
    board.move("roll")
    board.move("box-chance")
    right = board.right_answer()
    board.move("help")
    expect(board["hint"]).to_contain_text("?")
    expect(board["drawing"]).to_have_count(0)
    expect(board["back"]).to_have_count(0)
    board.answer(right + 1)
    expect(board["drawing"]).to_be_visible()
    expect(board["die"]).to_have_count(5)
    assert board.serious_accessibility_faults() == []
    board.move("help")
    expect(board["solution"]).to_contain_text(f"= {right}")
    expect(board["help"]).to_have_count(0)
    board.answer(right)
    assert [(row["help"], row["error"]) for row in board.rows()] == [("1", "off_by_one"), ("3", "")]


@pytest.mark.sweep
def test_a_whole_round_of_practice_earns_stars_that_the_progress_page_shows(new_board):
    board = new_board(Pupil("", "Léa", level="cm", language="de"))
    board["practice"].click()
    assert board.faults_at_every_size() == []
    board["topic-mixed"].click()
    helped = set()

    def ask_for_help_once_for_each_operation():
        signs = frozenset(board["question"].get_attribute("data-expression")) & set("+-*/")
        if (key := (signs, board["question"].get_attribute("data-entry"))) not in helped:
            helped.add(key)
            for _ in range(3):
                board.move("help")
                assert board.faults_at_every_size() == []
            board.page.reload()
            expect(board["solution"]).to_be_visible()

    stars = board.play(ask_for_help_once_for_each_operation)
    rows = board.rows()
    assert [int(row["answer"]) for row in rows] == board.typed
    assert {(row["mode"], row["correct"]) for row in rows} == {("practice", "1")}
    assert 10 <= len(rows) == stars + len(helped) <= 13
    board["progress"].click()
    expect(board["facts"]).to_be_visible()
    assert board.faults_at_every_size() == []
    assert board.serious_accessibility_faults() == []


def test_a_solution_in_columns_can_be_copied_from_either_end(new_board):
    board = new_board(Pupil("", "Léa", level="ce1"))
    board["practice"].click()
    board["shelf"].first.click()
    board["topic-column_addition"].click()
    for from_the_left in (True, False):
        right = str(board.right_answer())
        for _ in range(3):
            board.move("help")
        expect(board["hint"]).to_contain_text("Commence par les unités")
        keys = right if from_the_left else right[::-1]
        board.page.keyboard.type(keys[0])
        board.page.keyboard.press("Backspace")
        board.page.keyboard.type(keys)
        expect(board["entry"]).to_have_text(right)
        board.move("key-ok")
        expect(board["question"]).to_have_attribute("data-help", "0")
    assert [row["correct"] for row in board.rows()] == ["1", "1"]
