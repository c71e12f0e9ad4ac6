import re
from datetime import date

import pytest

from trainer_app.language import formats
from trainer_app.language.translation import Words, words_in


def filled(template, language="fr", **values):
    words = Words(language)
    words.templates["tried"] = template
    return words("tried", **values)


@pytest.mark.parametrize(
    "name", ["Adam", "Élise", "E\u0301lise", "Inès", "Œdipe", "Hugo", "Hélène", "Yves", "avril"]
)
def test_french_elides_before_a_vowel_or_a_mute_h(name):
    assert words_in("fr").grammar.before("Le lien de ", name) == "Le lien d’"


@pytest.mark.parametrize("name", ["Léa", "Yanis", "Hamza", "Le Goff", "11", "« Adam »", "Y.", ""])
def test_french_does_not_elide_before_anything_else(name):
    assert words_in("fr").grammar.before("Le lien de ", name) == "Le lien de "


def test_only_a_whole_word_of_the_message_is_elided_and_never_a_users_text():
    template = "De {a}, plus que {a}, aide {a}, de la part de\u00a0{b} {a}"
    assert filled(template, a="Anne", b="Aude de") == (
        "D’Anne, plus qu’Anne, aide Anne, de la part d’Aude de Anne"
    )
    assert filled("de {a}", a="Marie de Angelis {b}") == "de Marie de Angelis {b}"
    assert filled("de {a}", "de", a="Anne") == "de Anne"


def test_a_german_first_of_the_month_is_left_alone():
    assert formats.day_number(1, words_in("de")) == "1"
    assert formats.short_day(date(2027, 4, 1), words_in("de")) == "1. Apr."


def forms(language):
    for key, template in words_in(language).templates.items():
        for form in template.values() if isinstance(template, dict) else [template]:
            yield key, form


@pytest.mark.parametrize(
    ("language", "fault"),
    [
        ("fr", r"\b(d|qu)’\{"),
        ("de", r"\{(name|names|signed)\}’?s\b"),
        *((language, r"\w\((s|e|es|n|en)\)") for language in ("fr", "de", "en")),
    ],
)
def test_no_message_guesses_an_elision_a_genitive_or_a_plural(language, fault):
    """Such a message would give "Hanss Blatt" or "1 élève(s)"."""
    assert [key for key, form in forms(language) if re.search(fault, form)] == []


def test_no_message_that_javascript_fills_in_needs_an_elision():
    """Only Python elides. It also makes every text that Typst prints."""
    gap = re.compile(r"\b(de|que)\s\{(?!(count|number|target)\})", re.IGNORECASE)
    assert [key for key, form in forms("fr") if key.startswith("board.") and gap.search(form)] == []
