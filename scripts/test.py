"""Install Yams, its test tools and a browser if needed, then run pytest with the arguments."""

import os
import shutil
import subprocess
import sys

from environment import ROOT, install, python


def get_browser() -> None:
    """The system's Chromium if there is one, then Debian's, then Playwright's own."""
    if os.environ.get("YAMS_CHROMIUM") or shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"], stdout=subprocess.DEVNULL)
        if shutil.which("chromium"):
            return
    if python("-m", "playwright", "install", "chromium"):
        sys.exit("No browser could be installed. Install Chromium, or set YAMS_CHROMIUM to one.")


if __name__ == "__main__":
    install("test")
    get_browser()
    os.chdir(ROOT)
    sys.exit(python("-m", "pytest", *(sys.argv[1:] or ["-q", "-n", "3"])))
