import json
import subprocess

from benchmarks.harness import Server
from tests.stages.download.downloads import build_and_unpack
from tests.stages.download.visit import import_play_and_print


def test_the_linux_download_imports_plays_and_prints_whatever_other_python_is_set_up(
    tmp_path, monkeypatch
):
    launcher = str(build_and_unpack("linux", tmp_path) / "Yams.sh")
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "another python"))

    def yams(*arguments):
        command = [launcher, *arguments, "--json", "--data", "data"]
        return json.loads(subprocess.check_output(command, cwd=tmp_path))

    with Server(tmp_path / "data", yams=[launcher]) as server:
        import_play_and_print(yams, server.port, tmp_path)
    assert "Traceback" not in server.log.read_text()
