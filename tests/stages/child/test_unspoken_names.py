"""Listens to all that a voice is given, on the screens that show a child's name."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.voices import ANDROID, SpeakingBoard
from tests.stages.together.test_together import ONE_BOX, finish_turn
from trainer_app.records.school.pupils import Pupil, add_pupil


def hear_it_all(board):
    """What is said of the screen by itself, and then on request."""
    silent = """() => new Promise((done) => {
      const count = heard.length;
      setTimeout(() => done(count === heard.length && !speechSynthesis.speaking), 150);
    })"""
    for _ in range(2):
        while not board.page.evaluate(silent):
            pass
        board["say-again"].evaluate_all("all => all[0]?.click()")


def names_in(board):
    return [text for text in board.said if re.search("léa|zoé", text, re.IGNORECASE)]


@pytest.mark.parametrize("choices", [[], ["real-true"]], ids=["dice on screen", "real dice"])
def test_a_game_together_is_told_without_a_name(new_page, server, folder, choices):
    folder.replace(folder.root / "rules/short.toml", ONE_BOX)
    friend = add_pupil(folder, Pupil("", "Zoé-Léa", level="cp"))
    board = SpeakingBoard.on(folder, server, new_page(), ANDROID, rules="short")
    assert board.hears("Bonjour")["text"] == "Bonjour\u00a0!"
    for test_id in ("together", f"friend-{friend.id}", *choices, "start-together"):
        board[test_id].click()
        hear_it_all(board)
    for _ in range(2):
        if choices:
            board.hears("mêmes dés sur l’écran")
            board.tap_in([1, 1, 1, 1, 2])
            board["die"].first.click()
            board.hears("Touche la bonne face")
            board.move("face-2")
        else:
            board.hears("à toi")
            board.move("roll")
        board.move("box-chance")
        finish_turn(board)
        hear_it_all(board)
    expect(board["game-over"]).to_contain_text("Léa")
    board.hears("La partie est finie")
    assert names_in(board) == []


def test_a_childs_own_pages_and_a_refusal_that_names_her_are_read_without_it(
    new_page, server, folder
):
    board = SpeakingBoard.on(folder, server, new_page(), ANDROID)
    for page in ("progress", "journey", "shop", "album"):
        board[page].click()
        expect(board.page.locator("bdi").first).to_have_text("Léa")
        hear_it_all(board)
        board["home"].click()
    board["change-player"].click()
    board["add-player"].click()
    board["player-name"].fill("LÉA")
    board["save-player"].click()
    expect(board["notice"]).to_contain_text("LÉA")
    hear_it_all(board)
    assert len(board.said) > 5
    assert names_in(board) == []
