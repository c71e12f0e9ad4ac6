"""What the teacher sees in the unpacked folder: two launchers, and a note in each language."""

import re
import shlex
from pathlib import Path

from bundling.systems import WINDOWS, System
from trainer_app.language.translation import languages, words_in

_TEMPLATES = Path(__file__).parent / "launchers"
# A launcher speaks for itself, as Python may be what is missing.
_SAYINGS = {
    "starting": "download.starting",
    "unpack": "download.unpack",
    "failed": "download.failed",
    "password": "download.password",
    "close": "download.close",
}


def front_files(system: System) -> dict[str, bytes]:
    suffix = system.launcher_suffix
    names = {"start": f"Yams{suffix}", "password": f"Yams-password{suffix}"}
    sayings = (_batch_sayings if system is WINDOWS else _shell_sayings)()
    ending = (_TEMPLATES / f"say{suffix}").read_text("utf-8").replace("@SAYINGS@", sayings)
    texts = {}
    for name in names.values():
        template = (_TEMPLATES / name).read_text("utf-8")
        texts[name] = template.replace("@SAY@\n", ending).replace("@PYTHON@", system.program)
    for words in map(words_in, languages()):
        texts[words("download.note_name") + ".txt"] = words("download.note", **names)
    return {name: text.replace("\n", system.newline).encode() for name, text in texts.items()}


def _sentences() -> list[tuple[str, str, str]]:
    return [
        (name, language, words_in(language)(key))
        for name, key in _SAYINGS.items()
        for language in languages()
    ]


def _batch_sayings() -> str:
    lines = [f'set "SPOKEN={" ".join(languages())}"']
    lines += [f'if "%LOCALE:~0,2%"=="{code}" set "SPOKEN={code}"' for code in languages()]
    lines += [
        f'if "%1"=="{name}" if not "%SPOKEN:{language}=%"=="%SPOKEN%" echo {_for_echo(text)}'
        for name, language, text in _sentences()
    ]
    return "\n".join(lines)


def _for_echo(text: str) -> str:
    return re.sub(r"[&|<>^()]", r"^\g<0>", text).replace("%", "%%")


def _shell_sayings() -> str:
    return "\n".join(
        f"    {name}:{language}*) echo {shlex.quote(text)} ;;"
        for name, language, text in _sentences()
    )
