"""The systems that have a download, and what a download is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

PYTHON_VERSION = "3.13"
PINS = Path(__file__).parent / "pins"


class BundleError(Exception):
    pass


@dataclass(frozen=True)
class System:
    name: str
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    launcher_suffix: str
    newline: str
    program: str
    # Where Python looks for modules. Libraries go in the last folder.
    module_folders: tuple[str, ...]

    @property
    def python_pins(self) -> Path:
        return PINS / f"{self.name}-python.txt"

    @property
    def library_pins(self) -> Path:
        return PINS / f"{self.name}-libraries.txt"


@dataclass(frozen=True)
class Package:
    """`files` are by their path in the download's `python` folder, and `licences` by name."""

    name: str
    version: str
    licence: str
    licences: dict[str, bytes]
    files: dict[str, bytes]


_LIB = f"lib/python{PYTHON_VERSION}"

WINDOWS = System(
    name="windows",
    conda_platform="win-64",
    wheel_platforms=("win_amd64",),
    launcher_suffix=".bat",
    newline="\r\n",
    program="python.exe",
    module_folders=("Lib", "DLLs", "Lib/site-packages"),
)
LINUX = System(
    name="linux",
    conda_platform="linux-64",
    wheel_platforms=(
        *(f"manylinux_2_{glibc}_x86_64" for glibc in range(28, 16, -1)),
        "manylinux2014_x86_64",
    ),
    launcher_suffix=".sh",
    newline="\n",
    program=f"bin/python{PYTHON_VERSION}",
    module_folders=(_LIB, f"{_LIB}/lib-dynload", f"{_LIB}/site-packages"),
)
SYSTEMS = {system.name: system for system in (WINDOWS, LINUX)}


def standard_licence(name: str) -> dict[str, bytes]:
    """The text for a package that only names its licence, as SQLite's and Streamlit's do."""
    return {"LICENSE": (Path(__file__).parent / "licences" / f"{name}.txt").read_bytes()}


def matches(path: str, patterns: Iterable[str]) -> bool:
    """A `*` also stands for several folders."""
    return any(fnmatchcase(path, pattern) for pattern in patterns)
