"""Text for a voice: every number and sign as words, whatever the device would make of them."""

import re
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from trainer_app.language.translation import Words

SIGNS = {"×": "times", "+": "plus", "−": "minus", "=": "equals"}


def spoken(text: str, words: Words) -> str:
    text = re.sub(r"(?<=[=+×]) \?", f" {words('speech.unknown')}", text)
    for sign, name in SIGNS.items():
        text = text.replace(sign, words(f"sign.{name}"))
    return re.sub("[0-9]+", lambda digits: number_in_words(int(digits[0]), words.language), text)


@lru_cache(maxsize=4096)
def number_in_words(number: int, language: str) -> str:
    return _engine(language).format_number(number).text


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
