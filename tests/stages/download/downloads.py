"""A download, built and unpacked as a teacher would, and Wine to run Windows' own."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, STDOUT
from tempfile import TemporaryFile

from environment import ROOT


def build_and_unpack(system, scratch):
    archive, target = scratch / f"{system}.zip", scratch / "Clé de l'école (CE1) & co"
    subprocess.run([sys.executable, ROOT / "scripts/bundle.py", system, "-o", archive], check=True)
    subprocess.run(["unzip", "-q", archive, "-d", target], check=True)
    (top_folder,) = target.iterdir()
    return top_folder


class Wine:
    """A Windows of its own, in French, with what Wine 8 lacks made up for outside the download."""

    def __init__(self, home):
        self.home, self.drive = home, home / "prefix" / "drive_c"
        self.settings = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "fr_FR.UTF-8",
            "LC_CTYPE": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;propsys,mscoree,mshtml,winemenubuilder.exe=",
        }

    def boot(self):
        self.drive.parent.mkdir()
        subprocess.run(["wineserver", "--persistent=60"], env=self.settings, check=True)
        assert self.run("wineboot", "--init")[0] == 0
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        source = Path(__file__).with_name("random_bytes.c")
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-o", library, source], check=True)

    def shut_down(self):
        subprocess.run(["wineserver", "--kill"], env=self.settings)

    def start(self, *command, output, keyboard=DEVNULL, **settings):
        return subprocess.Popen(
            ["wine", *map(str, command)],
            env=self.settings | settings,
            cwd=self.home,
            stdin=keyboard,
            stdout=output,
            stderr=STDOUT,
        )

    def run(self, *command, typed=b"", **settings):
        """The exit code and the output, through a file: Wine's own services would hold a pipe open."""
        with TemporaryFile() as output:
            process = self.start(*command, output=output, keyboard=subprocess.PIPE, **settings)
            process.communicate(typed, timeout=400)
            output.seek(0)
            return process.returncode, output.read().decode(errors="replace")


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")
