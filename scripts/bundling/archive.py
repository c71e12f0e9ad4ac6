"""The ZIP: one folder, with the launchers, `python` and `licences`."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bundling.front import front_files
from bundling.interpreter import python_packages, search_path
from bundling.libraries import library_packages, yams_package
from bundling.sweeper import with_sweeper
from bundling.systems import BundleError, System

# The firewall's permission is tied to the program's path, so every release has the same.
TOP_FOLDER = "Yams"
MOST_BYTES = 200_000_000
# Windows ends a path at 260 characters, and the rest is for the folder that it is unpacked in.
LONGEST_PATH = 150
# A link allows 150 characters, with a closing slash.
_SITE = re.compile(r"(?=.{,149}$)https://[\w-]+(\.[\w-]+)+(:\d+)?(/[\w./~%-]*)?", re.ASCII)


def build(system: System, output: Path, site: str | None = None) -> None:
    """`output` appears only once it is whole and within the limits."""
    if site is not None and not _SITE.fullmatch(site):
        raise BundleError(f"The site's address must be https://…, in 149 characters: {site!r}")
    output.parent.mkdir(parents=True, exist_ok=True)
    draft = output.with_name(output.name + ".part")
    try:
        with TemporaryDirectory() as scratch, ZipFile(draft, "w") as archive:
            for name, content in with_sweeper(_contents(system, Path(scratch), site)):
                archive.writestr(_entry(system, name), content, ZIP_DEFLATED, compresslevel=3)
        if draft.stat().st_size > MOST_BYTES:
            raise BundleError(f"The download is over {MOST_BYTES // 10**6} MB.")
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def _entry(system: System, name: str) -> ZipInfo:
    entry = ZipInfo(f"{TOP_FOLDER}/{name}")
    if len(entry.filename) > LONGEST_PATH:
        raise BundleError(f"A path is over {LONGEST_PATH} characters: {entry.filename}")
    is_program = name.endswith((system.launcher_suffix, system.program))
    entry.external_attr = (0o100755 if is_program else 0o100644) << 16
    return entry


def _contents(system: System, scratch: Path, site: str | None) -> Iterator[tuple[str, bytes]]:
    yield from front_files(system).items()
    index: list[str] = []
    written: set[str] = set()
    for name, content in search_path(system).items():
        yield f"python/{name}", content
    for package in chain(
        [yams_package(system, site)],
        python_packages(system, scratch),
        library_packages(system, scratch),
    ):
        index.append(f"{package.name} {package.version}: {package.licence}{system.newline}")
        for name, content in sorted(package.licences.items()):
            yield f"licences/{package.name}/{name}", content
        for name in sorted(package.files.keys() - written):
            yield f"python/{name}", package.files[name]
        written |= package.files.keys()
    yield "licences/index.txt", "".join(index).encode()
