from datetime import date

import pytest

from trainer_app.language import formats
from trainer_app.language.translation import words_in


@pytest.mark.parametrize(
    ("language", "day", "written"),
    [
        ("fr", 1, ["vendredi 1er janvier", "1er janv.", "1er janvier 2027"]),
        ("fr", 11, ["lundi 11 janvier", "11 janv.", "11 janvier 2027"]),
        ("fr", 21, ["jeudi 21 janvier", "21 janv.", "21 janvier 2027"]),
        ("de", 1, ["Freitag, 1. Januar", "1. Jan.", "1. Januar 2027"]),
        ("en", 1, ["Friday, January 1", "Jan 1", "January 1, 2027"]),
    ],
)
def test_only_the_first_of_a_french_month_is_an_ordinal(language, day, written):
    ways = (formats.long_day, formats.short_day, formats.full_date)
    assert [way(date(2027, 1, day), words_in(language)) for way in ways] == written
