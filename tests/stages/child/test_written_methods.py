"""A child fills each written method on the board."""

import pytest
from playwright.sync_api import expect

from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import add, divide, multiply, subtract
from exercises.questions.levels import Switch
from exercises.questions.question import Form, Kind, Question, written_question
from tests.browser.test_layout import CATCH_THE_APP
from trainer_app.language.translation import words_in
from trainer_app.pupil.play.question_view import question_view
from trainer_app.records.school.pupils import Pupil

SHOW = "(view) => app.show({...app.view, ...view, move: app.view.move + 1})"
# The answer's squares are drawn after the others.
LAST_OF_THE_REMAINDER = """() => {
  const { squares, remainder } = app.view.question.grid;
  return squares.slice(0, remainder.at(-1)).filter(({ role }) => role !== "answer").length;
}"""
ROWS = """(grid) => {
  const rows = new Map();
  for (const square of grid.querySelectorAll(".in-working")) {
    const row = square.style.gridRowStart;
    rows.set(row, (rows.get(row) ?? "") + square.textContent);
  }
  return [...rows.values()].filter(Boolean);
}"""
FAULTS = """(table) => {
  const box = (name) => table.querySelector(name).getBoundingClientRect();
  const [card, keypad, reply] = [".card", ".keypad", ".reply"].map(box);
  const sum = box(".squared > div, .equation");
  const meet = (a, b) => a.bottom > b.top + 1 && a.right > b.left + 1 && b.bottom > a.top + 1 && b.right > a.left + 1;
  const parts = [...table.querySelectorAll(".given, .square, .equation > *")].map((one) => one.getBoundingClientRect());
  const hint = table.querySelector(".hint") && box(".hint");
  // The long solution of another method, or of five columns and more, may scroll.
  const isAddition = /^[0-9]{1,4}[+]/.test(table.querySelector(".card").dataset.expression);
  return [
    (keypad.bottom > innerHeight || keypad.right > innerWidth || meet(card, keypad)) && "keypad",
    parts.some((one) => one.bottom > card.bottom || one.left < card.left || one.right > card.right) && "clipped",
    table.querySelector(".in-answer") && box(".in-answer").height < 22 && "tiny",
    reply.height > 8 && meet(sum, reply) && "overlap",
    hint && reply.width < 180 && "narrow help",
    [...table.querySelectorAll(".hint, .solution li")].some((one) => parseFloat(getComputedStyle(one).fontSize) < 14) && "small help",
    isAddition && table.querySelector(".reply").scrollHeight > reply.height + 4 && "scrolling help",
    hint && hint.bottom > Math.min(card.bottom, reply.bottom) + 1 && "hidden help",
  ].filter(Boolean);
}"""


@pytest.fixture
def board(new_board):
    board = new_board(Pupil("", "Léa", level="cm"), size=(360, 640))
    board["new-game"].wait_for()
    board.page.evaluate(CATCH_THE_APP)
    return board


def practise(board, topic):
    board["practice"].click()
    board[f"topic-{topic}"].dispatch_event("click")
    board["question"].wait_for()


def show(board, question, language="fr", step=HelpStep.NONE, typed=None):
    view = question_view(Asking(question, step, step, typed), words_in(language))
    dice = [6] * (10 if board.page.locator(".practice").count() else 5)
    board.page.evaluate(SHOW, {"language": language, "question": view, "dice": dice})


def test_the_cursor_follows_each_method_and_erasing_goes_back(board):
    practise(board, "mixed")
    for calculation, language, keys, working in [
        (multiply(347, 26), "fr", "2802 0496 2209", ["2082", "6940"]),
        (multiply(347, 26), "de", "0496 2802 2209", ["6940", "2082"]),
        (divide(157, 4), "fr", "3 12 37 9 36 1", ["12", "37", "36", "1"]),
        (divide(816, 4), "de", "2 8 01 0 0 16 4 16 0 0", ["0", "8", "01", "0", "16", "16", "0"]),
        (divide(157, 4), "en", "3 12 37 9 36 1 1", ["1", "12", "37", "36", "1"]),
    ]:
        show(board, written_question(calculation, frozenset()), language)
        board["working"].click()
        board.page.keyboard.type("77777")
        for _ in range(5):
            board.page.keyboard.press("Backspace")
        board.page.keyboard.type(keys.replace(" ", ""))
        assert board["grid"].evaluate(ROWS) == working
        expect(board["entry"]).to_have_text(str(calculation.answer))
    assert board.serious_accessibility_faults() == []


