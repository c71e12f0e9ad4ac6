"""The lists that several pages offer, each by id with its name."""

from collections.abc import Mapping

from exercises.yams.rules import Rules
from trainer_app.content import levels, rules_name
from trainer_app.language.translation import Words, languages, words_in


def language_names() -> dict[str, str]:
    """Each in its own language."""
    return {language: words_in(language)("board.language") for language in languages()}


def level_names(words: Words) -> dict[str, str]:
    return {level: words(f"level.{level}") for level in levels()}


def rule_set_names(rule_sets: Mapping[str, Rules], words: Words) -> dict[str, str]:
    return {key: words.of(rules_name(rules)) for key, rules in rule_sets.items()}
