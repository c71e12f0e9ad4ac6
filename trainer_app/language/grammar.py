"""How a language joins its words to a name or a date: one table of `data/grammar.toml`."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from functools import cache

from trainer_app.content import DATA

_LAST_WORD = re.compile(r"\b(\w+)\s\Z")


@dataclass(frozen=True)
class Grammar:
    # How the first day of a month is written.
    first_of_month: str = "1"
    # What stands between a weekday and its date.
    after_weekday: str = " "
    # The words that shorten, each with its short form.
    elisions: dict[str, str] = field(default_factory=dict)
    # A pattern for how the next word begins when they do, in small letters without accents.
    elided_before: str = ""

    def before(self, wording: str, value: str) -> str:
        """Return a message's own `wording` as it is written before `value`: "de " → "d’"."""
        last = _LAST_WORD.search(wording) if self.elisions else None
        if not last or not (short := self.elisions.get(last[1].lower())):
            return wording
        letters = unicodedata.normalize("NFD", value[:20].lower())
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        if not re.match(self.elided_before, bare):
            return wording
        return wording[: last.start()] + (short.capitalize() if last[1].istitle() else short)


@cache
def grammar_of(language: str) -> Grammar:
    return Grammar(**tomllib.loads((DATA / "grammar.toml").read_text("utf-8")).get(language, {}))
