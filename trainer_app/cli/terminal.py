"""What every command shares: its options, its language and its output."""

import argparse
import errno
import json
import locale
import os
import sys
from collections.abc import Callable, Iterable
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from exercises.messages import Message, Text, YamsError, quoted, say
from exercises.yams.rules import Rules
from exercises.yams.scoring import Sheet, checked_sheet
from trainer_app.cli.usage import Parser
from trainer_app.files import cause_of, decode, write_whole
from trainer_app.language.translation import Words, languages, words_in

if TYPE_CHECKING:
    from trainer_app.records.storage.folder import Folder

Options = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[Options], int | None],
    summary: str,
    uses_folder: bool = True,
) -> Parser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument("--json", action="store_true", help="usage.as_json")
    parser.add_argument("--lang", choices=languages(), help="usage.lang")
    if uses_folder:
        parser.add_argument("--data", type=Path, metavar="DIR", help="usage.data")
    return parser


def words_for(options: Options) -> Words:
    wanted = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    system = next(filter(None, wanted), None) or locale.getlocale()[0] or ""
    # Windows spells its locales out: `French_France`.
    language = options.lang or locale.normalize(system.partition("_")[0])[:2].lower()
    return words_in(language if language in languages() else "en")


def open_folder(options: Options, must_exist: bool = False, looks_at_logs: bool = True) -> "Folder":
    from platformdirs import user_data_path

    from trainer_app.records.school.time_zone import follow_zone_of
    from trainer_app.records.storage.folder import DIRECTORY_FILE
    from trainer_app.records.upkeep import opening

    root = options.data or user_data_path("yams", appauthor=False)
    if (root / DIRECTORY_FILE).exists():
        raise YamsError("cli.is_root", folder=str(root))
    folder = opening.open_folder(root, looks_at_logs=looks_at_logs)
    follow_zone_of(folder)
    if must_exist and options.data and not folder.root.is_dir():
        raise YamsError("error.no_folder", folder=str(folder.root))
    return folder


def start_in_language(options: Options, folder: "Folder") -> None:
    """`--lang` also sets the pages' language, in a folder that has no language or pupil yet."""
    from trainer_app.records.school.pupils import all_pupils
    from trainer_app.records.school.settings import change_settings, has_chosen_language

    if options.lang and not has_chosen_language(folder) and not all_pupils(folder):
        change_settings(folder, language=options.lang)


def save_output(options: Options, content: bytes | Iterable[bytes], folder: "Folder") -> None:
    """Write the file that `-o` names, whole or not at all."""
    from trainer_app.records.storage.folder import FORMAT_FILE, STORE_FILE

    path = options.output.absolute()
    try:
        real, root = path.resolve(), folder.root.resolve()
        is_own = real.name.startswith((STORE_FILE, FORMAT_FILE, "pupils.csv"))
        if (real.parent == root and is_own) or real.parent == root / "answers":
            raise PermissionError(errno.EACCES, "")
        write_whole(path, content)
    except (OSError, ValueError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else say("cause.is_folder")
        raise YamsError("error.cannot_write", file=str(options.output), cause=cause) from error


def show(options: Options, value: object, lines: Iterable[Text]) -> None:
    if options.json:
        # PowerShell reads a pipe in the console's code page, which only escapes come through.
        is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8" and sys.platform != "win32"
        print(json.dumps(value, ensure_ascii=not is_utf8))
    else:
        for line in lines:
            print(words_for(options).of(line))


def warn(options: Options, messages: Iterable[Text]) -> None:
    for message in messages:
        print("yams:", " ".join(words_for(options).of(message).splitlines()), file=sys.stderr)


def with_remedy(options: Options, message: Message) -> str:
    """Only the terminal says which command mends the store."""
    from trainer_app.records.upkeep.check import NEEDS_REBUILDING

    words = words_for(options)
    if message.key in NEEDS_REBUILDING:
        return f"{words.of(message)} {words('store.repair_by_command')}"
    return words.of(message)


def written_sheet(rules: Rules, text: str) -> Sheet:
    """Read `ones=3,low=20`."""
    written: dict[str, int] = {}
    for entry in filter(None, map(str.strip, text.split(","))):
        box, _, points = map(str.strip, entry.partition("="))
        if not points.isdecimal() or len(points) > 6 or box in written:
            raise YamsError("error.written", entry=quoted(entry))
        written[box] = int(points)
    return checked_sheet(rules, written)


def confirm(options: Options, statement: str) -> None:
    if not options.yes and not is_confirmed(options, statement):
        raise YamsError("error.not_confirmed", statement=statement)


def is_confirmed(options: Options, statement: str) -> bool:
    """With no terminal, nobody can say yes."""
    if not sys.stdin.isatty():
        return False
    words = words_for(options)
    print(statement, words("cli.sure"), end=" ", file=sys.stderr, flush=True)
    return input().strip().lower()[:1] == words("cli.yes")


def new_password(options: Options, whose: str) -> str:
    """From standard input with `--stdin`, or else typed twice."""
    if options.stdin:
        return decode(sys.stdin.buffer.readline(4096)).rstrip("\r\n")
    if not sys.stdin.isatty():
        raise YamsError("error.no_terminal")
    words = words_for(options)
    print(words("cli.password_for", folder=whose), file=sys.stderr)
    if (password := getpass(words("cli.password"))) != getpass(words("cli.password_again")):
        raise YamsError("error.passwords_differ")
    return password
