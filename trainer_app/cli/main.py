"""The entry point. Commands import what they need when they run, so that each starts quickly."""

import argparse
import io
import sys
from collections.abc import Sequence

from exercises.messages import YamsError, say
from trainer_app import __version__
from trainer_app.cli import (
    backup_commands,
    folder_commands,
    game_commands,
    homework_commands,
    marks_command,
    pupil_commands,
    serve_command,
    site_command,
    space_commands,
    worksheet_command,
)
from trainer_app.cli.terminal import Options, warn, with_remedy, words_for
from trainer_app.cli.usage import Parser, UsageError
from trainer_app.cli.word_order import in_order
from trainer_app.collector import collect_less_often
from trainer_app.files import cause_of
from trainer_app.language.translation import languages


def build_parser() -> Parser:
    parser = Parser(prog="yams", description="usage.about")
    parser.add_argument(
        "--version", action="version", version=f"yams {__version__}", help="usage.version"
    )
    parser.add_argument("--lang", choices=languages(), help="usage.lang")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    groups = serve_command, game_commands, pupil_commands, folder_commands, worksheet_command
    later = homework_commands, backup_commands, marks_command, site_command, space_commands
    for group in (*groups, *later):
        group.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # The process is the command's own.
        collect_less_often()
    words = list(sys.argv[1:] if arguments is None else arguments)
    _write_any_letter()
    language, parser = _language_in(words), build_parser()
    try:
        options = parser.parse_args(in_order(parser, words))
    except UsageError as stop:
        return _explain(stop, Options(lang=language))
    options.lang = options.lang or language
    try:
        return options.run(options) or 0
    except YamsError as error:
        warn(options, [with_remedy(options, error.message)])
    except BrokenPipeError:
        pass
    except OSError as error:
        warn(options, [say("error.cannot_read", file=str(error.filename), cause=cause_of(error))])
    except (KeyboardInterrupt, EOFError):
        return 130
    return 1


def _write_any_letter() -> None:
    """Windows would give a pipe or a file an old code page, which has no minus sign."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _language_in(words: list[str]) -> str | None:
    """Read first, since help and mistakes stop the parser wherever `--lang` stands."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    found, _ = parser.parse_known_args(words)
    return found.lang if found.lang in languages() else None


def _explain(stop: UsageError, options: Options) -> int:
    words, command = words_for(options), stop.parser.prog
    if stop.mistake is None:
        print(stop.parser.help_in(words), end="")
        return 0
    print(f"{command}: {words.of(stop.mistake)} ({command} --help)", file=sys.stderr)
    return 2
