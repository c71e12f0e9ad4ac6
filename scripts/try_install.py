"""Install Yams outside the checkout, from a built wheel or with `--git`, and play a game on it."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT

sys.path.insert(0, str(ROOT))

from benchmarks.harness import Child, Server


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
    with Server(scratch / "data", yams=[str(programs / "yams")]) as server:
        child = Child(server.port)
        for path in ("board/main.js", "board/styles/theme.css", "pictures/animals/fox.svg"):
            assert child.request("GET", f"/yams/{path}")[0] == 200, path
        child.send("add", name="Simulated", level="ce1", language="fr")
        child.send("start")
        total = child.finish_game()["end"]["total"]
    subprocess.run([programs / "yams", "check", "--data", "data"], cwd=scratch, check=True)
    print(f"Installed from {Path(source).name}, and played a game of {total} points.")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        main(Path(directory))
