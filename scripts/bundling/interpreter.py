"""Python itself, from conda-forge's packages."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bundling.systems import BundleError, Package, System, matches, standard_licence

_RUN = (
    *("python.exe", "python3*.dll", "ucrtbase.dll", "vcruntime140*.dll", "msvcp140*.dll"),
    *("Library/bin/*.dll", "DLLs/*.pyd", "Lib/*"),
    *("bin/python3.??", "lib/python3.??/*", "lib/lib*.so.?", "lib/libbz2.so.1.0"),
)
_NEVER_RUN = (
    *("*/__pycache__/*", "*/site-packages/*", "*/config-3*", "*/test/*", "*/_test*", "*_test.*"),
    *("*/xx*", "*/ensurepip/*", "*/venv/*", "*/idlelib/*", "*/pydoc_data/*", "*/turtle*"),
    *("*tkinter*", "*curses*", "*/readline.*", "*/api-ms-win-*"),
    *("*/concrt140.dll", "*/vcamp140.dll", "*/vccorlib140.dll"),
)


def python_packages(system: System, scratch: Path) -> Iterator[Package]:
    """Files are read as published: the installed ones have this machine's paths written in."""
    micromamba = shutil.which("micromamba")
    if not micromamba:
        raise BundleError("Install micromamba, which fetches Python: https://mamba.readthedocs.io")
    prefix = scratch / "python"
    command = [micromamba, "create", "--yes", "--quiet", "--no-deps", "--prefix", str(prefix)]
    command += ["--override-channels", "--channel", "conda-forge"]
    command += ["--platform", system.conda_platform, *system.python_pins.read_text().split()]
    subprocess.run(command, check=True)
    for path in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        if record["name"] == "pip":  # It comes with Python, unasked.
            continue
        root = Path(record["extracted_package_dir"])
        licences = [file for file in root.glob("info/licenses/**/*") if file.is_file()]
        yield Package(
            record["name"],
            record["version"],
            record["license"],
            {file.name: file.read_bytes() for file in licences}
            or standard_licence(record["license"]),
            {
                # Windows looks for a DLL beside the program.
                name.removeprefix("Library/bin/"): (root / name).read_bytes()
                for name in record["files"]
                if matches(name, _RUN) and not matches(name, _NEVER_RUN)
            },
        )


def search_path(system: System) -> dict[str, bytes]:
    """With this file, Python and its children ignore any other Python's settings and libraries."""
    up = "../" * system.program.count("/")
    lines = "".join(f"{up}{folder}\n" for folder in system.module_folders)
    return {system.program.removesuffix(".exe") + "._pth": lines.encode()}
