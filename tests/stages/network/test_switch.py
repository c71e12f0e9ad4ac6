"""The teacher's laptop and a tablet, each in a network namespace, joined only to each other."""

import subprocess
import sys
from pathlib import Path


def test_the_switch_lets_a_tablet_in_is_remembered_and_shuts_it_out(tmp_path):
    isolated = ["unshare", "--map-root-user", "--net"]
    scenario = [sys.executable, "-m", "tests.stages.network.laptop_and_tablet", tmp_path]
    subprocess.run([*isolated, *scenario], check=True, timeout=240, cwd=Path(__file__).parents[3])
