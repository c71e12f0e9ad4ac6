"""A download, built and unpacked as a teacher would, and Wine to run Windows' own."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from environment import ROOT


def build_and_unpack(system, scratch, *options):
    archive, target = scratch / f"{system}.zip", scratch / "Clé de l'école (CE1) & co"
    command = [sys.executable, ROOT / "scripts/bundle.py", system, "-o", archive, *options]
    subprocess.run(command, check=True)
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
            "LOCPATH": str(home),
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;propsys,winedbg.exe=",
        }

    def boot(self):
        self.drive.parent.mkdir()
        french = ["localedef", "-i", "fr_FR", "-f", "UTF-8", self.home / self.settings["LANG"]]
        subprocess.run(french, check=True)
        # Wine's services start here and stay: started later, they would hold a command's pipe open.
        subprocess.run(["wineserver", "--persistent=600"], env=self.settings, check=True)
        first = self.settings | {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        subprocess.run(["wine", "wineboot"], env=first, stdout=DEVNULL, stderr=DEVNULL, check=True)
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        source = Path(__file__).with_name("random_bytes.c")
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-o", library, source], check=True)

    def shut_down(self):
        subprocess.run(["wineserver", "--kill"], env=self.settings)

    def start(self, *command, log=None, **settings):
        """Under Wine, Python can write to a pipe but not straight to a file."""
        process = subprocess.Popen(
            ["wine", *map(str, command)],
            env=self.settings | settings,
            cwd=self.home,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
        )
        if log:
            with log.open("wb") as file:
                subprocess.Popen(["cat"], stdin=process.stdout, stdout=file)
        return process

    def run(self, *command, typed=b"", **settings):
        process = self.start(*command, **settings)
        output, _ = process.communicate(typed, timeout=550)
        return process.returncode, output.decode(errors="replace")


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")
