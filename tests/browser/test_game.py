import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.board import PHONE, Board
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.upkeep.check import find_problems

# Timed by the page, so that a busy machine cannot change the order of events.
DOUBLE_TAP = """(button) => new Promise((done) => {
  button.click();
  setTimeout(() => done(button.click()), 250);
})"""
NOTE_THE_REPLY = """(board) => new MutationObserver(() => {
  const [feedback, key] = ["feedback", "key-1"].map((id) => board.querySelector(`[data-testid=${id}]`));
  if (feedback) window.reply = {result: feedback.dataset.result, keypadIsDisabled: key.disabled};
}).observe(board, {subtree: true, childList: true}) ?? null"""


@pytest.mark.parametrize(
    ("rules", "level", "language"),
    [("yams", "ce2", "de"), ("yam", "ce1", "fr"), ("yams-mini", "cp", "en")],
)
def test_a_whole_game_is_logged_as_typed_and_fits_every_screen(
    new_board, folder, rules, level, language
):
    board = new_board(
        Pupil("", "Marie-Charlotte", level=level, language=language, rules=rules)
    ).start()
    expected, seen = [], set()

    def make_mistakes():
        kind = board["question"].get_attribute("data-kind")
        right, wrong_tries = board.right_answer(), 0 if kind in seen else 3
        seen.add(kind)
        for attempt in range(1, wrong_tries + 1):
            assert board.layout_faults() == []
            expect(board["solution"]).to_have_count(0)
            board.answer(right + attempt)
            expect(board["feedback"]).to_have_attribute("data-result", "wrong")
            expected.append((right, right + attempt, attempt, 0))
            if attempt == 2 and len(seen) <= 2:
                before = board.dice, board["question"].inner_text()
                board.page.reload()
                expect(board["question"]).to_be_visible()
                assert (board.dice, board["question"].inner_text()) == before
        if wrong_tries:
            expect(board["solution"]).to_contain_text(str(right))
            assert board.faults_at_every_size() == []
        expected.append((right, right, wrong_tries + 1, 1))

    total = board.play(make_mistakes)

    rows = board.rows()
    logged = [
        tuple(int(row[key]) for key in ("expected", "answer", "attempt", "correct")) for row in rows
    ]
    assert logged == expected
    assert {(row["pupil"], row["rules"], row["level"]) for row in rows} == {
        (board.pupil.id, rules, level)
    }
    assert all(datetime.fromisoformat(row["time"]).tzinfo and int(row["ms"]) > 0 for row in rows)
    assert (total, board.sheet.empty_boxes) == (board.sheet.total, [])
    stars = sum(attempt == correct == 1 for _, _, attempt, correct in logged)
    facts = board["game-over"].get_by_role("listitem")
    assert re.findall(r"\d+", facts.filter(has=board.page.locator(".icon-star")).inner_text()) == [
        str(stars)
    ]
    assert board.faults_at_every_size() == []
    assert board.serious_accessibility_faults() == []
    assert find_problems(folder) == []
    board.start()
    assert board.sheet.written == {}


def test_a_child_adds_their_name_and_plays_by_touch(new_page, server):
    page = new_page(PHONE, hurry=False, has_touch=True, reduced_motion="no-preference")
    page.goto(server.url)
    board = Board(page, "yam")

    def tap(test_id):
        board[test_id].wait_for()
        assert board.faults_at_every_size() == []
        assert board.serious_accessibility_faults() == []
        board[test_id].tap()

    expect(page.get_by_role("heading")).to_have_text("Qui joue ?")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("html")).to_have_attribute("translate", "no")
    expect(board["what"]).to_contain_text("jeu de dés")
    tap("language-de")
    tap("add-player")
    board["save-player"].tap()
    expect(board["notice"]).to_contain_text("Vorname")
    board["player-name"].fill("<b>Léa</b>")
    tap("save-player")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hallo, <b>Léa</b>!")
    assert len(board.controls()) <= 7
    tap("parents")
    tap("fold-game")
    board["rules-yam"].tap()
    expect(board["target"]).to_have_text("150")
    board["target-plus"].tap()
    expect(board["target"]).to_have_text("155")
    tap("close")
    board["new-game"].tap()
    tap("roll")
    expect(board["board"]).to_contain_text("155")
    tap("pause")
    tap("pause-rules")
    expect(page.get_by_role("dialog")).to_contain_text("Niedrig")
    tap("close")
    tap("box-high")
    for digit in f"0{sum(board.dice)}":
        board[f"key-{digit}"].tap()
    board["board"].evaluate(NOTE_THE_REPLY)
    tap("key-ok")
    expect(board["roll"]).to_be_enabled()
    assert page.evaluate("reply") == {"result": "right", "keypadIsDisabled": True}
    tap("pause")
    tap("change-player")
    page.get_by_role("button", name="<b>Léa</b>").tap()
    expect(board["board"]).to_have_attribute("data-move", "3")


