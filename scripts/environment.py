"""The project's own virtual environment, made with the standard library alone."""

import hashlib
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str = "") -> None:
    """Install the project, unless this `pyproject.toml` is installed with these extras."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Yams needs Python 3.11 or later: https://www.python.org/downloads/")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if cause := unfit_python(sysconfig.get_platform(), 64 if sys.maxsize > 2**32 else 32):
        sys.exit(cause)
    print("Installing Yams. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        _create()
    target = f".[{extras}]" if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", target], cwd=ROOT):
        sys.exit("The installation failed, and pip says why above. It needs the internet once.")
    stamp.write_text(wanted)


def unfit_python(platform: str, bits: int) -> str:
    """Why the libraries cannot be installed for this Python, if that is so."""
    if bits < 64:
        kind = "32-bit Python"
    elif platform == "win-arm64":
        kind = "Windows' ARM64 Python"
    else:
        return ""
    return (
        f"Some libraries that Yams needs are not made for {kind}. Use a 64-bit Python (on Windows, "
        "the x64 one, which Windows 11 also runs on ARM), or the download: see docs/download.md."
    )


def python(*arguments: str) -> int:
    try:
        return subprocess.call([str(PYTHON), *arguments])
    except KeyboardInterrupt:
        return 130


def _create() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        PYTHON.unlink(missing_ok=True)
        sys.exit(f"Cannot create {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")
