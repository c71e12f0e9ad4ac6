import subprocess
import sys
from pathlib import Path

from benchmarks.harness import YAMS, Child, Server

UNIT = (Path(__file__).parents[3] / "deploy/yams.service").read_text()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "yams.service"
    unit.write_text(UNIT.replace("/opt/yams/bin/yams", sys.executable))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verdict.returncode, "yams.service" in verdict.stderr) == (0, False), verdict.stderr


def test_every_route_answers_with_an_unreadable_home_as_under_the_unit(folder, tmp_path):
    home = tmp_path / "home"
    home.mkdir(mode=0)
    # In a user namespace that maps nobody, even root cannot read that folder.
    confined = ["unshare", "--user", "env", f"HOME={home}"]
    assert subprocess.run([*confined, "ls", home], capture_output=True).returncode != 0
    public_url = UNIT.partition("--public-url ")[2].split()[0]
    with Server(folder.root, "--public-url", public_url, yams=[*confined, *YAMS]) as server:
        visitor = Child(server.port, base="/yams")
        for path in ("/", "/play", "/teacher", "/health", "/_stcore/health"):
            assert visitor.request("GET", path)[0] == 200, path
    home.chmod(0o700)
    assert "Traceback" not in server.log.read_text()
