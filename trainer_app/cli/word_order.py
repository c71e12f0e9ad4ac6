"""Options may stand anywhere in a command line. argparse wants them after the command's words."""

import argparse
import re
from collections.abc import Iterator, Mapping

_OPTION = re.compile(r"--?[A-Za-z][^ =]*(=.*)?", re.DOTALL)
_NEED_NO_COMMAND = {"-h", "--help", "--version"}


def in_order(parser: argparse.ArgumentParser, words: list[str]) -> list[str]:
    """The command, its arguments, then its options. With no command, the app is served."""
    end = words.index("--") if "--" in words else len(words)
    commands = sorted(_commands(parser), key=lambda command: -len(command[0]))
    of_all = {name: takes for _, own in commands for name, takes in own.items()}
    for command, own in commands:
        plain, options = _apart(words[:end], own, of_all)
        if plain[: len(command)] == command:
            break
    asked = [option for option in options if option in _NEED_NO_COMMAND]
    if not plain and not asked:
        return ["serve", "--or-open", *words]
    if any(other[:-1] == command for other, _ in commands if other):
        return plain + asked  # The command lacks a word, and no option's value may pass for it.
    if not words[end:]:
        return plain + options
    return [*command, *options, "--", *plain[len(command) :], *words[end + 1 :]]


def _commands(parser: argparse.ArgumentParser) -> Iterator[tuple[list[str], dict[str, bool]]]:
    """Each command's words, and whether each of its options takes a value."""
    actions = parser._actions
    options = {name: one.nargs != 0 for one in actions for name in one.option_strings}
    yield parser.prog.split()[1:], options
    for action in actions:
        if isinstance(action, argparse._SubParsersAction):
            for child in action.choices.values():
                yield from _commands(child)


def _apart(
    words: list[str], own: Mapping[str, bool], of_all: Mapping[str, bool]
) -> tuple[list[str], list[str]]:
    """The plain words, and the options with their values. An option may be abbreviated."""
    plain: list[str] = []
    options: list[str] = []
    needs_value = False
    for word in words:
        if _OPTION.fullmatch(word):
            options.append(word)
            meant = (one[name] for one in (own, of_all) for name in one if name.startswith(word))
            needs_value = own.get(word, next(meant, False))
        else:
            (options if needs_value else plain).append(word)
            needs_value = False
    return plain, options
