from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.voices import ANDROID, DESKTOP, IPAD, SpeakingBoard


@pytest.fixture
def child_on(new_page, server, folder):
    return partial(SpeakingBoard.on, folder, server, new_page())


@pytest.mark.parametrize(("language", "name"), [("fr", "Audrey"), ("en", "Samantha")])
def test_an_ipad_speaks_from_the_first_tap_with_its_best_plain_voice(child_on, language, name):
    board = child_on(IPAD, language=language)
    assert board.heard == []
    board.start()
    assert board.hears("")["voice"] == name


def test_an_ipad_greets_at_the_first_key(child_on):
    board = child_on(IPAD, language="de")
    board.page.keyboard.press("a")
    assert board.hears("Hallo")["voice"] == "Anna"


def test_android_goes_on_to_a_voice_that_is_installed(child_on):
    greeting = child_on(ANDROID).hears("Bonjour")
    assert (greeting["voice"], greeting["lang"]) == ("French Canada", "fr-CA")


def test_voices_that_come_late_read_what_is_on_screen_and_none_is_remote(child_on):
    board = child_on(DESKTOP).start()
    expect(board["say-again"]).to_have_count(0)
    board.page.evaluate("bringVoices()")
    assert board.hears("lancer les dés")["voice"] == "Microsoft Hortense"
    board["say-again"].click()
    board.hears("lancer les dés", since=1)


def test_a_reply_is_not_cut_and_a_voice_that_never_ends_holds_nothing_up(child_on):
    board = child_on(ANDROID, ms=None).start()
    board.move("roll")
    board.move("box-chance")
    board.hears("Commence par deux dés")
    board.answer(board.right_answer())
    expect(board["question"]).to_contain_text("Ajoute le dé suivant")
    praise = board.hears("une étoile")
    assert (board.heard[-1], praise["isCut"]) == (praise, False)
    board.hears("Ajoute le dé suivant")


def test_the_time_that_the_voice_spoke_goes_with_the_answer(child_on):
    board = child_on(ANDROID, ms=None, level="ce1", read_aloud=True).start()
    board.move("roll")
    board.move("box-chance")
    board.hears("Chance")
    board.page.wait_for_timeout(300)
    for _ in ("the question", "the guide"):
        board.end_speech()
    board["key-1"].click()
    board.hears("bouton vert", since=len(board.heard) - 1)
    board.end_speech()
    board.page.wait_for_timeout(300)
    with board.page.expect_request(lambda request: "typed" in (request.post_data or "")) as answer:
        board.move("key-ok")
    sent = answer.value.post_data_json
    assert 250 < sent["spokenMs"] < sent["ms"] - 250


def test_a_child_who_reads_hears_only_what_they_ask_for(child_on):
    board = child_on(IPAD, level="ce2").start()
    board.move("roll")
    board.move("box-chance")
    assert board.heard == []
    board["speak"].click()
    board.hears("Chance")
