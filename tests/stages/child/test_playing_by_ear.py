"""A child who cannot read follows the hand and the voice."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from tests.browser.board import SMALL_PHONE
from tests.browser.voices import DESKTOP, IPAD, SpeakingBoard
from trainer_app.records.school.access import picture_code
from trainer_app.records.school.password import set_password
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.storage.folder import Folder

# What a finger would touch in the middle of the hand's ring, and on the hand itself.
UNDER_THE_RING = """(guide) => {
  const at = (element) => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return guide.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  };
  const target = at(guide)?.closest(guide.dataset.target);
  return target && !at(guide.firstChild).closest(".guide") && (target.dataset.testid ?? "keypad");
}"""


@pytest.fixture
def child_on(new_page, server, folder):
    return partial(SpeakingBoard.on, folder, server, new_page())


def pointed_at(board):
    found = board.page.wait_for_function(UNDER_THE_RING, arg=board["guide"].element_handle())
    return found.json_value()


def follow_the_hand(board):
    board.page.locator(board["guide"].get_attribute("data-target")).click()


def test_the_hand_leads_through_a_first_turn_on_a_phone_with_no_voice(child_on):
    board = child_on(DESKTOP)
    board.page.set_viewport_size(dict(zip(("width", "height"), SMALL_PHONE, strict=True)))
    board.start()
    assert pointed_at(board) == "roll"
    assert board["guide"].evaluate("guide => guide.firstChild.getAnimations().length") == 0
    board.move("roll")
    board.page.reload()
    assert pointed_at(board) == "die"
    while pointed_at(board) == "die":
        follow_the_hand(board)
    if len(set(board.dice)) > 1:
        assert pointed_at(board) == "roll"
        board.move("roll")
    board.move(pointed_at(board))
    assert pointed_at(board) == "keypad"
    expect(board["asked-box"]).to_be_visible()
    for key in board.keys_for(board.right_answer()):
        board[key].click()
    assert pointed_at(board) == "key-ok"
    board.move("key-ok")
    expect(board["roll"]).to_be_visible()
    expect(board["guide"]).to_have_count(0)
    assert (board.heard, board.rows()[0]["correct"]) == ([], "1")


def test_each_step_of_a_whole_game_has_its_utterance(child_on):
    board = child_on(IPAD, language="de").start()
    expected = {"roll": "dran", "choose": "behäl|behalte", "continue": "anderes Feld"}
    read, answers = 0, 0

    def hear(pattern):
        nonlocal read
        place = """([pattern, since]) => 1 + heard.findIndex(
            ({text}, place) => place >= since && new RegExp(pattern, "i").test(text))"""
        found = board.page.wait_for_function(place, arg=[pattern, read])
        read = found.json_value()

    def before_step(phase):
        nonlocal answers
        hear(expected.get(phase, "wie viel"))
        if phase == "question" and (answers := answers + 1) == 1:
            board.answer(99)
            hear("neunundneunzig stimmt noch nicht")
            hear(r"\?$")

    board.play(before_step=before_step)
    for ending in ("Gewonnen|Gut gespielt", "Punkte", "Stern"):
        hear(ending)
    praises = [text for text in board.said if re.match("Prima|Richtig|Super|Geschafft", text)]
    assert len(praises) == answers
    assert any(text.endswith("ein Stern") for text in praises)
    assert not re.search("[0-9+=]|eins [A-Z]", " | ".join(board.said))
    assert {one["voice"] for one in board.heard} == {"Anna"}


def test_home_a_dialog_and_a_notice_are_spoken(child_on):
    board = child_on(IPAD)
    board["say-again"].click()
    board.hears("pour jouer")
    assert board.said.count("Bonjour\u00a0!") == 1
    board.start()["pause"].click()
    board.hears("Arrêter la partie")
    board["close"].click()
    board.page.context.set_offline(True)
    board.hears("La connexion est coupée")


def test_a_class_that_cannot_read_is_told_how_to_sign_in(new_page, tmp_path):
    folder = Folder(tmp_path / "classroom")
    set_password(folder, "a long password")
    add_pupil(folder, Pupil("", "Tom", level="ce1"))
    with Server(folder.root, "--classroom") as server:
        board = SpeakingBoard.on(folder, server, new_page(), IPAD)
        board["change-player"].click()
        board.hears("Touche ton animal")
        board[f"pupil-{board.pupil.id}"].click()
        board.hears("Touche les images de ta carte")
        code = picture_code(folder, board.pupil.id)
        for symbol in ["sun" if code[0] != "sun" else "moon", *code[1:]]:
            board[f"symbol-{symbol}"].click()
        board.hears("Regarde ta carte")


def test_an_adult_tries_a_voice_which_the_device_keeps(child_on):
    board = child_on(IPAD)
    for test_id in ("parents", "fold-voice", "voices"):
        board[test_id].click()
    names = ["Audrey", "Thomas", "Amélie", "Grand-mère", "Aucune"]
    expect(board["voice"]).to_contain_text(names)
    board["voice"].filter(has_text="Amélie").click()
    assert board.hears("Bonjour ! Lance")["voice"] == "Amélie"
    assert board.faults_at_every_size() == []
    assert board.serious_accessibility_faults() == []
    board.page.reload()
    assert board.start().hears("lancer les dés")["voice"] == "Amélie"


def test_an_adult_is_told_that_a_device_has_no_voice_of_its_own(child_on):
    board = child_on({**DESKTOP, "isLate": False}, language="de")
    for test_id in ("parents", "fold-voice", "voices"):
        board[test_id].click()
    expect(board["no-voice"]).to_contain_text("keine deutsche Stimme")
    assert board.heard == []


def test_a_check_is_introduced_aloud_and_its_calculations_take_no_speech(child_on):
    board = child_on(IPAD)
    for test_id in ("parents", "fold-checks", "check-fluency_addition"):
        board[test_id].click()
    board.hears(" ".join(board["start-check"].inner_text().split()))
    before = board.said
    board["start-check"].click()
    board.answer(board.right_answer())
    assert board.said == before


def test_the_shop_the_album_and_the_map_say_how_things_are_earned(child_on):
    board = child_on(IPAD)
    board["say-again"].click()
    board.hears("La boutique. Zéro étoile dans ton bocal")
    board["shop"].click()
    board.hears("bocal. Touche ce qui te plaît")
    board["jar"].click()
    board.hears("une étoile par réponse trouvée")
    for test_id in ("close", "thing-bow_tie", "wish"):
        board[test_id].click()
    board.hears("Bonne idée")
    for screen, words in (("album", "pour t’entraîner"), ("journey", "trois couronnes")):
        board["home"].click()
        board[screen].click()
        board.hears(words)
