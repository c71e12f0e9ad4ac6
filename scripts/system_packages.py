"""The programs that tests need, from Debian's packages. Run alone, it installs them all."""

import os
import shutil
import subprocess
import sys

from environment import ROOT

STAGES = ROOT / "tests" / "stages"
BROWSERS = ("chromium-headless-shell", "chromium")


def apt_install(program: str, *packages: str) -> bool:
    """Whether the program is there, after asking Debian's packages for it where that is allowed."""
    if not shutil.which(program) and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        command = ["apt-get", "install", "-y", "-qq", *(packages or [program])]
        subprocess.call(command, stdout=subprocess.DEVNULL)
    return bool(shutil.which(program))


def get_system_browser() -> bool:
    return bool(os.environ.get("YAMS_CHROMIUM")) or any(map(apt_install, BROWSERS))


def get_needs(stage: str) -> None:
    """Each line of a stage's `needs.txt` is a program, then the Debian packages that give it."""
    needs = STAGES / stage / "needs.txt"
    for line in needs.read_text().splitlines() if needs.exists() else []:
        if not apt_install(*line.split()):
            sys.exit(f"The stage {stage} needs {line.split()[0]}: see {needs}.")


def all_stages() -> list[str]:
    return sorted({path.parent.name for path in STAGES.glob("*/test_*.py")})


if __name__ == "__main__":
    get_system_browser()
    for name in all_stages():
        get_needs(name)
