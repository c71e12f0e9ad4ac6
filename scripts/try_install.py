"""Install Yams outside the checkout, from a built wheel or with `--git`. Play it and its site."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from environment import ROOT
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(ROOT))

from benchmarks.harness import Child, Server, launch_chromium
from benchmarks.static_host import StaticHost


def roll_at(*links: str) -> None:
    """Open each pupil's link in Chromium, start a game and roll."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.set_default_timeout(90_000)
        for link in links:
            page.goto(link)
            page.get_by_test_id("new-game").click()
            page.get_by_test_id("roll").click()
            page.locator("[data-move='1']").wait_for()


def main(scratch: Path) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if "--git" in sys.argv:
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([*pip, "wheel", "--no-deps", "-w", str(scratch), str(ROOT)], check=True)
        source = str(next(scratch.glob("*.whl")))
    venv.create(scratch / "venv", with_pip=True)
    programs = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", "--no-compile", source], check=True)
    assert not list(scratch.glob("venv/**/site-packages/data")), "`data` is a top-level package"
    assert list(scratch.glob("venv/**/records/storage/schema.sql")), "the schema is left out"

    def yams(*arguments: str) -> Any:
        command = [str(programs / "yams"), *arguments, "--json"]
        return json.loads(subprocess.check_output(command, cwd=scratch))

    yams("site", "-o", "site")
    with (
        Server(scratch / "data", yams=[str(programs / "yams")]) as server,
        StaticHost(scratch / "site") as host,
    ):
        pupil = yams("pupil", "add", "Simulated", "--data", "data")
        child = Child(server.port, pupil["link"])
        child.send("start")
        total = child.finish_game()["end"]["total"]
        at_home = yams("pupil", "link", pupil["id"], "--site", host.url, "--data", "data")
        roll_at(server.url + pupil["link"], at_home["link"])
    yams("check", "--data", "data")
    print(f"Installed from {Path(source).name}, played a game of {total} points, and built a site.")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
