"""The three large files that start Python: the interpreter, its library and the app."""

import gzip
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import babel
import unicode_rbnf

import exercises
import trainer_app
from trainer_app.content import DATA
from trainer_app.language.translation import languages
from trainer_app.pocket.packing.pyodide import run_node_tool

_CHILDS_SIDE = (
    "*.py",
    "advice/*.py",
    "language/*.py",
    "pocket/__init__.py",
    "pocket/device.py",
    "pupil/**/*.py",
    "records/**/*.py",
    "records/storage/schema.sql",
    "spreadsheets/__init__.py",
    "spreadsheets/csv_files.py",
)
# A device never runs these.
_SERVERS_OWN = ("trainer_app/records/spaces/", "trainer_app/records/sync/school_side.py")
# A device reads only what Yams wrote, in UTF-8. The real ftfy would add 0.8 MB to a first visit.
_FTFY = b"def guess_bytes(raw): return raw.decode('utf-8', 'replace'), 'utf-8'"


def make_packs(pyodide: Mapping[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as directory:
        scratch = Path(directory)
        for name, content in pyodide.items():
            (scratch / name).write_bytes(content)
        with ZipFile(scratch / "sources.zip", "w") as sources:
            for name, content in _app_files():
                if not name.startswith(_SERVERS_OWN):
                    sources.writestr(name, content)
        script = Path(__file__).with_name("compile.mjs")
        run_node_tool("node", [str(script), directory], scratch, "error.node_failed")
        packs = {
            "interpreter": pyodide["pyodide.asm.wasm"],
            "library": (scratch / "library.zip").read_bytes(),
            "app": (scratch / "app.zip").read_bytes(),
        }
    return {name: gzip.compress(content, 6, mtime=0) for name, content in packs.items()}


def _app_files() -> Iterator[tuple[str, bytes]]:
    """The child's side, its content, and its two libraries in the shipped languages alone."""
    locales = [f"locale-data/{language}.dat" for language in ("root", *languages())]
    numbers = [f"rbnf/{language}.xml" for language in languages()]
    for package, patterns in (
        (exercises, ["**/*.py"]),
        (trainer_app, _CHILDS_SIDE),
        (babel, ["*.py", "localtime/*.py", "global.dat", *locales]),
        (unicode_rbnf, ["*.py", "*.xml", *numbers]),
    ):
        for pattern in patterns:
            yield from _files(Path(package.__path__[0]), pattern, package.__name__)
    yield "ftfy.py", _FTFY
    yield from _files(DATA, "**/*.*", "trainer_app/shipped")
    # Each library's licence goes with it, and one of them reads its own version.
    for name in ("babel", "unicode_rbnf"):
        for file in distribution(name).files or ():
            if file.name.startswith(("METADATA", "LICENSE")):
                yield file.as_posix(), file.read_binary()


def _files(root: Path, pattern: str, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in root.glob(pattern):
        yield f"{prefix}/{path.relative_to(root).as_posix()}", path.read_bytes()
