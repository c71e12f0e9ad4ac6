"""The board as static files and a plain page, for any host."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import fontpkg_abeezee

from trainer_app.content import DATA, pips
from trainer_app.language.translation import languages, words_in

BOARD = Path(__file__).parent / "board"

# Later sheets override earlier ones. A sheet that is not named comes between the two lists.
_FIRST_STYLES = ("theme", "screens", "game", "practice", "together", "sheet", "question")
_LAST_STYLES = ("low-screens",)
# Folders of scripts that a child's device never fetches.
_APART = ("guard", "projector")
_IMPORTED = re.compile(r'\bfrom "(\.[^"]+)";')
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
    '<rect width="10" height="10" rx="2" fill="#0b6b70"/>'
    '<path d="M3 3h0M5 5h0M7 7h0" stroke="#fff" stroke-width="2" stroke-linecap="round"/></svg>'
)


@cache
def board_files() -> Mapping[str, bytes]:
    """By the path that the board gives to its host's `addressOf`."""
    scripts = (path for path in BOARD.rglob("*.js") if path.parent.name not in _APART)
    return {
        **_by_path(scripts),
        **_by_path(BOARD.glob("lazy/*.css")),
        **{
            path.relative_to(DATA).as_posix(): path.read_bytes()
            for path in DATA.glob("pictures/*/*.svg")
        },
        "board.css": _styles(),
        "catalogue.json": _catalogue(),
        "font.ttf": (fontpkg_abeezee.ROOT / "files" / "ABeeZee-Regular.ttf").read_bytes(),
    }


def projector_files() -> Mapping[str, bytes]:
    return _by_path(BOARD.glob("projector/*"))


def scripts_of(entry: str) -> set[str]:
    """The paths of a module of the board, and of all that it imports before it runs."""
    found, waiting = set[Path](), [(BOARD / entry).resolve()]
    while waiting:
        if (script := waiting.pop()) not in found:
            found.add(script)
            imported = _IMPORTED.findall(script.read_text("utf-8"))
            waiting += [(script.parent / path).resolve() for path in imported]
    return {script.relative_to(BOARD.resolve().parent).as_posix() for script in found}


def activity_scripts() -> list[str]:
    """What the board fetches once its first screen is drawn."""
    return sorted(scripts_of("screens/activities.js") - scripts_of("core/start.js"))


def release_of(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever a file does."""
    digest = hashlib.sha256()
    for path, content in sorted(files.items()):
        digest.update(f"{path} {len(content)} ".encode() + content)
    return digest.hexdigest()[:12]


def plain_page(script: str, head: str = "", body: str = "") -> str:
    """A page with an empty `#board`, which runs the module at `script` if the browser can.

    `head` and `body` are markup. The module may call `window.yamsFailed()` if it cannot start.
    """
    guard = guard_script(
        "plain-page",
        script=script,
        tooOld=in_each_language("browser.too_old"),
        notLoaded=in_each_language("browser.not_loaded"),
    )
    icon = f"data:image/svg+xml,{quote(_ICON)}"
    page = Template((BOARD / "hosts/plain-page.html").read_text("utf-8"))
    return page.substitute(icon=icon, head=head, body=body, guard=guard + _without_scripts())


def guard_script(name: str, **settings: object) -> str:
    """Markup that runs `board/hosts/guard/<name>.js`, in a browser of any age."""
    source = "".join(
        (BOARD / "hosts/guard" / f"{part}.js").read_text("utf-8") for part in ("sentence", name)
    )
    given = json.dumps(settings).replace("<", r"\u003c")
    return f"<script>(function () {{\n{source}guard({given});\n}})();</script>"


def in_each_language(key: str) -> dict[str, str]:
    return {language: words_in(language)(key) for language in languages()}


def _by_path(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.relative_to(BOARD.parent).as_posix(): path.read_bytes() for path in paths}


def _without_scripts() -> str:
    sentences = in_each_language("browser.no_scripts").items()
    lines = "".join(f'<p lang="{language}">{escape(text)}</p>' for language, text in sentences)
    return f"<noscript>{lines}</noscript>"


def _styles() -> bytes:
    sheets = {path.stem: path.read_bytes() for path in BOARD.glob("styles/*.css")}
    others = sorted(sheets.keys() - {*_FIRST_STYLES, *_LAST_STYLES})
    return b"\n".join(sheets[name] for name in (*_FIRST_STYLES, *others, *_LAST_STYLES))


def _catalogue() -> bytes:
    words = {
        language: {
            key: template
            for key, template in words_in(language).templates.items()
            if key.startswith("board.")
        }
        for language in languages()
    }
    notations = {language: vars(words_in(language).notation) for language in languages()}
    catalogue = {
        "words": words,
        "notations": notations,
        "pips": pips(),
        "scripts": activity_scripts(),
    }
    return json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).encode()
