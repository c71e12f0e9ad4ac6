import json
import re

import pytest

from exercises.messages import Maths, SetOut, say
from exercises.questions.asking import Asking, HelpStep
from exercises.questions.calculations import (
    add,
    divide,
    find_factor,
    multiply,
    parse_calculation,
    remainder_of,
)
from exercises.questions.question import drill_question
from tests.trainer_app.pupil.sitting import Sitting
from trainer_app.language.speech import spoken
from trainer_app.language.translation import words_in
from trainer_app.pupil.play.question_view import question_view
from trainer_app.records.school.pupils import Pupil, add_pupil

FRENCH, GERMAN, ENGLISH = map(words_in, ("fr", "de", "en"))


@pytest.mark.parametrize(
    ("calculation", "french", "german", "english"),
    [
        (multiply(4, 3), "4 × 3 = ?", "3 · 4 = ?", "4 × 3 = ?"),
        (find_factor(4, 12), "4 × ? = 12", "? · 4 = 12", "4 × ? = 12"),
        (divide(24, 6), "24 ÷ 6 = ?", "24 : 6 = ?", "24 ÷ 6 = ?"),
        (divide(27, 6), "27 = 6 × ? + 3", "27 : 6 = ? R 3", "27 ÷ 6 = ? R 3"),
        (remainder_of(27, 6), "27 = 6 × 4 + ?", "27 : 6 = 4 R ?", "27 ÷ 6 = 4 R ?"),
        (add(45000, 3000), "45_000 + 3_000 = ?", "45_000 + 3000 = ?", "45,000 + 3,000 = ?"),
    ],
)
def test_each_language_writes_a_calculation_in_its_own_way(calculation, french, german, english):
    written = [words.of(calculation.equation()) for words in (FRENCH, GERMAN, ENGLISH)]
    assert [one.replace("\u202f", "_") for one in written] == [french, german, english]
    assert parse_calculation(calculation.equation()) == calculation


@pytest.mark.parametrize(
    ("words", "calculation", "heard"),
    [
        (GERMAN, multiply(4, 1), "einmal vier gleich wie viel"),
        (GERMAN, find_factor(4, 12), "wie viel mal vier gleich zwölf"),
        (GERMAN, divide(13, 6), "dreizehn geteilt durch sechs gleich wie viel Rest eins"),
        (GERMAN, remainder_of(13, 6), "dreizehn geteilt durch sechs gleich zwei Rest wie viel"),
        (GERMAN, add(12000, 5), "zwölftausend plus fünf gleich wie viel"),
        (FRENCH, divide(12000, 4), "douze mille divisé par quatre égale combien"),
        (ENGLISH, add(12000, 5), "twelve thousand plus five equals what"),
    ],
)
def test_the_voice_says_what_the_screen_shows(words, calculation, heard):
    assert spoken(words.of(calculation.equation()), words).replace("\xad", "") == heard


def test_a_colon_or_a_dot_between_words_is_not_spoken_as_a_sign():
    assert spoken("Einer: 4 · Zehner: 2", GERMAN) == "Einer: vier · Zehner: zwei"


def test_a_message_has_its_own_signs_and_numbers_in_the_notation():
    nudge = GERMAN("way.split", head=10, rest=3, times=6)
    assert nudge == "Wie viel ist 6 · 10? Und 6 · 3?"
    assert "120\u202f000" in GERMAN("solution.type_it", answer=120_000)


def test_a_sum_that_only_looks_like_a_division_is_not_written_as_one():
    assert GERMAN.of(Maths("33 = 6 × 4 + 9")) == "33 = 4 · 6 + 9"


def test_a_written_multiplication_keeps_the_order_of_its_factors():
    assert GERMAN.of(SetOut("347 × 6 = 2082")) == "347 · 6 = 2082"


def test_three_german_fours_are_three_times_four_in_the_help_too():
    asking = Asking(drill_question(multiply(4, 3)), help=HelpStep.SOLUTION)
    view = question_view(asking, GERMAN)
    assert view["help"]["solution"] == ["4 + 4 + 4 = 12", "3 · 4 = 12"]
    assert (view["equation"], view["expression"]) == ("3 · 4 = ?", "4*3")


def test_a_users_text_stays_as_typed_and_the_log_keeps_one_notation(folder):
    name = "3 × 4 ÷ 20000"
    assert name in GERMAN.of(say("card.next", name=name))
    child = Sitting(folder, add_pupil(folder, Pupil("", name, level="ce2", language="de")))
    shown = child.send("practise", topic="table_7")["question"]["equation"]
    assert name in json.dumps(child.view, ensure_ascii=False)
    child.move(**child.next_move())
    [row] = child.rows
    assert shown == re.sub(r"(\S+) × (\S+)", r"\2 · \1", row.question) != row.question
