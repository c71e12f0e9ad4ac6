"""`--help` and mistakes in a command, in the user's language. A help text is a message's key."""

import argparse
import re
from collections.abc import Iterable
from functools import partial
from typing import Any, NoReturn

from exercises.messages import Message, say
from trainer_app.language.translation import Words

_TITLES = {"positional arguments": "usage.arguments", "options": "usage.options"}
# argparse gives its refusals only as English sentences.
_MISTAKES = {
    r"the following arguments are required: (?P<name>.*)": "usage.missing",
    r"unrecognized arguments: (?P<value>.*)": "usage.unknown",
    r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<known>.*)\)": (
        "usage.not_a_choice"
    ),
    r"argument (?P<name>\S+): invalid int value: (?P<value>.*)": "usage.not_a_number",
    r"argument (?P<name>\S+): expected .*": "usage.needs_value",
    r"argument (?P<name>\S+): ignored explicit argument .*": "usage.takes_no_value",
    r"argument (?P<name>\S+): not allowed with argument (?P<other>.*)": "usage.not_together",
    r"ambiguous option: (?P<value>.*) could match (?P<known>.*)": "usage.ambiguous",
}
_LONGEST_QUOTE = 200


class UsageError(Exception):
    """The command does not run: it has a mistake, or else its help was asked for."""

    def __init__(self, parser: "Parser", mistake: Message | None = None) -> None:
        self.parser = parser
        self.mistake = mistake


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(add_help=False, **settings)
        self.add_argument("-h", "--help", action="help", help="usage.help")

    def print_help(self, file: object = None) -> NoReturn:
        raise UsageError(self)

    def error(self, message: str) -> NoReturn:
        raise UsageError(self, _mistake(" ".join(message.split())))

    def help_in(self, words: Words) -> str:
        self.formatter_class = partial(_Formatter, words)
        return self.format_help()


class _Formatter(argparse.HelpFormatter):
    def __init__(self, words: Words, prog: str) -> None:
        super().__init__(prog)
        self.words = words

    def add_usage(
        self,
        usage: str | None,
        actions: Iterable[argparse.Action],
        groups: Iterable[Any],
        prefix: str | None = None,
    ) -> None:
        super().add_usage(usage, actions, groups, self.words("usage.prefix"))

    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and self.words(_TITLES[heading]))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and self.words(text))

    def _get_help_string(self, action: argparse.Action) -> str | None:
        return action.help and self.words(action.help)


def _mistake(sentence: str) -> Message:
    for pattern, key in _MISTAKES.items():
        if match := re.fullmatch(pattern, sentence):
            parts = match.groupdict().items()
            return say(key, **{name: part[:_LONGEST_QUOTE] for name, part in parts})
    return say("usage.unknown", value=sentence[:_LONGEST_QUOTE])