def test_a_turn_is_played_by_a_french_keyboard_alone(new_board):
    board = new_board(Pupil("", "Léa"))
    keys = board.page.keyboard
    expect(board["play-next"]).to_be_focused()
    board["new-game"].focus()
    keys.press("Enter")
    expect(board["roll"]).to_be_focused()
    keys.press("Space")
    expect(board["die"].first).to_be_enabled()
    keys.press("Digit2")
    expect(board["die"].nth(1)).to_have_attribute("aria-pressed", "true")
    expect(board["roll"]).to_be_focused()
    for _ in ("coach", *board.rules.boxes):
        keys.press("Tab")
    keys.press("Enter")
    expect(board["question"]).to_have_attribute("data-box", "chance")
    keys.press("Enter")
    keys.press("Numpad9")
    keys.press("Backspace")
    right = sum(board.dice)
    for digit in str(right):
        event = {"code": f"Digit{digit}", "key": "à&é\"'(-è_ç"[int(digit)], "composed": True}
        board["question"].dispatch_event("keydown", event)
    keys.press("Enter")
    expect(board["roll"]).to_be_focused()
    assert [row["answer"] for row in board.rows()] == [str(right)]


def test_keeping_and_typing_send_nothing_and_a_double_tap_rolls_once(new_board):
    board = new_board(Pupil("", "Léa"), hurry=False).start()
    board["roll"].evaluate(DOUBLE_TAP)
    expect(board["die"]).to_have_count(5)
    expect(board["roll"]).to_be_enabled()
    assert board.moves == 1
    assert (
        board.page.locator(".table").evaluate("t => t.getAnimations({subtree: true}).length") == 0
    )
    first, sent = board.dice, []
    board.page.on("request", lambda request: sent.append(request.post_data_json["do"]))
    for place in (0, 1, 2, 1):
        board["die"].nth(place).click()
    board.move("roll")
    assert (board.dice[0], board.dice[2]) == (first[0], first[2])
    expect(board["die"].nth(1)).to_have_attribute("aria-pressed", "false")
    board.move("box-chance")
    for key in ("ok", 9, 9, 8, "erase"):
        board[f"key-{key}"].click()
    board["key-ok"].dblclick()
    expect(board["feedback"]).to_contain_text("99")
    assert sent == ["roll", "choose", "answer"]


def test_a_control_that_appears_under_the_finger_is_disabled_for_a_moment(new_board):
    board = new_board(Pupil("", "Léa"), size=PHONE, hurry=False, has_touch=True)
    page = board.page
    page.clock.install()  # Before any tap, whose timer the new clock could not cancel.
    board.start().move("roll")
    expect(board["roll"]).to_be_enabled()
    board.move("box-chance")
    keys = {digit: board[f"key-{digit}"].bounding_box() for digit in "49"}
    board.move("back")
    expect(board["box-chance"]).to_be_enabled()
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    box = board["box-chance"].bounding_box()
    digit, key = min(keys.items(), key=lambda one: abs(one[1]["y"] - box["y"]))
    bottom = min(one["y"] + one["height"] for one in (key, box))
    finger = key["x"] + key["width"] / 2, (max(key["y"], box["y"]) + bottom) / 2
    page.touchscreen.tap(*finger)
    expect(board["question"]).to_be_visible()
    page.touchscreen.tap(*finger)
    expect(board[f"key-{digit}"]).to_be_disabled()
    expect(board["key-6"]).to_be_enabled()
    expect(board["entry"]).to_have_text("")
    page.clock.run_for(600)
    expect(board[f"key-{digit}"]).to_be_enabled()
    page.touchscreen.tap(*finger)
    expect(board["entry"]).to_have_text(digit)
    board["pause"].dblclick()
    expect(board["give-up"]).to_be_visible()


def test_a_carry_takes_a_digit_only_once_tapped(new_board):
    board = new_board(Pupil("", "Léa", rules="yams-mini")).start()

    def note_a_carry():
        if board["question"].get_attribute("data-kind") == "total":
            board["carry-1"].click()
            board["key-1"].click()
            expect(board["carry-1"]).to_have_text("1")
            expect(board["entry"]).to_have_text("")

    board.play(note_a_carry)
    assert (board.rows()[-1]["kind"], board.rows()[-1]["correct"]) == ("total", "1")
