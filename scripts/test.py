"""Install Yams, its test tools and a browser if needed, then run pytest with the arguments."""

import os
import shutil
import subprocess
import sys

from environment import ROOT, install, python


def apt_install(program: str) -> bool:
    """Whether the program is there, after asking Debian's packages for it where that is allowed."""
    if not shutil.which(program) and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", program], stdout=subprocess.DEVNULL)
    return bool(shutil.which(program))


def get_browser() -> None:
    """The system's Chromium if there is one, then Debian's, then Playwright's own."""
    if os.environ.get("YAMS_CHROMIUM") or apt_install("chromium"):
        return
    if python("-m", "playwright", "install", "chromium"):
        sys.exit("No browser could be installed. Install Chromium, or set YAMS_CHROMIUM to one.")


if __name__ == "__main__":
    install("test")
    get_browser()
    arguments = sys.argv[1:] or ["-q", "-n", "3"]
    if not apt_install("caddy") and not os.environ.get("CI"):
        print("Caddy is not installed, so the test through a real proxy is left out.")
        arguments += ["-m", "not proxy"]
    os.chdir(ROOT)
    sys.exit(python("-m", "pytest", *arguments))
