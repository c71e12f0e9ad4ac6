import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness import YAMS, Child, Server
from trainer_app.cli.main import build_parser

DEPLOY = Path(__file__).parents[3] / "deploy"
UNIT = (DEPLOY / "yams.service").read_text()


@pytest.mark.parametrize("has_spaces", [False, True])
def test_systemd_finds_no_fault_in_the_units(tmp_path, has_spaces):
    units = [Path(shutil.copy(unit, tmp_path)) for unit in DEPLOY.glob("yams*.[st][ei]*")]
    assert len(units) == 4
    if has_spaces:
        (tmp_path / "yams.service.d").mkdir()
        shutil.copy(DEPLOY / "spaces.conf", tmp_path / "yams.service.d")
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        file.write_text(
            re.sub(r"/opt/yams/bin/yams|/usr/bin/restic", sys.executable, file.read_text())
        )
    verdict = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (verdict.returncode, "yams" in verdict.stderr) == (0, False), verdict.stderr


@pytest.mark.parametrize("file", ["yams.service", "spaces.conf", "yams-backup.service"])
def test_each_unit_runs_a_command_that_yams_knows(file):
    line = (DEPLOY / file).read_text().partition("ExecStart=/opt/yams/bin/yams ")[2]
    options = build_parser().parse_args(line.splitlines()[0].split())
    assert (options.spaces or options.data) == Path("/var/lib/yams")


@pytest.mark.parametrize(("unit", "tenths"), [("yams.service", 15), ("yams-backup.service", 30)])
def test_systemd_rates_each_service_as_little_exposed(unit, tenths):
    rate = ["systemd-analyze", "security", "--offline=true", f"--threshold={tenths}", DEPLOY / unit]
    verdict = subprocess.run(rate, capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr


def test_the_service_outlives_a_lack_of_memory_and_is_never_given_up():
    lasting = {"OOMPolicy=continue", "Restart=always", "RestartSec=3", "StartLimitIntervalSec=0"}
    assert {*lasting, "MemoryMax=80%"} <= set(UNIT.splitlines())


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