def test_keys_alone_break_a_ten_and_a_reader_hears_where_the_cursor_is(board):
    practise(board, "mixed")
    show(board, written_question(subtract(523, 278), frozenset()))
    keyboard = board.page.keyboard
    keyboard.press("ArrowUp")
    expect(board.page.get_by_role("log")).to_contain_text("Retenue, unités")
    keyboard.type("135")
    expect(board["carry-0"]).to_have_text("13")
    expect(board.page.locator(".struck")).to_have_text("3")
    keyboard.type("42")
    expect(board["entry"]).to_have_text("245")
    # A digit too many stays in view, and is the first to be erased.
    keyboard.type("9")
    expect(board["entry"]).to_have_text("9245")
    keyboard.press("Backspace")
    expect(board["entry"]).to_have_text("245")


@pytest.mark.parametrize("topic", ["column_subtraction", "column_multiplication", "short_division"])
def test_the_working_outlives_a_wrong_try_and_each_try_is_one_row(board, topic):
    practise(board, topic)
    right, square = board.right_answer(), board.page.locator(".in-carry, .in-working").nth(1)
    square.click()
    board["key-7"].click()
    board.page.locator(".in-answer").nth(0 if topic == "short_division" else -1).click()
    board.answer(right + 1)
    expect(board.page.locator(".in-answer.marked")).to_have_count(1)
    board.move("help")
    expect(square).to_have_text("7")
    board.answer(right)
    assert [int(row["answer"]) for row in board.rows()] == [right + 1, right]


def test_an_answer_with_a_hole_is_not_sent(board):
    practise(board, "column_addition")
    for test_id in ("answer-1", "key-4", "key-ok", "key-2"):
        board[test_id].click()
    expect(board["entry"]).to_have_text("42")
    expect(board["question"]).to_have_attribute("data-help", "0")


@pytest.mark.parametrize("way_in", [["practice", "topic-mixed"], ["new-game"]])
def test_the_largest_grids_and_their_help_fit_a_small_phone(board, way_in):
    for test_id in way_in:
        board[test_id].click()
    board["board"].wait_for()
    calculations = [add(29, 28, 25, 30, 40, 50, 29), add(456_789, 345_678), subtract(5003, 2778)]
    calculations += [multiply(3478, 26), divide(9579, 4)]
    questions = [written_question(one, frozenset()) for one in calculations]
    questions.append(written_question(subtract(500_003, 277_778), frozenset({Switch.TEN_TO_BOTH})))
    on_one_line = Question(Kind.DRILL, add(456_000, 300_000), questions[0].prompt, Form.WRITTEN)
    faults = []
    for width, height in ((360, 640), (640, 330)):
        board.page.set_viewport_size({"width": width, "height": height})
        for question in [*questions, on_one_line]:
            for language in ("fr", "de"):
                for step in HelpStep if question is not on_one_line else [HelpStep.NONE]:
                    show(board, question, language, step, question.answer + 10 if step else None)
                    if question is on_one_line:
                        board.page.keyboard.type("756000")
                    found = board.page.locator(".table").evaluate(FAULTS)
                    faults += [(width, question.text, language, step, one) for one in found]
    assert faults == []


@pytest.mark.parametrize("language", ["fr", "de"])
def test_a_right_quotient_is_not_praised_beside_a_wrong_remainder(new_board, language):
    board = new_board(Pupil("", "Léa", level="cm", language=language), size=(360, 640))
    board["new-game"].wait_for()
    board.page.evaluate(CATCH_THE_APP)
    practise(board, "short_division")
    dividend, divisor = map(int, board["question"].get_attribute("data-expression").split("/"))
    for digit in str(dividend // divisor):
        board[f"key-{digit}"].click()
    board.page.locator(".square").nth(board.page.evaluate(LAST_OF_THE_REMAINDER)).click()
    board["key-9"].click()
    board["key-ok"].click()
    expect(board.page.get_by_text(words_in(language)("grid.check_remainder")).first).to_be_visible()
    expect(board["feedback"]).to_have_count(0)
