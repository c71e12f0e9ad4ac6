"""Text for a voice: every number and sign as words, whatever the device would make of them."""

import re
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from trainer_app.language.translation import Words

SIGNS = {
    "×": "times",
    "÷": "divided_by",
    "+": "plus",
    "−": "minus",
    "=": "equals",
    "⟌": "remainder",
}


def spoken(text: str, words: Words) -> str:
    """The text is in the language's notation, as the screen shows it."""
    notation = words.notation
    text = re.sub(rf"(?<=[0-9]){re.escape(notation.separator)}(?=[0-9]{{3}}\b)", "", text)
    # A dot or a colon is a sign only between two terms, and so is the R of a remainder.
    for written, sign in ((notation.times, "×"), (notation.divided_by, "÷")):
        text = re.sub(rf"(?<=[0-9?…])\s{re.escape(written)}\s(?=[0-9?…])", f" {sign} ", text)
    text = re.sub(r"(?<=[0-9?…]) R (?=[0-9?…])", " ⟌ ", text)
    text = re.sub(r"(?<=[=+×÷−⟌] )\?|(?<![^ ])\?(?= [=+×÷−⟌] )", words("speech.unknown"), text)
    for sign, name in SIGNS.items():
        text = text.replace(sign, words(f"sign.{name}"))
    text = re.sub("[0-9]{1,9}", lambda found: number_in_words(int(found[0]), words.language), text)
    for pattern, replacement in _agreements(words):
        text = pattern.sub(replacement, text)
    # Before a small letter, a voice may not pause at a full stop, and "20. 4" would sound like 24.
    return re.sub(r"(?<=\. )\w", lambda letter: letter[0].upper(), text)


@lru_cache(maxsize=4096)
def number_in_words(number: int, language: str) -> str:
    return _engine(language).format_number(number).text


@cache
def _agreements(words: Words) -> list[tuple[re.Pattern[str], str]]:
    """What makes a number fit its noun: "eins Punkt" is "ein Punkt"."""
    rules = (line.split(" => ") for line in words("speech.agreements").splitlines())
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
