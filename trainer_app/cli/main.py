"""The entry point. Commands import what they need when they run, so that each starts quickly."""

import io
import sys
from collections.abc import Sequence

from exercises.messages import YamsError, say
from trainer_app import __version__
from trainer_app.cli import (
    folder_commands,
    game_commands,
    pupil_commands,
    serve_command,
    site_command,
    worksheet_command,
)
from trainer_app.cli.terminal import Parser, warn
from trainer_app.files import cause_of


def build_parser() -> Parser:
    parser = Parser(prog="yams", description="Yams, an arithmetic trainer. Alone, runs the app.")
    parser.add_argument("--version", action="version", version=f"yams {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    groups = serve_command, game_commands, pupil_commands, folder_commands, worksheet_command
    for group in (*groups, site_command):
        group.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = build_parser().parse_args(words)
    try:
        return options.run(options) or 0
    except YamsError as error:
        warn(options, [error.message])
    except BrokenPipeError:
        pass
    except OSError as error:
        warn(options, [say("error.cannot_read", file=str(error.filename), cause=cause_of(error))])
    except (KeyboardInterrupt, EOFError):
        return 130
    return 1
