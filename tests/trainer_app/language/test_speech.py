import re
from string import Formatter

import pytest

from trainer_app.language.speech import spoken
from trainer_app.language.translation import languages, words_in


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1 Punkt", "ein Punkt"),
        ("Also 1 Punkte.", "Also ein Punkt."),
        ("21 Punkte", "einundzwanzig Punkte"),
        ("101 Punkte", "einhundertein Punkte"),
        ("1 mal 4, 1-mal 5, 3-mal 6", "einmal vier, einmal fünf, dreimal sechs"),
        ("1 Krone, in 1 von 6 Fällen", "eine Krone, in einem von sechs Fällen"),
        ("Immer 4 in eine Tüte. 3 bleiben.", "Immer vier in eine Tüte. Drei bleiben."),
        ("Du hast 1 Stern. Das ist 1 Stern.", "Du hast einen Stern. Das ist ein Stern."),
        ("Du bekommst 1 Punkte, dann 1 Punkte.", "Du bekommst einen Punkt, dann einen Punkt."),
        ("Du hast 2 Punkte, dazu kommen 1 Würfel", "Du hast zwei Punkte, dazu kommen ein Würfel"),
        ("1 Aufgabe richtig", "eine Aufgabe richtig"),
        ("mit 1 Punkt nach 1 Runden", "mit einem Punkt nach einer Runde"),
        ("Würfel mit der 1 zählen.", "Würfel mit der eins zählen."),
        ("1 + 1 = ?", "eins plus eins gleich wie viel"),
        ("Einmaleins Yams, meins Auch", "Einmaleins Yams, meins Auch"),
    ],
)
def test_a_german_number_agrees_with_its_noun(written, said):
    assert spoken(written, words_in("de")) == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("1 étoile et 1 point", "une étoile et un point"),
        ("21 étoiles, 21 points", "vingt et une étoiles, vingt-et-un points"),
        ("71 étoiles, 81 étoiles", "soixante-et-onze étoiles, quatre-vingt-une étoiles"),
        ("1 fois 4, 1 chance sur 6", "une fois quatre, une chance sur six"),
        ("1 couronne", "une couronne"),
        ("pour le 1er mars", "pour le premier mars"),
    ],
)
def test_a_french_number_agrees_with_its_noun(written, said):
    assert spoken(written, words_in("fr")) == said


def test_one_english_point_is_singular():
    said = spoken("1 points, 21 points, 101 points", words_in("en"))
    assert said == "one point, twenty-one points, one hundred one points"


def said_with_ones(language):
    """Every message, with 1 for each of its values."""
    words = words_in(language)
    for key, template in words.templates.items():
        text = template if isinstance(template, str) else template["one"]
        ones = {name: 1 for _, name, _, _ in Formatter().parse(text) if name}
        if ones:
            yield key, spoken(words(key, **{**ones, "count": 1}), words)


def test_no_german_message_says_eins_before_a_noun():
    wrong = r"\beins([ -]mal| [A-ZÄÖÜ])|\bein(e[mnr]?)? (Punkte|Sterne|Runden|Aufgaben)\b"
    assert [text for _, text in said_with_ones("de") if re.search(wrong, text)] == []


@pytest.mark.parametrize("language", languages())
def test_no_message_that_a_child_hears_puts_two_numbers_side_by_side(language):
    number = r"(?:[0-9]|\{(?:first|second|last|times|points|shared|digit|face)\})"
    for key, template in words_in(language).templates.items():
        if key.startswith(("story.", "prompt.", "solution.", "way.", "drawn.")):
            assert not re.search(rf"{number}\. (?:{number}|\{{steps\}})", str(template)), key
