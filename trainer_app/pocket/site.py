"""Builds the pocket edition: a folder of static files that works under any path of any host."""

import json
from collections.abc import Mapping
from pathlib import Path

from exercises.messages import YamsError
from trainer_app.advice.solving import packed_tables
from trainer_app.board_files import board_files, in_each_language, plain_page, release_of
from trainer_app.files import cause_of, write_whole
from trainer_app.pocket.icons import COLOUR, home_screen_files
from trainer_app.pocket.packing.packs import make_packs
from trainer_app.pocket.packing.pyodide import VERSION, pyodide_files

Files = Mapping[str, bytes]

# Each path below it holds a digest, so a browser may keep the file for good.
FILES = "files"
TABLES = f"{FILES}/tables/"
SERVICE_WORKER = "service-worker.js"
CARD_WORKER = "card-worker.js"

_BROWSER = Path(__file__).parent / "browser"
_MARK = '<meta name="generator" content="yams site" />'
_HEAD = f"""{_MARK}
<meta http-equiv="content-security-policy"
  content="default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: blob:" />
<meta name="referrer" content="no-referrer" />
<meta name="theme-color" content="{COLOUR}" />
<link rel="manifest" href="manifest.json" />
<link rel="apple-touch-icon" href="icon-180.png" />"""
_NOTICE = f"""This site holds Pyodide {VERSION} (Mozilla Public License 2.0), whose source is at
https://github.com/pyodide/pyodide, and Python (Python Software Foundation License), as bytecode.
The licences of Babel and unicode-rbnf are in {FILES}/app-*.bin, a gzipped ZIP archive.
The font is ABeeZee (SIL Open Font License 1.1). Yams is under the MIT licence.
"""


def build_site(folder: Path, cache: Path) -> Files:
    """`cache` keeps Pyodide and the coach's tables from one build to the next."""
    _check_is_ours(folder)
    try:
        pyodide = pyodide_files(cache)
        site = site_files(_code(pyodide), make_packs(pyodide), packed_tables(cache))
        write_site(folder, site)
    except OSError as error:
        raise YamsError(
            "error.site_not_written", file=str(error.filename), cause=cause_of(error)
        ) from error
    return site


def site_files(code: Files, packs: Files, tables: Files) -> Files:
    """By their paths, in an order that never shows a page before its files."""
    paths = {name: f"{FILES}/{name}-{release_of({name: packs[name]})}.bin" for name in packs}
    release = release_of({**code, **packs})
    home_screen = home_screen_files()
    needed = {
        **{paths[name]: content for name, content in packs.items()},
        **{f"{FILES}/{release}/{path}": content for path, content in code.items()},
        **home_screen,
    }
    on_demand = {TABLES + name: content for name, content in tables.items()}
    packed_bytes = sum(map(len, packs.values()))
    page = _page(release, {"packs": paths, "packedBytes": packed_bytes, "tables": TABLES})
    # A new icon changes the service worker by its digest, so that browsers fetch it.
    paths_and_icons = {"files": [*needed], "tables": [*on_demand], "icons": release_of(home_screen)}
    listing = json.dumps({"page": page, **paths_and_icons})
    worker = f"const RELEASE = {listing};\n\n".encode() + (_BROWSER / SERVICE_WORKER).read_bytes()
    return {
        **needed,
        **on_demand,
        "licences.txt": _NOTICE.encode(),
        CARD_WORKER: (_BROWSER / CARD_WORKER).read_bytes(),
        "index.html": page.encode(),
        SERVICE_WORKER: worker,
    }


def write_site(folder: Path, site: Files) -> None:
    """Replace the last build's files. Any other file, such as a host's settings, stays."""
    stale = _last_build(folder) - site.keys()
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)
    for path in sorted(folder.glob(f"{FILES}/**/*"), reverse=True):
        if path.relative_to(folder).as_posix() in stale:
            path.unlink()
        elif stale and path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _last_build(folder: Path) -> set[str]:
    try:
        line = (folder / SERVICE_WORKER).read_text("utf-8").partition(";\n")[0]
        listing = json.loads(line.removeprefix("const RELEASE = "))
        return {*listing["files"], *listing["tables"]}
    except (OSError, ValueError, LookupError):
        return set()


def _check_is_ours(folder: Path) -> None:
    page = folder / "index.html"
    if page.is_file() and _MARK.encode() not in page.read_bytes():
        raise YamsError("error.other_site", folder=str(folder))


def _code(pyodide: Files) -> Files:
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    own = (path for path in _BROWSER.glob("*.js") if path.name not in (SERVICE_WORKER, CARD_WORKER))
    return {
        **board_files(),
        **{f"pocket/{path.name}": path.read_bytes() for path in own},
        # As `.js`, because some hosts do not know that `.mjs` is JavaScript.
        "pocket/pyodide/pyodide.js": pyodide["pyodide.mjs"],
        "pocket/pyodide/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pocket/pyodide/lock.js": f"export default {json.dumps(lock)};\n".encode(),
    }


def _page(release: str, settings: Mapping[str, object]) -> str:
    words = {
        "what": in_each_language("board.what"),
        "loading": in_each_language("pocket.loading"),
        "failed": in_each_language("pocket.failed"),
        "noStore": in_each_language("pocket.no_store"),
        "tooOld": in_each_language("pocket.too_old"),
        "inner": in_each_language("pocket.inner"),
        "retry": in_each_language("pocket.retry"),
    }
    body = (_BROWSER / "waiting.html").read_text("utf-8")
    for name, table in (("settings", {"release": release, **settings}), ("words", words)):
        body += f'<script id="{name}" type="application/json">{json.dumps(table)}</script>\n'
    return plain_page(f"./{FILES}/{release}/pocket/page.js", _HEAD, body)
