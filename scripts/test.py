"""Install Yams, its test tools and a browser if needed, then run pytest with the arguments.

`--stages [NAME…]` runs the folders of `tests/stages` instead, which plain pytest leaves out,
and the stage `sweeps`: the tests that are marked `sweep`.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, ROOT, install, python
from system_packages import STAGES, all_stages, get_needs, get_system_browser

SWEEPS = "sweeps"
# These stages start first, so that neither core is left waiting at the end.
LONGEST = ("child", "download", "pocket", "teacher", SWEEPS)


def get_browser() -> None:
    """The system's Chromium if there is one, then Debian's, then Playwright's own."""
    if not get_system_browser() and python("-m", "playwright", "install", "chromium"):
        sys.exit("No browser could be installed. Install Chromium, or set YAMS_CHROMIUM to one.")


def run_stage(name: str) -> int:
    chosen = ["-m", "sweep"] if name == SWEEPS else [str(STAGES / name)]
    command = [str(PYTHON), "-m", "pytest", "-q", *chosen]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    print(f"Stage: {name}\n{done.stdout.decode(errors='replace')}", flush=True)
    return done.returncode


def run_stages(names: list[str]) -> list[str]:
    """The stages that failed. Three run at once, as each often waits for a browser or a server."""
    for name in names:
        get_needs(name)
    with ThreadPoolExecutor(3) as pool:
        return [name for name, code in zip(names, pool.map(run_stage, names), strict=True) if code]


if __name__ == "__main__":
    install("test")
    get_browser()
    os.chdir(ROOT)
    if sys.argv[1:2] == ["--stages"]:
        names = sys.argv[2:] or sorted(
            [SWEEPS, *all_stages()], key=lambda name: name not in LONGEST
        )
        failed = run_stages(names)
        sys.exit(f"Failed stages: {', '.join(failed)}" if failed else 0)
    arguments = sys.argv[1:] or ["-q", "-n", "3", "-m", "not sweep"]
    sys.exit(python("-m", "pytest", *arguments))
