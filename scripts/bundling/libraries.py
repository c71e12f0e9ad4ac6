"""Yams and its libraries, from wheels that are pinned by version and hash."""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from environment import ROOT

from bundling.systems import PYTHON_VERSION, Package, System, matches, standard_licence
from trainer_app import __version__
from trainer_app.language.translation import languages

# A loader of fonts, and Streamlit's pictures, maps and watching of source files.
_UNUSED_LIBRARIES = ("fontpkg", "pillow", "pydeck", "watchdog")
_NEVER_RUN = (
    *("*.data/*", "*/tests/*", "*/include/*", "*/.agents/*", "*.dist-info/RECORD"),
    *("*.pyi", "*.pyx", "*.pxd", "*.pxi", "*.h", "*.c", "*.cc", "*.lib", "*.a", "*.js.map"),
    *("numpy/f2py/*", "pyarrow/*flight*", "pyarrow/src/*", "streamlit/hello/*"),
)
_LICENCES = ("*.dist-info/licenses/*", "*/LICEN[CS]E*", "*/COPYING*", "*/NOTICE*", "*/OFL*")
_YAMS_FOLDERS = {
    "exercises": "exercises",
    "trainer_app": "trainer_app",
    "data": "trainer_app/shipped",
}


def requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [one for one in project["dependencies"] if "sys_platform" not in one]


def pip_for(system: System, *arguments: str) -> bytes:
    command = [sys.executable, "-m", "pip", *arguments, "--quiet", "--only-binary", ":all:"]
    command += ["--python-version", PYTHON_VERSION]
    command += [f"--platform={platform}" for platform in system.wheel_platforms]
    return subprocess.check_output(command)


def pin_libraries(system: System) -> None:
    trial = ["install", "--dry-run", "--ignore-installed", "--target", "unused", "--report", "-"]
    lines = []
    for wheel in json.loads(pip_for(system, *trial, *requirements()))["install"]:
        name, version = wheel["metadata"]["name"].lower(), wheel["metadata"]["version"]
        checksum = wheel["download_info"]["archive_info"]["hashes"]["sha256"]
        if name not in _UNUSED_LIBRARIES:
            lines.append(f"{name}=={version} --hash=sha256:{checksum}\n")
    system.library_pins.write_text("".join(sorted(lines)))


def library_packages(system: System, scratch: Path) -> Iterator[Package]:
    wheels, pins = scratch / "wheels", str(system.library_pins)
    pip_for(system, "download", "--no-deps", "--require-hashes", "-r", pins, "-d", str(wheels))
    for path in sorted(wheels.iterdir()):
        with ZipFile(path) as wheel:
            yield _unpacked(wheel, system.module_folders[-1])


def yams_package(system: System, site: str | None = None) -> Package:
    files = {
        f"{system.module_folders[-1]}/{target}/{path.relative_to(ROOT / source).as_posix()}": path
        for source, target in _YAMS_FOLDERS.items()
        for path in (ROOT / source).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    licences = {"LICENSE": (ROOT / "LICENSE").read_bytes()}
    contents = {name: path.read_bytes() for name, path in files.items()}
    if site:
        contents[f"{system.module_folders[-1]}/{_YAMS_FOLDERS['data']}/site.txt"] = site.encode()
    return Package("yams", __version__, "MIT", licences, contents)


def _unpacked(wheel: ZipFile, folder: str) -> Package:
    names = [name for name in wheel.namelist() if not name.endswith("/")]
    metadata = next(name for name in names if name.endswith(".dist-info/METADATA"))
    about = message_from_bytes(wheel.read(metadata))
    licence, licences, files = _stated_licence(about), {}, {}
    for name in names:
        if matches(name, _LICENCES):
            licences[name.split(".dist-info/")[-1].removeprefix("licenses/")] = wheel.read(name)
        elif _is_run(name):
            files[f"{folder}/{name}"] = wheel.read(name)
    licences = licences or standard_licence(licence)
    return Package(about["Name"], about["Version"], licence, licences, files)


def _stated_licence(about: Message) -> str:
    classes = [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    stated = about["License-Expression"] or (classes[0] if classes else about["License"])
    return str(stated).partition("\n")[0].rpartition(" :: ")[2]


def _is_run(name: str) -> bool:
    if name.startswith("babel/locale-data/"):
        return PurePosixPath(name).stem.partition("_")[0] in ("root", *languages())
    return not matches(name, _NEVER_RUN)
