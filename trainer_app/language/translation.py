"""Messages in the user's language, from `data/messages/<language>/`."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from string import Formatter
from typing import Any

from exercises.messages import Maths, Message, SetOut, Text, YamsError, quoted
from trainer_app.content import DATA, notation_of
from trainer_app.language.grammar import grammar_of

DEFAULT_LANGUAGE = "fr"

# A message, or its plural forms by CLDR category, chosen by the value `count`.
Template = str | dict[str, str]


class Words:
    """One language. Call it with a key and the message's values.

    A message's own × and ÷, its whole numbers and its `Maths` come out in the language's notation.
    The word before a value follows the language's grammar: `de {name}` gives "d’Adam".
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.notation = notation_of(language)
        self.grammar = grammar_of(language)
        self.templates: dict[str, Template] = {}
        for path in sorted(DATA.glob(f"messages/{language}/*.toml")):
            messages = self.notation.signs(path.read_text("utf-8"))
            self.templates.update(_flattened(tomllib.loads(messages)))

    def __call__(self, key: str, /, **values: Text | int) -> str:
        template = self.templates[key]
        if isinstance(template, dict):
            from babel import Locale  # Slow to load, and most commands need no plural.

            form = Locale(self.language).plural_form(int(str(values["count"])))
            template = template.get(form, template["other"])
        parts = []
        for wording, name in _pieces(template):
            value = self.of(values[name]) if name else ""
            parts += [self.grammar.before(wording, value), value]
        return "".join(parts)

    def of(self, text: Text | int) -> str:
        if isinstance(text, SetOut):
            return replace(self.notation, count_first=False).write(text)
        if isinstance(text, Maths):
            return self.notation.write(text)
        if isinstance(text, int):
            return self.notation.number(text)
        return self(text.key, **text.values) if isinstance(text, Message) else str(text)


@cache
def languages() -> list[str]:
    found = [path.name for path in DATA.glob("messages/*") if path.is_dir()]
    return sorted(found, key=lambda language: (language != DEFAULT_LANGUAGE, language))


def check_language(language: str) -> str:
    if language not in languages():
        known = ", ".join(languages())
        raise YamsError("error.unknown_language", language=quoted(language), known=known)
    return language


@cache
def words_in(language: str) -> Words:
    return Words(check_language(language))


@cache
def _pieces(template: str) -> list[tuple[str, str | None]]:
    """Each stretch of a message's own wording, with the name of the value that follows it."""
    return [(wording, name) for wording, name, _, _ in Formatter().parse(template)]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Template]]:
    for name, value in table.items():
        if isinstance(value, str) or set(value) >= {"one", "other"}:
            yield prefix + name, value
        else:
            yield from _flattened(value, f"{prefix}{name}.")
